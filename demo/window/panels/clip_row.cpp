#include <cmath>
#include <memory>

#include "edit/cutscene/cutscene.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/cutscene/vectors.hpp"
#include "edit/refusal.hpp"
#include "window/model/edits.hpp"
#include "window/model/format.hpp"
#include "window/model/key_gestures.hpp"
#include "window/model/menus.hpp"
#include "window/panels/clip_figures.hpp"
#include "window/panels/timeline_parts.hpp"

namespace cueline::window {
namespace {

// Widths in points: clips narrower than these merge, are plain bars, and have no text.
constexpr float merge_width = 4;
constexpr float detail_width = 16;
constexpr float caption_width = 30;
constexpr float edge_reach = 5;

/// One clip, or a run of them, as it is placed in this frame.
struct ClipBox {
  ClipRef place;
  const Outline::Clip* clip = nullptr;
  std::string name;  ///< The name of its Region.
  Rect box;
  bool instant = false, merged = false;
  float next_x = 0;  ///< Where the next clip in the row begins.
  bool crossfades_in = false;
};

std::vector<ClipBox> place_clips(const Workspace& work, const ClipRow& row, Rect area) {
  const TimeView& view = work.view;
  std::vector<ClipBox> placed;
  for (const ClipRun& run : runs_between(row, view.first(), view.last(), view.duration_of(merge_width))) {
    const float left = std::round(view.x_of(run.start));
    const Rect box{left, area.y + 2, std::max(2.0F, std::round(view.x_of(run.end)) - left - 1), area.h - 5};
    const bool overlaps = !placed.empty() && !placed.back().instant && placed.back().box.right() > left + 1;
    if (!placed.empty()) placed.back().next_x = left;
    placed.push_back({run.place, &work.clip_at(run.place),
                      "clip " + std::to_string(run.place.track) + " " + std::to_string(run.place.clip), box,
                      run.start == run.end, run.merged, area.right() + caption_width, overlaps});
  }
  return placed;
}

/// How far it is from one end to the other; nothing for a kind of value that has no such distance.
std::optional<AnyValue> distance_between(const ClipEnds& ends) {
  if (const float* to = std::get_if<float>(&ends.to)) return *to - std::get<float>(ends.from);
  const Vec3* to = std::get_if<Vec3>(&ends.to);
  if (to == nullptr) return std::nullopt;
  const Vec3 from = std::get<Vec3>(ends.from);
  return Vec3{to->x - from.x, to->y - from.y, to->z - from.z};
}

/// A `by` that crossfades goes from where the actor is, so its ends are not the written distance apart.
std::optional<AnyValue> written_distance(const Workspace& work, ClipRef clip, const AnyValue& between_ends) {
  const edit::Location at = work.editor->scene().locate(clip);
  const std::optional<YamlNode> by = work.editor->scene().source(at.file).find(at.path / "by");
  if (!by || edit::holds_variable(*by)) return std::nullopt;
  const std::optional<double> number = edit::read_number(by->text());
  if (std::holds_alternative<float>(between_ends))
    return number ? std::optional(static_cast<float>(*number)) : std::nullopt;
  return number ? std::nullopt : std::optional(edit::read_vector(*by));
}

/// What a clip does, in a few words: `to 400, 300`.
std::string summary_of(const Workspace& work, const ClipBox& placed) {
  const std::string& label = placed.clip->label;
  const std::string& kind = work.outline().tracks[placed.place.track].kind;
  if (placed.clip->left_out || kind == "dialogue" || (label != "to" && label != "by" && label != "set")) return label;
  const std::optional<ClipEnds> ends = ends_of(work.preview->player(), placed.place.track, placed.place.clip);
  std::optional<AnyValue> value;
  if (ends) value = label == "by" ? distance_between(*ends) : ends->to;
  if (!value) return label;
  if (label == "by" && placed.clip->blend_in > Time{})
    value = edit::answer([&] { return written_distance(work, placed.place, *value); }).value_or(*value);
  const Vec3* vector = std::get_if<Vec3>(&*value);
  const bool uniform = kind == "scale" && vector != nullptr && vector->x == vector->y;
  return (label == "set" ? "" : label + " ") + (uniform ? number_text(vector->x) : value_text(*value));
}

/// The outline has a curve's keys, but not the name under which the file lists it.
std::string ease_name_of(const Workspace& work, const ClipBox& placed) {
  const auto written = [&] {
    const edit::Location at = work.editor->scene().locate(placed.place);
    return work.editor->scene().source(at.file).text(at.path / "ease");
  };
  const std::string name = placed.clip->ease.curve() != nullptr ? edit::answer(written) : "";
  return name.empty() ? placed.clip->ease.name() : name;
}

std::string details_of(const Workspace& work, const ClipBox& placed) {
  const Outline::Clip& clip = *placed.clip;
  std::string details;
  if (clip.loops != 1) details = clip.loops == loop_forever ? "×∞  " : "×" + std::to_string(clip.loops) + "  ";
  if (clip.ease != Ease()) details += ease_name_of(work, placed);
  return details;
}

std::string tip_of(const Workspace& work, const ClipBox& placed) {
  const Outline::Clip& clip = *placed.clip;
  std::string tip =
      (clip.name.empty() ? "" : clip.name + ": ") + summary_of(work, placed) + "  " + details_of(work, placed);
  tip += clip.left_out
             ? "\nLeft out"
             : "\n" + seconds_text(clip.start) + (clip.end == clip.start ? "" : " to " + seconds_text(clip.end));
  return tip + "  ·  " + place_text(work.outline().tracks[placed.place.track].file, clip.line);
}

void draw_caption(Canvas& canvas, const Workspace& work, const ClipBox& placed, Rgba color) {
  Rect room = placed.box;
  room.w = (placed.instant ? placed.next_x : std::min(placed.next_x, room.right())) - room.x;
  const float fade = work.view.width_of(placed.clip->blend_in);
  if (placed.crossfades_in && room.w - fade > 2 * caption_width) room.cut_left(fade);
  room = room.within({work.view.area().x, room.y, work.view.area().w, room.h});
  if (room.w < caption_width) return;
  room.cut_left(placed.instant ? 10 : 6);
  room.cut_right(placed.instant ? 8 : 3);
  const std::string title = placed.clip->name.empty() ? summary_of(work, placed) : placed.clip->name;
  const Rgba ink = placed.clip->left_out ? theme::faint : color.toward(theme::white, placed.instant ? 0.35F : 0.82F);
  room.cut_left(canvas.text(room, title, ink, Font::small) + theme::gap);
  const std::string details = details_of(work, placed);
  if (canvas.width_of(details, Font::small) <= room.w) canvas.text(room, details, ink.faded(0.6F), Font::small);
}

const Region& add_grip(Screen& screen, Workspace& work, const ClipBox& placed, ClipPart part, Rect rect) {
  const char* suffix = part == ClipPart::start ? " start" : part == ClipPart::end ? " end" : "";
  Region& region = screen.region(placed.name + suffix, rect);
  const ClipRef place = placed.place;
  region.cursor = part == ClipPart::body ? Cursor::arrow : Cursor::sideways;
  make_clip_grip(region, work, place, part);
  if (work.selection.clip() == place && work.preview->keys_of(*work.editor, place))
    region.double_click = [&work, place](const Pointer& at) { add_key(work, place, at); };
  region.menu = clip_menu(work, place);
  if (screen.is_hot(region.name)) region.tip = tip_of(work, placed);
  return region;
}

void draw_body(Screen& screen, Workspace& work, const ClipBox& placed, Rgba color) {
  const bool selected = work.selection.is(placed.place);
  const float strength = (placed.merged ? 0.5F : 0.3F) + (selected ? 0.12F : screen.is_hot(placed.name) ? 0.08F : 0);
  const bool detailed = placed.box.w >= detail_width && !placed.merged;
  screen.fill(placed.box, theme::well.toward(color, detailed ? strength : strength + 0.2F),
              placed.box.w >= detail_width / 2 ? 3 : 0);
  add_grip(screen, work, placed, ClipPart::body, placed.box);
  if (detailed) draw_clip_content(screen, work, placed.place, placed.box, color);
}

void add_edge_grips(Screen& screen, Workspace& work, const ClipBox& placed) {
  for (const ClipPart part : {ClipPart::start, ClipPart::end}) {
    const Rect edge =
        part == ClipPart::start ? Rect(placed.box).cut_left(edge_reach) : Rect(placed.box).cut_right(edge_reach);
    if (screen.is_hot(add_grip(screen, work, placed, part, edge).name)) screen.fill(edge, theme::white.faded(0.6F), 2);
  }
}

/// Along the clip's foot. Those of the selected clip can be dragged.
void draw_lane_keys(Screen& screen, Workspace& work, const ClipBox& placed, Rgba color) {
  const std::shared_ptr<const edit::ClipKeys> keys = work.preview->keys_of(*work.editor, placed.place);
  if (!keys || keys->is_warped) return;
  const bool is_shown = work.selection.clip() == placed.place;
  float last_x = work.view.area().x - 12;
  for (std::size_t key = 0; key < keys->keys.size(); ++key) {
    const ScreenPoint at{std::round(work.view.x_of(keys->on_timeline(keys->keys[key].time))), placed.box.bottom() - 3};
    if (at.x > std::min(placed.box.right() + 2, work.view.area().right() + 6)) break;
    const bool selected = is_shown && work.selection.point() == key;
    if (at.x < last_x + 6 && !selected) continue;
    last_x = at.x;
    const std::string name = "lane key " + std::to_string(key);
    const float radius = selected || (is_shown && screen.is_hot(name)) ? 5.5F : is_shown ? 4.5F : 3.5F;
    screen.diamond(at, radius + 1.5F, theme::well);
    screen.diamond(at, radius, selected ? theme::warning : color.toward(theme::white, is_shown ? 0.9F : 0.5F));
    if (!is_shown) continue;
    Region& region = screen.region(name, Rect::around(at, 10, 10));
    region.tip = "Key at " + seconds_text(keys->keys[key].time);
    make_key_grip(region, work, {placed.place, key});
  }
}

void draw_trim(Screen& screen, Workspace& work, const ClipBox& placed, Rgba color) {
  if (placed.box.w >= detail_width && !placed.merged) {
    draw_blend_ramps(screen, work.view, *placed.clip, placed.box);
    screen.outline(placed.box, color.faded(0.4F), 3);
    draw_caption(screen, work, placed, color);
    add_edge_grips(screen, work, placed);
  }
  if (work.selection.is(placed.place)) screen.outline(placed.box.inset(-1, -1), theme::white, 4, 1.5F);
}

/// A line is typed in far less room than its words take. So its card runs on as far as the next line, and a bar under
/// the words shows how long it lasts.
void draw_line_card(Screen& screen, Workspace& work, const ClipBox& placed, Rgba color) {
  const Outline::Clip& clip = *placed.clip;
  const bool selected = work.selection.is(placed.place);
  const float emphasis = selected ? 0.12F : screen.is_hot(placed.name) ? 0.07F : 0;
  const std::string words = placed.merged ? "" : clip.label;
  Rect card = placed.box;
  card.w = std::max(card.w, std::min(std::ceil(screen.width_of(words, Font::small)) + 12, placed.next_x - card.x - 1));
  if (clip.left_out) {
    screen.fill(card, theme::faint.faded(0.07F + emphasis), 3);
    screen.outline(card, theme::faint.faded(0.4F), 3);
  } else {
    screen.fill(card, theme::well.toward(color, 0.17F + emphasis), 3);
    screen.fill(Rect(placed.box).cut_bottom(3), color, 1.5F);
  }
  const Rect room =
      card.within({work.view.area().x, card.y, work.view.area().w, card.h - (clip.left_out ? 0.0F : 2.0F)});
  if (room.w >= caption_width)
    screen.text(room.inset(5, 0), words, clip.left_out ? theme::faint : color.toward(theme::white, 0.7F), Font::small);
  add_grip(screen, work, placed, ClipPart::body, card);
  if (!clip.left_out && !placed.merged && placed.box.w >= detail_width) add_edge_grips(screen, work, placed);
  if (selected) screen.outline(card.inset(-1, -1), theme::white, 4, 1.5F);
}

/// Only an outline, since it takes no time.
void draw_left_out(Screen& screen, Workspace& work, const ClipBox& placed) {
  const bool selected = work.selection.is(placed.place);
  screen.fill(placed.box, theme::faint.faded(selected || screen.is_hot(placed.name) ? 0.2F : 0.07F), 3);
  screen.outline(placed.box, theme::faint.faded(0.4F), 3);
  if (selected) screen.outline(placed.box.inset(-1, -1), theme::white, 4, 1.5F);
  add_grip(screen, work, placed, ClipPart::body, placed.box);
  if (!placed.merged) draw_caption(screen, work, placed, theme::faint);
}

void draw_instant(Screen& screen, Workspace& work, const ClipBox& placed, Rgba color) {
  const ScreenPoint center{placed.box.x, std::round(placed.box.center().y)};
  const float glow = work.transport.glow_of(placed.place.track, placed.place.clip);
  if (glow > 0) screen.dot(center, 13 - 4 * glow, color.faded(0.5F * glow));
  screen.diamond(center, 8, work.selection.is(placed.place) ? theme::white : theme::well);
  screen.diamond(center, 6, color.toward(theme::white, screen.is_hot(placed.name) ? 0.5F : glow));
  draw_caption(screen, work, placed, color);
  add_grip(screen, work, placed, ClipPart::body, Rect::around(center, 12, 16));
}

}  // namespace

void draw_clip_row(Screen& screen, Workspace& work, std::size_t track, const ClipRow& row, Rect area) {
  const Rgba color =
      work.preview->is_silent(track) ? theme::faint : theme::color_of_kind(work.outline().tracks[track].kind);
  const std::vector<ClipBox> clips = place_clips(work, row, area);
  if (work.outline().tracks[track].kind == "dialogue") {
    for (const ClipBox& placed : clips) draw_line_card(screen, work, placed, color);
    return;
  }
  // In three passes, since clips that crossfade overlap, and the ramps and edges of both must show.
  for (const ClipBox& placed : clips) {
    if (!placed.instant && !placed.clip->left_out) draw_body(screen, work, placed, color);
  }
  for (const ClipBox& placed : clips) {
    if (placed.clip->left_out) {
      draw_left_out(screen, work, placed);
    } else if (!placed.instant) {
      draw_trim(screen, work, placed, color);
    }
  }
  for (const ClipBox& placed : clips) {
    if (placed.box.w >= detail_width && !placed.merged) draw_lane_keys(screen, work, placed, color);
    if (placed.instant) draw_instant(screen, work, placed, color);
  }
}

}  // namespace cueline::window
