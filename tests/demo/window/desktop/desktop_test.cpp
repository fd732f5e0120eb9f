#include "desktop.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "demo/window/support/driver.hpp"

namespace cueline::testing {
namespace {

using window::Rgba;
using window::ScreenPoint;
namespace theme = window::theme;

constexpr Rgba red = Rgba::hex(0xff0000);

struct Graphics {
  std::string renderer;
  int scale = 1;
};

/// The real window, beside a model of it that says where things should be.
class RealWindow : public ::testing::Test {
 protected:
  explicit RealWindow(const Graphics& graphics = {"chosen"}) : desktop(twin.file, graphics.renderer, graphics.scale) {}

  void SetUp() override {
    ASSERT_TRUE(desktop.comes_to_have({700, 4}, theme::panel));
    desktop.send(desktop.move_to({700, 20}) + "key k key Home");
    ASSERT_TRUE(shows_playhead_at(0));
  }

  void TearDown() override {
    desktop.send("key ctrl+q");
    EXPECT_EQ(desktop.exit_status(), 0);
  }

  bool shows_playhead_at(double seconds) const {
    return desktop.comes_to_have({twin.on_ruler(seconds).x, twin.rect_of("lanes").bottom() - 30}, theme::accent);
  }
  bool shows_hero_at(float x, float y) const {
    return eventually([&] {
      return desktop.has(twin.on_stage(x - 16, y - 16), red) && desktop.has(twin.on_stage(x + 16, y - 16), red) &&
             desktop.has(twin.on_stage(x + 26, y - 16), theme::black);
    });
  }
  bool shows_selected(std::string_view clip) const {
    const window::Rect box = twin.rect_of(clip);
    return desktop.comes_to_have({box.x + 8, box.y - 1}, theme::white) &&
           desktop.comes_to_have({box.right() - 8, box.y - 1}, theme::white);
  }

  WindowDriver twin;
  Desktop desktop;
};

class EachRenderer : public ::testing::WithParamInterface<Graphics>, public RealWindow {
 protected:
  EachRenderer() : RealWindow(GetParam()) {}
};

TEST_P(EachRenderer, ADragScrubsAndTheStageFollows) {
  EXPECT_TRUE(shows_hero_at(100, 200));
  desktop.drag(twin.on_ruler(0.2), twin.on_ruler(1.5));
  EXPECT_TRUE(shows_playhead_at(1.5));
  EXPECT_TRUE(shows_hero_at(300, 200));
  desktop.click(twin.on_ruler(6.7));
  desktop.send("key space");
  EXPECT_TRUE(shows_playhead_at(7));
  EXPECT_TRUE(shows_hero_at(500, 100));
  desktop.send("key Return");
  EXPECT_TRUE(shows_playhead_at(8));
}

INSTANTIATE_TEST_SUITE_P(Window, EachRenderer,
                         ::testing::Values(Graphics{"software"}, Graphics{"opengl"}, Graphics{"chosen", 2}),
                         [](const auto& each) { return each.param.renderer + std::to_string(each.param.scale); });

TEST_F(RealWindow, AClickSelectsAndTheWheelZooms) {
  desktop.click(twin.center_of("clip 1 0"));
  EXPECT_TRUE(shows_selected("clip 1 0"));
  const ScreenPoint pointer{std::round(twin.on_ruler(0.1).x), twin.on_lane(1, 0).y};
  desktop.click(pointer, 4);
  twin.send(window::Wheel{{pointer}, {0, 1}});
  EXPECT_TRUE(shows_selected("clip 1 0"));
}

TEST_F(RealWindow, ReloadsAGoodFileAndSurvivesABrokenOne) {
  desktop.click(twin.on_ruler(1.5));
  ASSERT_TRUE(shows_hero_at(300, 200));
  twin.folder.write("scene.yaml", replaced(walk_scene, "[500, 200]", "[700, 40]"));
  EXPECT_TRUE(shows_hero_at(400, 120));

  twin.save_elsewhere(replaced(walk_scene, "duration: 2", "duraton: 2"));
  const window::Rect card = twin.rect_of("errors");
  const ScreenPoint on_card{card.x + 5, card.bottom() - 20};
  EXPECT_TRUE(desktop.comes_to_have(on_card, theme::raised));
  EXPECT_TRUE(shows_hero_at(400, 120));

  twin.save_elsewhere(walk_scene);
  EXPECT_TRUE(shows_hero_at(300, 200));
  EXPECT_FALSE(desktop.has(on_card, theme::raised));
}

TEST_F(RealWindow, EditsComeBackAfterTheWindowIsKilledOrItsTerminalCloses) {
  desktop.drag(twin.on_lane(0, 1), twin.on_lane(0, 1.25));
  const std::string moved = replaced(walk_scene, "start: 0.5", "start: 0.75");
  ASSERT_TRUE(eventually([&] { return desktop.recovery_text().find(moved) != std::string::npos; }));
  for (const int signal : {SIGKILL, SIGTERM, SIGHUP}) {
    // The last time, the recovery file is the only copy.
    if (signal == SIGHUP) std::filesystem::remove(twin.file);
    desktop.kill_and_reopen(signal);
    ASSERT_TRUE(eventually([&] { return desktop.has_title("^scene.yaml"); }));
    desktop.send(desktop.move_to({700, 20}) + "key Return");
    ASSERT_TRUE(eventually([&] { return desktop.has_title("^\\*scene.yaml"); }));
  }
  desktop.send("key ctrl+s");
  EXPECT_TRUE(eventually([&] {
    return std::filesystem::exists(twin.file) && twin.on_disk() == moved && desktop.recovery_text().empty();
  }));
}

TEST_F(RealWindow, DraggingAClipAndItsEndPointChangesJustThoseTwoValues) {
  desktop.drag(twin.on_lane(0, 1), twin.on_lane(0, 1.25));
  ASSERT_TRUE(eventually([&] { return desktop.has_title("^\\*scene.yaml"); }));
  twin.drag(twin.on_lane(0, 1), twin.on_lane(0, 1.25));
  // Whole points, as the real pointer has.
  const ScreenPoint from{std::round(twin.center_of("end point").x), std::round(twin.center_of("end point").y)};
  const ScreenPoint step{100, 60};
  desktop.drag(from, from + step);
  desktop.send("key ctrl+s");

  const float scale = twin.on_stage(1, 0).x - twin.on_stage(0, 0).x;
  const std::string end = "[" + std::to_string(std::lround(500 + step.x / scale)) + ", " +
                          std::to_string(std::lround(200 + step.y / scale)) + "]";
  ASSERT_TRUE(eventually([&] { return twin.on_disk() != walk_scene; }));
  EXPECT_EQ(twin.on_disk(), replaced(replaced(walk_scene, "start: 0.5", "start: 0.75"), "[500, 200]", end));
  EXPECT_TRUE(eventually([&] { return desktop.has_title("^scene.yaml"); }));
}

TEST_F(RealWindow, ADragInALargeFileShowsItsLastStepAndIsOneUndo) {
  std::string large = std::string(walk_scene) + "curves:\n";
  for (int curve = 0; curve < 2000; ++curve) large += "  c" + std::to_string(curve) + ": [[0, 0], [1, 1]]\n";
  std::ofstream(twin.file) << replaced(large, "[100, 200]", "[150, 200]");
  ASSERT_TRUE(shows_hero_at(150, 200));
  // Moves keep coming while slow steps are painted.
  std::string words = desktop.move_to(twin.on_lane(0, 1)) + "mousedown 1 ";
  for (int step = 1; step <= 50; ++step) words += desktop.move_to(twin.on_lane(0, 1 + step * 0.005)) + "sleep 0.004 ";
  desktop.send(words);
  twin.drag(twin.on_lane(0, 1), twin.on_lane(0, 1.25));
  EXPECT_TRUE(shows_selected("clip 0 0"));
  desktop.send("mouseup 1 key ctrl+s");
  EXPECT_TRUE(eventually([&] { return twin.on_disk().find("start: 0.75") != std::string::npos; }));
  desktop.send("key ctrl+z key ctrl+s");
  EXPECT_TRUE(eventually([&] { return twin.on_disk() == replaced(large, "[100, 200]", "[150, 200]"); }));
}

}  // namespace
}  // namespace cueline::testing
