// Writes random scenes into the current folder, for the load fuzzer to start from.
#include <fstream>

#include "support_scenes/random_scene.hpp"

int main() {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    std::ofstream file("random_" + std::to_string(seed) + ".yaml");
    if (!(file << cueline::test::random_scene(seed))) return 1;
  }
}
