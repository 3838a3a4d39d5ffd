// All of decant's public API.
#pragma once

#include "decant/formats.h"
#include "decant/generate.h"
#include "decant/inspect.h"
#include "decant/puzzle.h"
#include "decant/run.h"
#include "decant/search.h"
#include "decant/strategy.h"
#include "decant/survey.h"
#include "decant/verify.h"
