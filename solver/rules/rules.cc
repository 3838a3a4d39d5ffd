#include "rules/rules.h"

#include "base/failure.h"

namespace decant {

void ThrowVesselOverflow() {
  throw TooLarge("an inf vessel held more water than decant can represent");
}

}  // namespace decant
