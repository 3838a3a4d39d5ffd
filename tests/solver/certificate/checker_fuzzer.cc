// A libFuzzer target for decant-check. Any certificates will do as a corpus:
//   clang++ -std=c++20 -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -I.
//     tests/solver/certificate/checker_fuzzer.cc -o fuzz && ./fuzz FOLDER
#include <sstream>

#define DECANT_CHECK_WITHOUT_MAIN
#include "checker/decant_check.cc"  // NOLINT(bugprone-suspicious-include)

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::istringstream input(std::string(data, data + size));
  try {
    decant_check::Check(input, {.left = 100'000});
  } catch (const decant_check::Rejection&) {
    // Any other exception is a fault.
  }
  return 0;
}
