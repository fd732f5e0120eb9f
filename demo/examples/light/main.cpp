// Loads a file that uses the light track, and prints the lamp at each second.

#include <cueline/cueline.hpp>
#include <cueline/yaml.hpp>
#include <iostream>

#include "light_track.hpp"

using namespace std::chrono_literals;

int main(int argc, char** argv) {
  cueline::Registry kinds = cueline::builtin_kinds();
  kinds.add(light_track()).value();

  const auto timeline = cueline::load_file(argc > 1 ? argv[1] : LIGHT_FOLDER "/dusk.yaml", {.kinds = &kinds});
  if (!timeline) {
    std::cerr << timeline.error();
    return 1;
  }

  float intensity = 0;
  cueline::Color color;
  cueline::Player player(*timeline);
  player.bind("lamp.intensity", &intensity).value();
  player.bind("lamp.light_color", &color).value();
  for (auto time = 0s; time <= 6s; ++time) {
    player.seek(time);
    std::cout << time.count() << " s: " << intensity << " of " << color.r << ' ' << color.g << ' ' << color.b << '\n';
  }
}
