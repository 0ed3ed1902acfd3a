// Text in any encoding and wrapping, through inference to a report in each format.
#include "tests/fuzz/check.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return sw::fuzz::checkFile(sw::fuzz::viewOf(data, size));
}
