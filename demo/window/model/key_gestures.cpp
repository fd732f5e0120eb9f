#include "window/model/key_gestures.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "edit/cutscene/points.hpp"
#include "edit/cutscene/spelling.hpp"
#include "window/model/edits.hpp"
#include "window/model/making.hpp"
#include "window/model/snapping.hpp"

namespace cueline::window {
namespace {

/// A key's time is rounded as it is written: from its clip's start, and before any stretch.
Time key_time_near(const Workspace& work, const edit::ClipKeys& keys, Time on_timeline, bool free) {
  const Snapper snapper({}, work.view, work.preview->rate());
  return edit::tidy_time(snapper.for_edit(keys.among_keys(on_timeline), forever, free).time, work.preview->rate());
}

Drag drag_key(Workspace& work, edit::KeyRef key, const Pointer& from, const ValueAtPointer& value) {
  const std::shared_ptr<const edit::ClipKeys> keys = work.preview->keys_of(*work.editor, key.clip);
  const Time old = keys->keys.at(key.key).time;
  const bool is_last = key.key + 1 == keys->keys.size();
  const Time gap = work.preview->rate().time_of(1);
  const Time earliest = key.key == 0 ? Time{} : std::min(old, keys->keys[key.key - 1].time + gap);
  const Time latest = is_last ? forever : std::max(old, keys->keys[key.key + 1].time - gap);
  const Time grip = work.view.time_at(from.at.x) - keys->on_timeline(old);
  return drag_edit(work, sharing_of_keys(work, key.clip), [=, &work](const Pointer& to) {
    const bool stays = std::abs(to.at.x - from.at.x) < 3 || (is_last && keys->has_fixed_end && value);
    const Time near = key_time_near(work, *keys, work.view.time_at(to.at.x) - grip, to.held.alt);
    const Time time = stays ? old : limited(near, earliest, latest);
    const auto move = [&](const edit::Cutscene& scene) {
      return edit::with_key_moved(scene, key, time, value ? value(to) : std::nullopt);
    };
    return work.editor->apply(move, key.clip);
  });
}

void open_point_menu(Workspace& work, ScreenPoint at) {
  const edit::KeyRef key{*work.selection.clip(), *work.selection.point()};
  const std::shared_ptr<const edit::ClipKeys> keys = work.preview->keys_of(*work.editor, key.clip);
  std::vector<Offer> offers{
      {keys ? "Delete the key" : "Delete the point", "Delete", [&work] { delete_selection(work); }}};
  if (keys && key.key < keys->keys.size()) {
    const Action reset = [&work, key] {
      make_edit(work, sharing_of_keys(work, key.clip),
                [key](const edit::Cutscene& scene) { return edit::with_automatic_slopes(scene, key); });
    };
    offers.push_back({"Automatic slopes", "", keys->keys.at(key.key).has_slopes ? reset : Action()});
  }
  open_menu_at(work, at, std::move(offers));
}

}  // namespace

std::size_t point_count(Workspace& work, ClipRef clip) {
  if (const std::shared_ptr<const edit::ClipKeys> keys = work.preview->keys_of(*work.editor, clip))
    return keys->keys.size();
  const bool has_path = work.clip_at(clip).label == "path" && !work.details.points.empty();
  return has_path ? work.details.points.back().index + 1 : 0;
}

std::optional<std::string> sharing_of_keys(const Workspace& work, ClipRef clip) {
  return work.editor->sharing(clip, std::array<std::string_view, 3>{"keys", "volume", "path"});
}

void make_point_selectable(Region& region, Workspace& work, std::size_t point) {
  region.press = [&work, point](const Pointer&) {
    if (work.selection.clips().size() > 1) work.select(Selection::of_clip(*work.preview, *work.selection.clip()));
    work.selection.select_point(point);
  };
  region.menu = [&work, select = region.press](const Pointer& pointer) {
    select(pointer);
    open_point_menu(work, pointer.at);
  };
}

void make_key_grip(Region& region, Workspace& work, edit::KeyRef key,
                   const std::function<ValueAtPointer(const Pointer& from)>& value) {
  make_point_selectable(region, work, key.key);
  region.cursor = value ? Cursor::move : Cursor::sideways;
  region.slide = value ? Slide::freely : Slide::sideways;
  region.drag = [&work, key, value](const Pointer& from) {
    return drag_key(work, key, from, value ? value(from) : ValueAtPointer());
  };
}

void add_key(Workspace& work, ClipRef clip, const Pointer& at, std::optional<edit::ComponentValue> value) {
  const std::shared_ptr<const edit::ClipKeys> keys = work.preview->keys_of(*work.editor, clip);
  if (!keys) return;
  const Time wanted = work.view.time_at(at.at.x);
  const Time time = wanted < keys->start ? wanted - keys->start : key_time_near(work, *keys, wanted, at.held.alt);
  const auto place = static_cast<std::size_t>(
      std::ranges::lower_bound(keys->keys, time, {}, &edit::ClipKeys::Key::time) - keys->keys.begin());
  make_edit(
      work, sharing_of_keys(work, clip),
      [=](const edit::Cutscene& scene) { return edit::with_key_added(scene, clip, time, value); },
      [&work, place] { work.selection.select_point(place); });
}

void delete_selected_point(Workspace& work) {
  const edit::KeyRef point{*work.selection.clip(), *work.selection.point()};
  const auto remove = [point](const edit::Cutscene& scene) {
    return scene.clip(point.clip).label == "path" ? edit::without_path_point(scene, point.clip, point.key)
                                                  : edit::without_key(scene, point);
  };
  make_deletion(work, sharing_of_keys(work, point.clip), remove,
                [&work] { work.selection.select_point(std::nullopt); });
}

}  // namespace cueline::window
