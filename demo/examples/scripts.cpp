// Three coroutine scripts: a card that lifts under the pointer, a dash at a moving target, and a flickering lamp.

#include <cueline/cueline.hpp>
#include <iomanip>
#include <iostream>

using namespace std::chrono_literals;
using cueline::Ease;
using cueline::lerp;
using cueline::Script;
using cueline::Vec2;

namespace {

struct Card {
  float scale = 1;
  cueline::ScopedScript motion;

  // Assigning cancels the move before, so a change of mind turns round from wherever the card has got to.
  void hover(cueline::Scheduler& scheduler, bool over) {
    const auto grow = [this, from = scale, to = over ? 1.2F : 1.0F](double t) { scale = lerp(from, to, t); };
    motion = scheduler.start(lerp(300ms, grow).ease(Ease::cubic_out).unscaled());
  }
};

// `target` is read in each frame, so the dash lands on it wherever it has gone.
Script dash(Vec2& hero, const Vec2& target) {
  const cueline::Curve wind_up_and_burst({{0s, 0}, {200ms, -0.05}, {450ms, 0.9}, {1s, 1}});
  const Vec2 from = hero;
  co_await cueline::delay(200ms);
  co_await lerp(600ms, [&](double t) { hero = lerp(from, target, t); }).ease(wind_up_and_burst);
}

Script flicker(bool& lit) {
  const cueline::Wave chance{.shape = cueline::WaveShape::noise, .swings = false, .seed = 7};
  for (auto burst = 0s;; ++burst) {
    co_await cueline::delay(200ms + 400ms * chance(burst));
    for (int change = 0; change < 4; ++change) {
      lit = !lit;
      co_await cueline::delay(60ms);
    }
  }
}

}  // namespace

int main() {
  Card card;
  Vec2 hero;
  Vec2 target{100, 0};
  bool lit = true;
  cueline::Scheduler scheduler;
  scheduler.start(dash(hero, target));
  scheduler.start(flicker(lit));

  std::cout << "time  card    hero  target  lamp\n" << std::fixed << std::setprecision(2);
  for (int frame = 0; frame < 10; ++frame) {
    if (frame == 0 || frame == 5) card.hover(scheduler, frame == 0);
    target.x += 10;
    scheduler.update(100ms);
    std::cout << cueline::to_seconds(scheduler.time()) << std::setw(6) << card.scale << std::setw(8) << hero.x
              << std::setw(8) << target.x << (lit ? "  on\n" : "  off\n");
  }
}
