#include "cueline/explain.hpp"
#include "cueline/outline.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

TEST(Explain, AccountsForEachTrackAndInput) {
  Player player(timeline_of(scene_of(
      "a: {rotation: 10}",
      "{type: rotation, actor: a, clips: [{end: 1, to: 20}, {end: 5, to: 100, ease: quad_in, weight: 0.25}]},"
      "{type: rotation, actor: a, mix: add, weight: 0.5, clips: [{end: 9, by: 8, wave: {shape: saw, period: 4}}]},"
      "{type: rotation, actor: a, clips: [{start: 9, set: 0}]}")));
  player.seek(at(3));
  const Explanation account = *explain(player, "a.rotation");
  EXPECT_EQ(std::get<float>(account.base), 10);
  ASSERT_EQ(account.layers.size(), 3U);
  const Explanation::Layer& first = account.layers[0];
  EXPECT_EQ(std::get<float>(first.rest), 20);
  EXPECT_EQ(first.rest_weight, 0.75);
  EXPECT_EQ(first.held_clip, 0U);
  const Explanation::Input& move = first.inputs.at(0);
  EXPECT_EQ(std::tuple(move.clip, move.progress, move.eased, move.weight, std::get<float>(move.value)),
            std::tuple(1U, 0.5, 0.25, 0.25, 40.0F));
  EXPECT_EQ(std::get<float>(account.layers[1].beneath), 25);
  EXPECT_EQ(account.layers[1].mix, "add");
  EXPECT_EQ(account.layers[1].inputs.at(0).source, "saw wave, period 4");
  EXPECT_FALSE(account.layers[2].acts);
  EXPECT_EQ(std::get<float>(account.value), 28);
  EXPECT_EQ(std::get<float>(ends_of(player, 0, 1)->from), 20);
  EXPECT_FALSE(ends_of(player, 0, 2));
  EXPECT_FALSE(explain(player, "a.rotaton"));
}

TEST(Explain, NamesWhatWasRead) {
  const Player player(timeline_of(
      scene_of("a: {}, b: {position: [3, 4]}", "{type: position, actor: a, clips: [{end: 1, follow: b}]}")));
  const Explanation::Read read = explain(player, "a.position")->layers.at(0).inputs.at(0).reads.at(0);
  EXPECT_EQ(read.path, "b.position");
  EXPECT_EQ(std::get<Vec3>(read.value), (Vec3{3, 4, 0}));
}

TEST(OutlineOf, GivesCopiesCrossfadesAndNestedTracksInTheOutermostTime) {
  const Outline outline =
      outline_of(timeline_of(scene_of("a: {count: 2}",
                                      "{type: position, actor: a, stagger: 1, animator: true, clips: [{end: 2, by: [1, "
                                      "0]}, {delay: -0.5, end: 3, by: [1, 0]}]},\n"
                                      "{type: timeline, clips: [{start: 4, file: inner.yaml, speed: 2}]}") +
                             "--- inner.yaml\ntracks: [{type: signal, clips: [{start: 1, duration: 2, wait: key}]}]"));
  ASSERT_EQ(outline.tracks.size(), 4U);
  const Outline::Track& copy = outline.tracks[1];
  EXPECT_EQ(std::tuple(copy.index, copy.copy, copy.copies, copy.line), std::tuple(0U, 1U, 2U, 3U));
  EXPECT_EQ(copy.paths.size(), 4U);
  EXPECT_EQ(copy.paths.front(), "a_2.position");
  EXPECT_EQ(std::pair(copy.clips.at(1).start, copy.clips.at(1).blend_in), std::pair(at(2.5), at(0.5)));
  EXPECT_EQ(outline.tracks[3].parent, 2U);
  EXPECT_EQ(outline.tracks[3].file, "inner.yaml");
  EXPECT_EQ(std::pair(outline.cues.at(0).time, outline.cues.at(0).length), std::pair(at(4.5), at(1)));
}

}  // namespace
}  // namespace cueline::test
