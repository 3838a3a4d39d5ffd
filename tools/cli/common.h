// What most commands need: their flags, and the way that they end.
#pragma once

#include "base/options.h"
#include "cli/conclusion.h"
#include "cli/flags.h"
