// The writers of each format. Jugs are a, b, c...; the only text in a model is decant's own.
#pragma once

#include <vector>

#include "decant/formats.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant {

using ExportedFiles = std::vector<ExportResult::File>;

inline char VariableOf(int jug) { return static_cast<char>('a' + jug); }

// These throw Unsupported for what their format cannot say.
ExportedFiles WritePddl(const Model& model);
ExportedFiles WritePromela(const Model& model);
ExportedFiles WriteTla(const Model& model);
ExportedFiles WriteMurphi(const Model& model);

}  // namespace decant
