#include "window/sdl/display.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "demo/window/support/driver.hpp"
#include "desktop.hpp"

namespace cueline::testing {
namespace {

using window::Rect;
using window::ScreenPoint;

/// A display that paints into memory, showing a clip that has just been pressed.
class SlowErrand : public ::testing::Test {
 protected:
  SlowErrand() {
    user.press(clip.center());
    display.show(user.model.screen(), assets);
  }

  [[nodiscard]] std::uint32_t pixel(ScreenPoint at) const {
    const std::ptrdiff_t offset = std::lround(at.y) * surface->pitch + std::lround(at.x) * 4;
    std::uint32_t color = 0;
    std::memcpy(&color, static_cast<const char*>(surface->pixels) + offset, sizeof color);
    return color;
  }

  /// Where the pointer must be for the ghost to cover the clip's lane at this time.
  [[nodiscard]] ScreenPoint over(double seconds) const { return {user.on_ruler(seconds).x, clip.center().y}; }

  WindowDriver user;
  const Rect clip = user.rect_of("clip 1 0");
  stage::Assets assets;
  const window::SdlOwned<SDL_Surface> surface{SDL_CreateRGBSurfaceWithFormat(0, 1400, 900, 32, SDL_PIXELFORMAT_RGB888)};
  window::Display display{nullptr, window::SdlOwned<SDL_Renderer>(SDL_CreateSoftwareRenderer(surface.get())), 1};
};

TEST_F(SlowErrand, TheGhostFollowsThePointerUntilItIsDone) {
  const std::array places{over(4.3), over(6.3)};
  const std::array bare{pixel(places[0]), pixel(places[1])};
  std::vector<std::array<bool, 2>> covered;
  std::atomic<bool> has_seen_all = false;
  display.run({[&] { EXPECT_TRUE(eventually([&] { return has_seen_all.load(); })); },
               [&]() -> std::optional<ScreenPoint> {
                 if (has_seen_all) return std::nullopt;
                 covered.push_back({pixel(places[0]) != bare[0], pixel(places[1]) != bare[1]});
                 has_seen_all = covered.size() > places.size();
                 return places.at(std::min(covered.size(), places.size()) - 1);
               }});
  EXPECT_EQ(covered, (std::vector<std::array<bool, 2>>{{false, false}, {true, false}, {false, true}}));

  display.show(user.model.screen(), assets);
  EXPECT_EQ(pixel(places[1]), bare[1]);
}

TEST_F(SlowErrand, WhatItThrowsReachesTheCaller) {
  const window::Errand failing{[] { throw std::length_error("too large"); }, [] { return std::nullopt; }};
  EXPECT_THROW(display.run(failing), std::length_error);
  EXPECT_THROW(display.show(user.model.screen(), assets, failing), std::length_error);
}

}  // namespace
}  // namespace cueline::testing
