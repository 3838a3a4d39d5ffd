// All of decant's public API.
#pragma once

#include "decant/formats.h"
#include "decant/generate.h"
#include "decant/puzzle.h"  // IWYU pragma: export
#include "decant/run.h"     // IWYU pragma: export
#include "decant/search.h"  // IWYU pragma: export
#include "decant/strategy.h"
#include "decant/verify.h"  // IWYU pragma: export
