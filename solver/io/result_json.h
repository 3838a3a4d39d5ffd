// Moved to base/. This goes once nothing includes it.
#pragma once

#include "base/result_json.h"
