#include "window/model/edits.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <utility>
#include <vector>

#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/shifts.hpp"
#include "edit/refusal.hpp"
#include "window/model/clip_commands.hpp"
#include "window/model/key_gestures.hpp"
#include "window/model/screenplay.hpp"
#include "window/model/snapping.hpp"

namespace cueline::window {
namespace {

/// The key under which consent is remembered, so that the same warning about another track or actor is asked anew.
std::string agreement_key(const Workspace& work, const std::string& sharing) {
  const std::optional<std::size_t> track = work.selection.track();
  return sharing + (track ? work.preview->index().tracks[*track].key : work.selection.path());
}

void with_consent(Workspace& work, const std::optional<std::string>& sharing, const Action& yes, const Action& no,
                  Consent consent) {
  if (!sharing || work.agreed.contains(agreement_key(work, *sharing))) {
    yes();
    return;
  }
  const auto agree = [&work, key = agreement_key(work, *sharing), yes] {
    work.agreed.insert(key);
    yes();
  };
  const char* label = consent == Consent::deletion ? "Delete it" : "Change it";
  work.dialog = {"This changes more than what is selected", *sharing, {{"Cancel", no}, {label, agree}}};
}

void end_gesture(Workspace& work, bool keep) {
  keep ? work.editor->end_gesture() : work.editor->cancel_gesture();
  work.catch_up();
}

std::optional<ClipRef> selected_clip(Workspace& work) {
  if (!work.selection.clip()) work.tell("Select a clip first: click one, or press Tab.");
  return work.selection.clip();
}

/// Applies an edit that makes a clip, and selects the new clip.
Result<void> make_clip(Workspace& work, const std::function<Result<ClipRef>()>& make) {
  const Result<ClipRef> made = make();
  if (!made) return made.error();
  work.show_edit();
  work.select(Selection::of_clip(*work.preview, *made));
  return {};
}

using TimeDragger = std::function<Time(const Pointer&)>;

/// Follows the pointer with a time, at the start of something `length` long.
TimeDragger time_dragger(Workspace& work, Time time, Time length, const Pointer& from) {
  const Time grip = work.view.time_at(from.at.x) - time;
  return [&work, grip, length, edges = work.preview->index().edges](const Pointer& to) {
    const Snapper snapper(edges, work.view, work.preview->rate());
    const Snapper::Snapped snapped = snapper.for_edit(work.view.time_at(to.at.x) - grip, length, to.held.alt);
    work.snap_line = snapped.edge;
    return snapped.time;
  };
}

/// The same, but what is rounded is the distance from `origin`. A step's times are seldom round, and what its file says
/// is a delay or a length.
TimeDragger step_dragger(Workspace& work, Time time, Time origin, const Pointer& from) {
  const Time grip = work.view.time_at(from.at.x) - time;
  return [&work, grip, origin](const Pointer& to) {
    const Time distance = work.view.time_at(to.at.x) - grip - origin;
    const Time rounded =
        Snapper({}, work.view, work.preview->rate()).for_edit(std::chrono::abs(distance), forever, to.held.alt).time;
    return std::max(Time{}, distance < Time{} ? origin - rounded : origin + rounded);
  };
}

/// What to say before a clip is copied or deleted, which changes the list that it is in.
std::optional<std::string> sharing_of_list(const Workspace& work, ClipRef clip) {
  if (!work.outline().tracks[clip.track].in_sequence) return work.editor->sharing(edit::TrackRef{clip.track});
  return work.editor->sharing(clip, std::array<std::string_view, 2>{"name", "delay"});
}

bool is_a_choice(const Workspace& work, ClipRef clip) {
  const edit::Cutscene& scene = work.editor->scene();
  const edit::Location at = scene.locate(clip);
  return scene.source(at.file).find(at.path / "options").has_value();
}

std::vector<ClipRef> selected_clips(const Workspace& work) {
  return {work.selection.clips().begin(), work.selection.clips().end()};
}

/// `forever` if no clip is selected.
Time earliest_selected(const Workspace& work) {
  Time earliest = forever;
  for (const ClipRef clip : work.selection.clips()) earliest = std::min(earliest, work.clip_at(clip).start);
  return earliest;
}

/// A wait with no length takes a tick. A step that is moved to the beginning should stay after it.
Time without_ticks_of_waits(Time time) {
  // Round decimals and the frames of the usual rates are all multiples of this.
  constexpr Time grain = Time(std::chrono::seconds(1)) / 30'000;
  constexpr Time most_waits{16};
  return time % grain <= most_waits ? time - time % grain : time;
}

/// Moves the clips that are selected when it is made, but none to before 0.
class SelectionMover {
 public:
  explicit SelectionMover(Workspace& work)
      : work_(&work),
        clips_(selected_clips(work)),
        sharing_(sharing_of_clips(work, clips_, edit::timing_keys)),
        earliest_(earliest_selected(work)) {
    // A refusal comes again with the first move, which reports it.
    if (clips_.size() > 1)
      shifter_ = edit::answer([&] { return std::make_unique<edit::ClipShifter>(work.editor->scene(), clips_); });
  }

  [[nodiscard]] const std::optional<std::string>& sharing() const { return sharing_; }

  /// `leeway` is as for `ClipShifter::shifted_by`.
  Result<void> move_by(Time wanted, Time leeway = {}) {
    const Time shift = std::max(wanted, -without_ticks_of_waits(earliest_));
    if (clips_.size() == 1) return work_->editor->move_clip(clips_.front(), earliest_ + shift);
    Result<void> moved = work_->editor->apply([&](const edit::Cutscene& scene) {
      if (!shifter_ || &shifter_->scene() != &scene) shifter_ = std::make_unique<edit::ClipShifter>(scene, clips_);
      return shifter_->shifted_by(shift, leeway);
    });
    if (moved) taken_.push_back(shift);
    return moved;
  }

  /// Within a gesture, makes the last move that was taken exact. The leeway may have let that go a little past a limit,
  /// such as a wait, and then the latest one that falls short of it stands.
  Result<void> settle() {
    Result<void> settled;
    if (!shifter_ || !shifter_->is_rough()) return settled;
    Time reach = forever;
    for (const Time shift : std::vector(taken_.rbegin(), taken_.rend())) {
      if (std::chrono::abs(shift) >= reach) continue;
      settled = move_by(shift);
      if (settled) break;
      reach = std::chrono::abs(shift);
    }
    return settled;
  }

 private:
  Workspace* work_;
  std::vector<ClipRef> clips_;
  std::optional<std::string> sharing_;
  Time earliest_;
  std::vector<Time> taken_;
  std::unique_ptr<edit::ClipShifter> shifter_;
};

using MoverPtr = std::shared_ptr<SelectionMover>;

/// Where clips carry each other along, placing them exactly may take several compiles, so that waits for the release.
Drag drag_selection(Workspace& work, Time start, const TimeDragger& dragged, MoverPtr mover) {
  constexpr float leeway_points = 2;
  if (!mover) mover = std::make_shared<SelectionMover>(work);
  Drag drag = drag_edit(work, mover->sharing(), [&work, start, dragged, mover](const Pointer& to) {
    return mover->move_by(dragged(to) - start, work.view.duration_of(leeway_points));
  });
  drag.end = [&work, mover, end = std::move(drag.end)](bool cancelled) {
    const bool keeps = !cancelled && work.report(mover->settle());
    work.catch_up();
    end(!keeps);
  };
  return drag;
}

/// Whether a nudge should keep the selected clips' times short: one that places them is written in seconds with at most
/// four decimals, and no start is written in frames or more finely, which must stay exact.
bool is_placed_in_short_seconds(const Workspace& work) {
  const edit::Cutscene& scene = work.editor->scene();
  bool any = false;
  for (const ClipRef clip : work.selection.clips()) {
    const edit::Location at = scene.locate(clip);
    for (const std::string key : {"start", "delay", "end"}) {
      const std::string text = scene.source(at.file).text(at.path / key);
      const std::size_t last = text.find_last_not_of("msf ");
      // A zero or a bare anchor has no unit.
      if (text == "0" || last == std::string::npos || text[last] < '0' || text[last] > '9') continue;
      const std::size_t point = text.find_last_not_of("0123456789", last);
      const bool is_long = point != std::string::npos && text[point] == '.' && last - point > 4;
      const bool is_short = !text.ends_with('f') && !is_long;
      if (!is_short && key != "end") return false;
      any = any || is_short;
    }
  }
  return any;
}

/// How far `frames` move the selected clip from `start`. In seconds that has four decimals, which are rounded down from
/// each frame's own time: so steps do not drift, and a clip that was on a frame has begun in the new one.
Time nudge_step(const Workspace& work, Time start, std::int64_t frames) {
  using FourDecimals = std::chrono::duration<std::int64_t, std::ratio<1, 10'000>>;
  const FrameRate rate = work.preview->rate();
  const std::int64_t nearest_frame = rate.frame_at(start + rate.time_of(1) / 2);
  const Time from = rate.time_of(nearest_frame);
  const Time to = rate.time_of(nearest_frame + frames);
  if (!is_placed_in_short_seconds(work)) return to - from;
  const auto cut = [](Time time) { return std::chrono::duration_cast<Time>(std::chrono::floor<FourDecimals>(time)); };
  return std::chrono::abs(start - from) < FourDecimals(1) ? cut(to - start) : cut(to) - cut(from);
}

Drag drag_clip(Workspace& work, ClipRef clip, ClipPart part, const Pointer& from, MoverPtr mover) {
  const Time start = work.clip_at(clip).start;
  const Time end = work.clip_at(clip).end;
  const Time shortest = work.preview->rate().time_of(1);
  const Time length = part == ClipPart::body && end != forever ? end - start : Time{};
  // A sound may be drawn shorter than its clip, so its end is wherever it was gripped.
  const Time far_end =
      work.preview->audio_of(clip.track, clip.clip) != nullptr || end == forever ? work.view.time_at(from.at.x) : end;
  const Time gripped = part == ClipPart::end ? far_end : start;
  const TimeDragger dragged = work.outline().tracks[clip.track].in_sequence ? step_dragger(work, gripped, start, from)
                                                                            : time_dragger(work, gripped, length, from);
  if (part == ClipPart::body) return drag_selection(work, start, dragged, std::move(mover));
  return drag_edit(work, work.editor->sharing(clip, edit::timing_keys), [=, &work](const Pointer& to) {
    if (part == ClipPart::start)
      return work.editor->resize_clip(clip, limited(dragged(to), Time{}, end - shortest), end);
    return work.editor->resize_clip(clip, start, std::max(dragged(to), start + shortest));
  });
}

}  // namespace

bool apply_edit(Workspace& work, const std::optional<std::string>& sharing, const std::function<Result<void>()>& change,
                Consent consent) {
  const auto refused = std::make_shared<bool>(false);
  const auto apply = [&work, change, refused] {
    work.notice.reset();
    *refused = !work.report(change());
    work.show_edit();
  };
  with_consent(work, sharing, apply, {}, consent);
  return !*refused;
}

Drag drag_edit(Workspace& work, const std::optional<std::string>& sharing,
               const std::function<Result<void>(const Pointer&)>& change) {
  work.editor->begin_gesture();
  const auto move = [&work, sharing, change](const Pointer& to) {
    work.notice.reset();
    if (work.report(change(to)) && sharing) work.tell(*sharing, theme::warning);
    work.catch_up();
  };
  const auto end = [&work, sharing, before = work.editor->revision(), extent = work.preview->extent()](bool cancelled) {
    work.snap_line.reset();
    const auto cancel = [&work] { end_gesture(work, false); };
    const auto keep = [&work, extent] {
      end_gesture(work, true);
      work.keep_all_in_view(extent);
    };
    if (cancelled || work.editor->revision() == before) {
      cancel();
    } else {
      with_consent(work, sharing, keep, cancel, Consent::change);
    }
  };
  return {move, end};
}

std::optional<std::string> sharing_of_clips(const Workspace& work, std::span<const ClipRef> clips,
                                            std::span<const std::string_view> keys) {
  for (const ClipRef clip : clips) {
    if (std::optional<std::string> sharing = work.editor->sharing(clip, keys)) return sharing;
  }
  return std::nullopt;
}

void make_clip_grip(Region& region, Workspace& work, ClipRef clip, ClipPart part) {
  // With thousands of clips it takes a while to make, so that is done before the pointer moves.
  const auto mover = std::make_shared<MoverPtr>();
  region.press = [&work, clip, part, mover](const Pointer& pointer) {
    if (pointer.held.shift) {
      work.select(work.selection.toggled(*work.preview, clip));
      return;
    }
    std::vector<ClipRef> clips;
    if (part == ClipPart::body && work.selection.is(clip)) clips = selected_clips(work);
    clips.push_back(clip);
    work.select(Selection::of_clips(*work.preview, std::move(clips)));
    if (work.selection.clips().size() > 1) *mover = std::make_shared<SelectionMover>(work);
  };
  // A press keeps the others selected, in case it is the start of a drag.
  if (work.selection.is(clip)) {
    region.click = [&work, clip] {
      if (work.selection.is(clip)) work.select(Selection::of_clip(*work.preview, clip));
    };
  }
  region.slide = Slide::sideways;
  region.room_on_left = [&work, clip, part, x = region.shape.x] {
    if (part == ClipPart::end) return std::max(0.0F, x - work.view.x_of(work.clip_at(clip).start));
    return work.view.width_of(part == ClipPart::body ? earliest_selected(work) : work.clip_at(clip).start);
  };
  region.is_in_selection = part == ClipPart::body && work.selection.is(clip);
  region.drag = [&work, clip, part, mover](const Pointer& from) {
    return work.selection.is(clip) ? drag_clip(work, clip, part, from, std::move(*mover)) : Drag();
  };
}

Drag drag_marker(Workspace& work, const Outline::Marker& marker, const Pointer& from) {
  const TimeDragger dragged = time_dragger(work, marker.time, {}, from);
  return drag_edit(
      work, work.editor->sharing(edit::MarkerRef{marker.name}),
      [&work, dragged, name = marker.name](const Pointer& to) { return work.editor->move_marker(name, dragged(to)); });
}

void add_clip(Workspace& work, std::size_t track, const Pointer& at) {
  const Snapper snapper(work.preview->index().edges, work.view, work.preview->rate());
  const Time start = snapper.for_edit(work.view.time_at(at.at.x), {}, at.held.alt).time;
  apply_edit(work, work.editor->sharing(edit::TrackRef{track}),
             [&work, track, start] { return make_clip(work, [&] { return work.editor->add_clip(track, start); }); });
}

void nudge_selection(Workspace& work, std::int64_t frames) {
  const std::optional<ClipRef> clip = selected_clip(work);
  if (!clip) return;
  const Time step = nudge_step(work, work.clip_at(*clip).start, frames);
  const auto mover = std::make_shared<SelectionMover>(work);
  apply_edit(work, mover->sharing(), [step, mover] { return mover->move_by(step); });
}

void duplicate_selection(Workspace& work) {
  const std::optional<ClipRef> clip = selected_clip(work);
  if (!clip) return;
  if (work.selection.clips().size() > 1) {
    repeat_selected_clips(work);
    return;
  }
  apply_edit(work, sharing_of_list(work, *clip),
             [&work, clip = *clip] { return make_clip(work, [&] { return work.editor->duplicate_clip(clip); }); });
}

void delete_selection(Workspace& work) {
  if (!selected_clip(work)) return;
  work.selection.point() ? delete_selected_point(work) : delete_selected_clips(work);
}

void delete_selected_clips(Workspace& work) {
  std::optional<std::string> sharing;
  for (const ClipRef clip : work.selection.clips()) {
    if (!sharing) sharing = sharing_of_list(work, clip);
    if (!sharing && is_a_choice(work, clip)) sharing = "Deleting a choice also deletes its options and their steps.";
  }
  const auto remove = [&work, shown = *work.selection.clip(), clips = selected_clips(work)] {
    const Selection track = Selection::of_track(*work.preview, shown.track);
    // It is where the next step is added, so it outlasts the last.
    if (shows_screenplay(work)) work.screenplay.shown = true;
    Result<void> deleted =
        work.editor->apply([&](const edit::Cutscene& scene) { return edit::without_clips(scene, clips); }, shown);
    if (deleted) work.selection = track;
    return deleted;
  };
  apply_edit(work, sharing, remove, Consent::deletion);
}

void undo(Workspace& work) {
  apply_edit(work, {}, [&work] { return work.editor->undo(); });
}

void redo(Workspace& work) {
  apply_edit(work, {}, [&work] { return work.editor->redo(); });
}

}  // namespace cueline::window
