#include <cstdint>

#include "fuzz/targets/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cueline::test::CUELINE_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
