#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "edit/clip_identity.hpp"
#include "edit/cutscene/clipboard.hpp"
#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/key_edits.hpp"
#include "edit/cutscene/likeness.hpp"
#include "edit/cutscene/points.hpp"
#include "edit/cutscene/repetition.hpp"
#include "edit/cutscene/shifts.hpp"
#include "edit/cutscene/split.hpp"
#include "random_edits.hpp"

namespace cueline::edit {
namespace {

using namespace std::chrono_literals;

/// The edits of many clips, of keys and of paths. Each says whether it was taken.
class LaneEdits {
 public:
  explicit LaneEdits(RandomEdits& test) : test_(test), old_(test.editor.scene().shared_from_this()) {
    for (std::size_t track = 0; track < old_->outline().tracks.size(); ++track) {
      for (std::size_t clip = 0; !old_->track(track).parent && clip < old_->track(track).clips.size(); ++clip) {
        if (!old_->clip({track, clip}).left_out) played_.push_back({track, clip});
      }
    }
    played_ = distinct_clips(*old_, played_);
    std::ranges::shuffle(played_, test.random);
  }

  bool shift() {
    const std::vector<ClipRef> clips = some(played_.size());
    const Time by = test_.some_time() - 100ms;
    if (!took([&](const Cutscene& scene) { return with_clips_shifted(scene, clips, by); })) return false;
    for (const ClipRef clip : clips) expect_start(clip, old_->clip(clip).start + by);
    test_.expect_only({"start", "delay", "end"}, 3 * clips.size());
    return true;
  }

  bool insert_time() {
    const Time at = test_.some_time() * 4;
    const Time amount = test_.below(2) == 0 ? test_.some_time() : -test_.some_time() / 4;
    if (!took([&](const Cutscene& scene) { return with_time_inserted(scene, at, amount); })) return false;
    for (const ClipRef clip : played_) {
      const Time start = old_->clip(clip).start;
      // One written step serves every round of a choice.
      if (identify(old_->outline(), clip).use == 0) expect_start(clip, start < at ? start : start + amount);
    }
    RandomEdits::Keys keys{"start", "delay", "end", "duration"};
    for (const Outline::Marker& marker : old_->outline().markers) keys.insert(marker.name);
    test_.expect_only(keys, 3 * played_.size() + keys.size());
    return true;
  }

  bool remove() {
    const std::vector<ClipRef> clips = some(3);
    if (played_.size() < 8 || !took([&](const Cutscene& scene) { return without_clips(scene, clips); })) return false;
    EXPECT_LE(clip_count(now().outline()), clip_count(old_->outline()) - clips.size());
    return true;
  }

  bool copy_and_paste() {
    const std::string text = copied_text(*old_, some(4));
    const PastePlace place{old_->timeline().frame_rate().time_of(static_cast<std::int64_t>(test_.below(300)))};
    if (!took([&](const Cutscene& scene) { return with_pasted(scene, text, place); })) return false;
    const std::vector<ClipRef> added = pasted_clips(*old_, now(), place);
    EXPECT_FALSE(added.empty());
    // Copying them again gives the same text, but for new names and the pauses or groups around steps.
    if (text.find("name:") == std::string::npos && text.starts_with("tracks:")) {
      EXPECT_EQ(copied_text(now(), added), text);
    }
    return true;
  }

  bool repeat() {
    const std::vector<ClipRef> clips = some(4);
    PastePlace place;
    const Edit edit = [&](const Cutscene& scene) {
      const Repetition copy = repetition_of(scene, clips);
      place = copy.place;
      return with_pasted(scene, copy.text, place);
    };
    if (!took(edit)) return false;
    EXPECT_GE(pasted_clips(*old_, now(), place).size(), clips.size());
    return true;
  }

  bool split() {
    const std::optional<ClipRef> clip = one([this](ClipRef each) {
      const Outline::Clip& timing = old_->clip(each);
      return timing.loops == 1 && timing.end - timing.start > 100ms && old_->track(each.track).kind != "dialogue";
    });
    if (!clip) return false;
    const Outline::Clip& whole = old_->clip(*clip);
    const Time length = std::min<Time>(whole.end - whole.start, 3s);
    const Time time = std::chrono::round<std::chrono::milliseconds>(whole.start + length * (1 + test_.below(4)) / 5);
    if (!took([&](const Cutscene& scene) { return with_clip_split(scene, *clip, time); })) return false;
    ClipIdentity second = identify(old_->outline(), *clip);
    ++second.place.back();
    const Outline::Clip& rest = now().clip(find_clip(now().outline(), second).value());
    EXPECT_LE(std::chrono::abs(rest.start - time), 1ms);
    EXPECT_LE(std::chrono::abs(rest.end - whole.end), 1ms);
    for (const std::string& path : old_->track(clip->track).paths) expect_alike(path, whole.start, length);
    return true;
  }

  bool trim() {
    const std::optional<ClipRef> clip = one([this](ClipRef each) {
      const Outline::Clip& timing = old_->clip(each);
      return old_->track(each.track).kind == "audio" && timing.loops == 1 && timing.end - timing.start > 100ms;
    });
    if (!clip || !test_.took(test_.editor.resize_clip(*clip, old_->clip(*clip).start + 50ms, old_->clip(*clip).end)))
      return false;
    const auto file_start = [](const Cutscene& scene, ClipRef sound) {
      const auto is_it = [&](const Outline::Audio& audio) { return ClipRef{audio.track, audio.clip} == sound; };
      return scene.clip(sound).start - std::ranges::find_if(scene.outline().audio, is_it)->clip_in;
    };
    expect_start(*clip, old_->clip(*clip).start + 50ms);
    EXPECT_EQ(file_start(now(), same(*clip)), file_start(*old_, *clip));
    return true;
  }

  bool change_key() {
    const std::optional<ClipRef> clip = one([this](ClipRef each) { return keys_of(*old_, each).has_value(); });
    if (!clip) return false;
    const ClipKeys keys = keys_of(*old_, *clip).value();
    const KeyRef key{*clip, test_.below(keys.keys.size())};
    const Time time = keys.keys[key.key].time + 1ms * static_cast<int>(1 + test_.below(40));
    const std::size_t action = test_.below(5);
    const Edit edit = [&](const Cutscene& scene) {
      if (action == 0) return with_key_added(scene, *clip, time);
      if (action == 1) return with_key_moved(scene, key, time, ComponentValue{0, 0.2});
      if (action == 2) return with_slope(scene, key, KeySide::out, {0, 0.75});
      return action == 3 ? with_automatic_slopes(scene, key) : without_key(scene, key);
    };
    if (!took(edit)) return false;
    const ClipKeys changed = keys_of(now(), same(*clip)).value();
    EXPECT_EQ(changed.keys.size(), keys.keys.size() + (action == 0 ? 1 : 0) - (action == 4 ? 1 : 0));
    if (action == 0) {
      EXPECT_EQ(changed.keys.at(key.key + 1).time, time);
      EXPECT_NEAR(changed.values_at(time)[0], keys.values_at(time)[0], 0.003);
    } else if (action == 1) {
      EXPECT_EQ(changed.keys.at(key.key).time, time);
      EXPECT_NEAR(changed.values_at(time)[0], 0.2, 1e-6);
    } else if (action == 2) {
      EXPECT_NEAR(changed.slopes_at(keys.keys[key.key].time, KeySide::out)[0], 0.75, 0.01);
    } else if (action == 3) {
      EXPECT_FALSE(changed.keys.at(key.key).has_slopes);
    }
    test_.expect_only({"keys", "volume"}, 4);
    return true;
  }

  bool change_path() {
    const std::optional<ClipRef> clip = one([this](ClipRef each) { return takes_path_points(*old_, each); });
    if (!clip) return false;
    const std::size_t count = points_of(*old_, *clip, old_->player()).size();
    const std::size_t index = test_.below(count - 1);
    const bool adds = count == 2 || test_.below(2) == 0;
    const Edit edit = [&](const Cutscene& scene) {
      return adds ? with_path_point(scene, *clip, index, {123, 123}) : without_path_point(scene, *clip, index);
    };
    if (!took(edit)) return false;
    const std::vector<ControlPoint> points = points_of(now(), same(*clip), now().player());
    EXPECT_EQ(points.size(), adds ? count + 1 : count - 1);
    EXPECT_TRUE(!adds || points.at(index + 1).position.x == 123 || points.at(index + 1).position.y == 123);
    test_.expect_only({"to", "path"}, 2);
    return true;
  }

 private:
  bool took(const Edit& edit) { return test_.took(test_.editor.apply(edit)); }
  [[nodiscard]] const Cutscene& now() const { return test_.reloaded.scene(); }
  [[nodiscard]] ClipRef same(ClipRef clip) const {
    return find_clip(now().outline(), identify(old_->outline(), clip)).value();
  }
  void expect_start(ClipRef clip, Time start) const {
    EXPECT_LE(std::chrono::abs(now().clip(same(clip)).start - start), 1us) << "line " << old_->clip(clip).line;
  }
  void expect_alike(const std::string& path, Time start, Time length) const {
    const auto sample = [&](const Cutscene& scene, int step) {
      Player player = scene.player();
      player.seek(start + length * (2 * step + 1) / 14);
      return components_of(explain(player, path).value().value);
    };
    double range = 0;
    double gap = 0;
    for (int step = 0; step < 7; ++step) {
      const Components old = sample(*old_, step);
      range = std::max({range, std::abs(old[0]), std::abs(old[1])});
      gap = std::max({gap, std::abs(sample(now(), step)[0] - old[0]), std::abs(sample(now(), step)[1] - old[1])});
    }
    EXPECT_LE(gap, 0.02 * range + 0.005) << path;
  }
  std::vector<ClipRef> some(std::size_t most) {
    return {played_.begin(), played_.begin() + 1 + test_.below(std::min(most, played_.size()))};
  }
  template <class Fits>
  [[nodiscard]] std::optional<ClipRef> one(const Fits& fits) const {
    const auto found = std::ranges::find_if(played_, fits);
    return found != played_.end() ? std::optional(*found) : std::nullopt;
  }

  RandomEdits& test_;
  CutscenePtr old_;
  std::vector<ClipRef> played_;  ///< Of the outermost file, in a random order.
};

TEST_P(RandomEdits, OfManyClipsKeysAndPathsGiveWhatWasAsked) {
  const std::vector edits{&LaneEdits::shift,       &LaneEdits::insert_time, &LaneEdits::copy_and_paste,
                          &LaneEdits::split,       &LaneEdits::trim,        &LaneEdits::change_key,
                          &LaneEdits::change_path, &LaneEdits::remove,      &LaneEdits::repeat};
  // The scenes in each style are small and have something for every edit.
  const bool has_everything = GetParam() == "block.yaml" || GetParam() == "flow.yaml";
  std::vector<int> counts(edits.size());
  std::size_t round = 0;
  run(has_everything ? 108 : 9, 2, [&] {
    const std::size_t which = round++ % edits.size();
    SCOPED_TRACE("edit " + std::to_string(which) + " of round " + std::to_string(round));
    LaneEdits lanes(*this);
    counts[which] += (lanes.*edits[which])() ? 1 : 0;
  });
  EXPECT_TRUE(!has_everything || std::ranges::min(counts) > 0) << ::testing::PrintToString(counts);
}

}  // namespace
}  // namespace cueline::edit
