// Each step of a drag starts from what the one before has solved and parsed. None of that may change the result.
#include <algorithm>
#include <chrono>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "edit/clip_identity.hpp"
#include "edit/cutscene/likeness.hpp"
#include "edit/cutscene/shifts.hpp"
#include "edit/cutscene/timing.hpp"
#include "edit/refusal.hpp"
#include "random_edits.hpp"
#include "support/seed_count.hpp"

namespace cueline::edit {
namespace {

/// The same bytes, with nothing kept of how they were read.
CutscenePtr loaded_afresh(const Cutscene& scene) {
  OpenFiles files = scene.files();
  const SoundMeasurer one_second = [](const std::string&) -> Result<Time> { return Time(std::chrono::seconds(1)); };
  return Cutscene::load(scene.path(), files, std::make_shared<LoadContext>(LoadContext{SoundLengths(one_second), {}}));
}

/// Where every value is written, when every clip plays, and what every property is at one time.
std::string account_of(const Cutscene& scene, Time time) {
  std::ostringstream out;
  out << std::hexfloat << scene.declared().warnings();
  for (const YamlNode node : all_within(scene.source(scene.path()).document().root())) {
    out << node.begin() << '-' << node.end() << ' ' << node.place().line << ':' << node.place().column << node.anchor()
        << ' ' << node.text() << '\n';
  }
  for (const Outline::Track& track : scene.outline().tracks) {
    for (const Outline::Clip& clip : track.clips)
      out << clip.line << ' ' << clip.start.count() << ' ' << clip.end.count() << '\n';
  }
  Player player = scene.player();
  player.seek(time);
  for (const Outline::Property& property : scene.outline().properties) {
    if (!property.driven) continue;
    for (const double number : components_of(explain(player, property.path).value().value)) out << number << ' ';
  }
  return out.str();
}

/// Moves one clip, its end, or several clips.
class RandomDrag {
 public:
  explicit RandomDrag(RandomEdits& test) : test_(test), old_(test.editor.scene().shared_from_this()) {
    const std::size_t form = test.below(3);
    moves_end_ = form == 0;
    for (std::size_t count = form == 2 ? 6 : 1; count > 0; --count) clips_.push_back(test.some_clip());
    if (form == 2) shifter_.emplace(*old_, clips_);
  }

  void step() {
    const Time shift = test_.some_time() - std::chrono::milliseconds(200);
    if (shifter_ && test_.below(2) == 0) step_roughly();
    SCOPED_TRACE("line " + std::to_string(old_->clip(clips_[0]).line) + " by " + format_time(shift));
    const Result<void> dragged = test_.editor.apply(
        [&](const Cutscene& scene) { return shifter_ ? shifter_->shifted_by(shift) : moved(scene, shift); });
    const CutscenePtr at_once = answer([&] { return moved(*loaded_afresh(*old_), shift); });
    ASSERT_TRUE(dragged || !at_once);
    if (!dragged) return;
    const Cutscene& now = test_.editor.scene();
    // A search from nothing may try an invalid state on its way, and give up there.
    for (const std::string& file : at_once ? now.files().paths() : std::vector<std::string>()) {
      EXPECT_EQ(*now.files().bytes(file), *at_once->files().bytes(file));
    }
    const Time time = old_->clip(clips_[0]).start + test_.some_time();
    EXPECT_EQ(account_of(now, time), account_of(*loaded_afresh(now), time));
    const ClipRef found = find_clip(now.outline(), identify(old_->outline(), clips_[0])).value();
    EXPECT_EQ(ClipDirectory(now.outline()).find(ClipDirectory(old_->outline()).identify(clips_[0])), found);
    const Outline::Clip& old = old_->clip(clips_[0]);
    if (moves_end_ || old.left_out) return;
    EXPECT_LE(std::chrono::abs(now.clip(found).start - old.start - shift), std::chrono::microseconds(1));
  }

 private:
  void step_roughly() {
    constexpr Time leeway = std::chrono::milliseconds(300);
    const Time shift = test_.some_time();
    if (!test_.editor.apply([&](const Cutscene&) { return shifter_->shifted_by(shift, leeway); })) return;
    const Cutscene& now = test_.editor.scene();
    const Outline::Clip& old = old_->clip(clips_[0]);
    const ClipRef found = find_clip(now.outline(), identify(old_->outline(), clips_[0])).value();
    EXPECT_TRUE(old.left_out || std::chrono::abs(now.clip(found).start - old.start - shift) <= leeway);
  }

  [[nodiscard]] CutscenePtr moved(const Cutscene& scene, Time shift) const {
    const Outline::Clip& clip = scene.clip(clips_[0]);
    if (shifter_) return with_clips_shifted(scene, clips_, shift);
    if (!moves_end_ || clip.end == forever) return with_clip_at(scene, clips_[0], clip.start + shift);
    return with_clip_between(scene, clips_[0], clip.start, clip.end + shift);
  }

  RandomEdits& test_;
  CutscenePtr old_;
  std::vector<ClipRef> clips_;
  bool moves_end_ = false;
  std::optional<ClipShifter> shifter_;
};

TEST_P(RandomEdits, EachStepOfADragGivesWhatOneEditAndAFreshLoadGive) {
  const bool is_small = GetParam() == "steps.yaml" || GetParam() == "block.yaml" || GetParam() == "flow.yaml";
  const int rounds = 1 + static_cast<int>(test::seed_count()) / (is_small ? 12 : 200);
  run(rounds, is_small ? rounds / 3 : 0, [this] {
    RandomDrag drag(*this);
    editor.begin_gesture();
    for (int step = 0; step < 3; ++step) drag.step();
    editor.end_gesture();
    if (editor.dirty()) took(Result<void>());
  });
}

}  // namespace
}  // namespace cueline::edit
