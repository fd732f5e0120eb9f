#include <gmock/gmock.h>

#include <cmath>
#include <string>
#include <vector>

#include "support/driver.hpp"

namespace cueline::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;
using window::Rect;
using window::ScreenPoint;

constexpr ScreenPoint pull{40, 10};

Rect shifted(Rect rect, float x, float y = 0) { return {rect.x + x, rect.y + y, rect.w, rect.h}; }

std::vector<Rect> ghost_at(const WindowDriver& user, ScreenPoint pointer) {
  std::vector<Rect> outlines;
  for (const window::RoundedRect& box : user.model.screen().ghost().value().at(pointer)) {
    if (box.border > 0) outlines.push_back(box.rect);
  }
  return outlines;
}

TEST(WindowGhost, GoesSidewaysFromWhereAClipLayHoweverFarTheEditHasCome) {
  WindowDriver user;
  const Rect clip = user.rect_of("clip 0 0");
  user.press(clip.center());
  EXPECT_THAT(ghost_at(user, clip.center() + pull), ElementsAre(shifted(clip, pull.x)));
  user.move(clip.center() + pull * 0.5F);
  ASSERT_NE(user.rect_of("clip 0 0"), clip);
  EXPECT_THAT(ghost_at(user, clip.center() + pull), ElementsAre(shifted(clip, pull.x)));
  EXPECT_THAT(ghost_at(user, clip.center() + ScreenPoint{5000, 0}), IsEmpty());
}

TEST(WindowGhost, HasEverySelectedClipButOnlyOneEdge) {
  WindowDriver user;
  user.drag(user.on_lane(1, 3), user.on_lane(0, 0.2));
  const Rect walk = user.rect_of("clip 0 0");
  const Rect tint = user.rect_of("clip 1 0");
  user.press(tint.center());
  EXPECT_THAT(ghost_at(user, tint.center() + pull), UnorderedElementsAre(shifted(walk, pull.x), shifted(tint, pull.x)));
  user.key("Escape");

  const Rect edge = user.rect_of("clip 0 0 end");
  user.press(edge.center());
  EXPECT_THAT(ghost_at(user, edge.center() + pull), ElementsAre(shifted(edge, pull.x)));
}

TEST(WindowGhost, StopsOnTheLeftWhereTheEditDoes) {
  for (const char* name : {"clip 0 1", "clip 0 1 start", "marker peak"}) {
    for (const bool has_all_selected : {false, true}) {
      SCOPED_TRACE(std::string(name) + (has_all_selected ? ", with all selected" : ""));
      WindowDriver user(R"(actors: {hero: {}}
markers: {peak: 3}
tracks: [{type: position, actor: hero, clips: [{start: 1, duration: 1, to: [9, 0]}, {start: 4, duration: 2, to: [0, 0]}]}]
)");
      if (has_all_selected) user.key("Ctrl+A");
      const Rect held = user.rect_of(name);
      const ScreenPoint far_left{0, held.center().y};
      user.press(held.center());
      const std::vector<Rect> outlines = ghost_at(user, far_left);
      user.move(far_left);
      ASSERT_FALSE(outlines.empty());
      EXPECT_NEAR(outlines.back().x, user.model.screen().find(name)->shape.x, 1);
    }
  }
}

TEST(WindowGhost, LeavesOutWhatThePressDeselected) {
  WindowDriver user;
  user.click("clip 1 0");
  const Rect clip = user.rect_of("clip 0 1");
  user.press(clip.center());
  EXPECT_THAT(ghost_at(user, clip.center()), ElementsAre(clip));
}

TEST(WindowGhost, OfAPointGoesBothWays) {
  WindowDriver user;
  user.click("clip 0 0");
  const Rect point = user.rect_of("end point");
  user.press(point.center());
  EXPECT_THAT(ghost_at(user, point.center() + pull), ElementsAre(shifted(point, pull.x, pull.y)));
}

TEST(WindowGhost, OfAnActorIsARingAtThePointer) {
  WindowDriver user;
  const ScreenPoint hero = user.on_stage(100, 200);
  user.press(hero);
  EXPECT_THAT(ghost_at(user, hero), ElementsAre(Rect::around(hero, 16, 16)));
}

TEST(WindowGhost, HasThePartOfAClipThatWasOutOfView) {
  WindowDriver user;
  for (int turn = 0; turn < 8; ++turn) user.send(window::Wheel{{user.on_lane(0, 2)}, {0, 1}});
  const float start = std::round(user.on_ruler(0.5).x);
  ASSERT_LT(start, user.rect_of("clip 0 0").x);
  user.press(user.on_lane(0, 2));
  EXPECT_EQ(ghost_at(user, user.on_lane(0, 2)).at(0).x, start);
}

TEST(WindowGhost, GoesWhenTheViewChangesUnderIt) {
  for (const window::Event& change :
       std::vector<window::Event>{window::Wheel{{{600, 700}}, {0, 1}}, window::Resized{{1200, 800}}}) {
    WindowDriver user;
    user.press(user.on_lane(0, 1));
    user.move(user.on_lane(0, 1.5));
    user.send(window::Resized{{1400, 900}});
    ASSERT_TRUE(user.model.screen().ghost());
    user.send(change);
    EXPECT_FALSE(user.model.screen().ghost());
  }
}

TEST(WindowDrags, TakeNoKeysButEscapeSoThoseNeedNotWaitForAMove) {
  WindowDriver user;
  EXPECT_FALSE(user.model.may_overtake_move(window::KeyPressed{"Delete"}));
  user.press(user.on_lane(0, 1));
  user.move(user.on_lane(0, 1.5));
  const std::string shown = user.text();
  for (const window::Event& event :
       std::vector<window::Event>{window::KeyPressed{"Delete"}, window::Typed{"?"}, window::Typed{"+"}}) {
    EXPECT_TRUE(user.model.may_overtake_move(event));
    user.send(event);
    EXPECT_EQ(user.text(), shown);
  }
  EXPECT_FALSE(user.model.may_overtake_move(window::Released{}));
}

TEST(WindowGhost, EndsWithTheDragAndIsNotForScrubbing) {
  WindowDriver user;
  user.drag_by("clip 0 0", 0.5);
  EXPECT_FALSE(user.model.screen().ghost());
  user.press(user.center_of("clip 0 0"));
  user.key("Escape");
  EXPECT_FALSE(user.model.screen().ghost());
  user.press(user.on_ruler(1));
  EXPECT_FALSE(user.model.screen().ghost());
}

}  // namespace
}  // namespace cueline::testing
