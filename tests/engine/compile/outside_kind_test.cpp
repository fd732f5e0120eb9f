#include "cueline/lowering.hpp"
#include "cueline/track_kind.hpp"
#include "support/refusal.hpp"
#include "support_scenes/bundle.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

/// Rises from where the clip starts, by the square of the time.
class Fall final : public Source {
 public:
  explicit Fall(double gravity) : gravity_(gravity) {}
  [[nodiscard]] Value value(const Sample& sample) const override {
    return {sample.from[0] + (gravity_ * to_seconds(sample.elapsed) * to_seconds(sample.elapsed))};
  }
  [[nodiscard]] std::string describe() const override { return "fall"; }

 private:
  double gravity_;
};

void lower_depth(TrackLowering& track) {
  Layer layer = track.layer({.channel = track.channel("depth")});
  for (const ClipView& clip : track.clips()) {
    const Operand start = layer.start_value(clip);
    layer.feed(clip, start, start, std::make_shared<const Fall>(clip.fields["gravity"].number()));
  }
}

TrackKind depth_kind() {
  return {.name = "depth",
          .properties = {{"depth", ValueType::number, {1}}},
          .clip_fields = with_timing({{"gravity", Shape::number(0), "How fast it falls.", true}}),
          .lower = lower_depth};
}

TEST(OutsideKind, IsMixedLoopedAndCheckedLikeAnyOther) {
  Registry kinds = builtin_kinds();
  ASSERT_TRUE(kinds.add(depth_kind()));
  const std::string yaml = one_track(
      "depth", "{duration: 2, gravity: 1, loops: 2, loop_mode: accumulate}, {duration: 2, gravity: 2, weight: 0.5}");
  Player player(*load_bundle(yaml, {.kinds = &kinds}));
  EXPECT_TRUE(gives(player, "a.depth", {{1, 2}, {3, 6}, {5, 10}, {9, 13}}));
  EXPECT_TRUE(holds(refusal(load_bundle(one_track("depth", "{duration: 2, gravty: 1}"), {.kinds = &kinds})),
                    R"(did you mean "gravity")"));
  EXPECT_TRUE(holds(refusal(load_bundle(yaml)), "unknown track type"));
}

TEST(OutsideKind, CannotTakeANameThatIsTaken) {
  Registry kinds = builtin_kinds();
  TrackKind kind = depth_kind();
  kind.properties.front().name = "opacity";
  EXPECT_TRUE(holds(refusal(kinds.add(kind)), "opacity"));
  kind.name = "color";
  EXPECT_TRUE(holds(refusal(kinds.add(kind)), "already"));
}

}  // namespace
}  // namespace cueline::test
