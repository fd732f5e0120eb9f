#include <cueline/cueline.hpp>
#include <iostream>

using namespace std::chrono_literals;

int main() {
  cueline::Builder scene;
  scene.position("hero").to({400, 300}, 1s).ease(cueline::Ease::smoothstep).by({0, -80}, 500ms);
  scene.signal().emit("arrived").start(1s);

  cueline::Vec2 hero{100, 300};  // The move starts from wherever this is.
  cueline::Player player(*scene.build());
  player.bind("hero.position", &hero).value();
  player.on_signal([](const cueline::Signal& signal) { std::cout << signal.name << '\n'; });

  for (player.play(); player.state() == cueline::State::playing;) {
    player.advance(250ms);
    std::cout << hero.x << ", " << hero.y << '\n';
  }
}
