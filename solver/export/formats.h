// The writers of each format. Jugs are a, b, c...; the only text in a model is decant's own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "decant/formats.h"
#include "model/model.h"
#include "runtime/budget.h"

namespace decant {

using ExportedFiles = std::vector<ExportResult::File>;

inline char VariableOf(int jug) { return static_cast<char>('a' + jug); }

// Adds to a file that may grow large, within the memory limit.
void AppendToExport(std::string& text, std::string_view piece, Budget& budget);

// For formats whose amounts have a fixed range. Throws Unsupported if the tap can put more than
// `most` into an `inf` vessel.
void RequireBoundedVessels(const Model& model, std::string_view format, int64_t most);

// These throw Unsupported for what their format cannot say.
ExportedFiles WritePddl(const Model& model, Budget& budget);
ExportedFiles WritePromela(const Model& model, Budget& budget);
ExportedFiles WriteTla(const Model& model, Budget& budget);
ExportedFiles WriteMurphi(const Model& model, Budget& budget);

}  // namespace decant
