// Moved to base/. This goes once nothing includes it.
#pragma once

#include "base/puzzle_json.h"
