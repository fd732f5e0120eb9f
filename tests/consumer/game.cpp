#include <cueline/cueline.hpp>
#include <iostream>

#ifdef GAME_READS_YAML
#include <cueline/yaml.hpp>
#endif

#if !defined(__cpp_exceptions) || !defined(__cpp_rtti)
#error "cueline's own compiler flags have reached the game"
#endif

using namespace std::chrono_literals;

namespace {

bool print_midpoint(const char* made_by, const cueline::Result<cueline::Timeline>& timeline) {
  if (!timeline) {
    std::cerr << timeline.error();
    return false;
  }
  cueline::Vec2 position{20, 0};
  cueline::Player player(*timeline);
  const auto get = [&] { return position; };
  const auto set = [&](cueline::Vec2 value) { position = value; };
  player.bind("hero.position", get, set).value();
  player.play();
  player.advance(1s);
  std::cout << made_by << ' ' << position.x << ',' << position.y << ';';
  return true;
}

}  // namespace

int main() {
  cueline::Builder scene;
  scene.position("hero").to({100, 50}, 2s);
  if (!print_midpoint("builder", scene.build())) return 1;
#ifdef GAME_READS_YAML
  const char* text =
      "{actors: {hero: {}}, tracks: [{type: position, actor: hero, clips: [{duration: 2, by: [8, 6]}]}]}";
  if (!print_midpoint("yaml", cueline::load_string(text))) return 1;
#endif
}
