#include <gmock/gmock.h>

#include <vector>

#include "support/driver.hpp"

namespace cueline::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;
using window::Rect;
using window::ScreenPoint;

constexpr ScreenPoint step{40, 10};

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
  EXPECT_THAT(ghost_at(user, clip.center() + step), ElementsAre(shifted(clip, step.x)));
  user.move(clip.center() + step * 0.5F);
  ASSERT_NE(user.rect_of("clip 0 0"), clip);
  EXPECT_THAT(ghost_at(user, clip.center() + step), ElementsAre(shifted(clip, step.x)));
  EXPECT_THAT(ghost_at(user, clip.center() + ScreenPoint{5000, 0}), IsEmpty());
}

TEST(WindowGhost, HasEverySelectedClipButOnlyOneEdge) {
  WindowDriver user;
  user.drag(user.on_lane(1, 3), user.on_lane(0, 0.2));
  const Rect walk = user.rect_of("clip 0 0");
  const Rect tint = user.rect_of("clip 1 0");
  user.press(tint.center());
  EXPECT_THAT(ghost_at(user, tint.center() + step), UnorderedElementsAre(shifted(walk, step.x), shifted(tint, step.x)));
  user.key("Escape");

  const Rect edge = user.rect_of("clip 0 0 end");
  user.press(edge.center());
  EXPECT_THAT(ghost_at(user, edge.center() + step), ElementsAre(shifted(edge, step.x)));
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
  EXPECT_THAT(ghost_at(user, point.center() + step), ElementsAre(shifted(point, step.x, step.y)));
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
