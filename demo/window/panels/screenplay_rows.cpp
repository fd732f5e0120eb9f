#include "window/panels/screenplay_rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "window/model/format.hpp"
#include "window/model/screenplay_commands.hpp"
#include "window/model/screenplay_typing.hpp"
#include "window/model/step_wording.hpp"
#include "window/panels/inspector_parts.hpp"
#include "window/panels/screenplay_drag.hpp"

namespace cueline::window {
namespace {

constexpr float level_indent = 16;
constexpr float right_margin = 14;
constexpr float small_line = 16;
constexpr float action_height = 24;
constexpr float bullet_width = 16;
constexpr float row_padding = 5;
constexpr std::size_t most_comment_lines = 3;

bool has_speaker(RowForm form) { return form == RowForm::line || form == RowForm::choice; }

/// How far a row's words lie inside its text, at the left and at the right.
std::pair<float, float> word_margins(RowForm form) {
  return form == RowForm::option ? std::pair(bullet_width + 8, 6.0F) : std::pair(0.0F, 0.0F);
}

Rgba color_of_speaker(const Workspace& work, const std::string& actor) {
  constexpr std::array<std::uint32_t, 6> colors{0xe8b98a, 0x7fd0e8, 0xa5d98a, 0xe9a0c8, 0xb9a4ff, 0x7fdcc0};
  const std::vector<Outline::Actor>& actors = work.outline().actors;
  const auto found = std::ranges::find(actors, actor, &Outline::Actor::name);
  if (found == actors.end()) return theme::dim;
  const std::vector<std::string> cast = cast_of(work);
  return Rgba::hex(colors[static_cast<std::size_t>(std::ranges::find(cast, actor) - cast.begin()) % colors.size()]);
}

std::string in_capitals(std::string name) {
  // A name with letters beyond ASCII stays as it is, rather than coming out half raised.
  if (std::ranges::any_of(name, [](unsigned char byte) { return byte >= 0x80; })) return name;
  for (char& c : name) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return name;
}

const char* title_of_group(RowForm form) { return form == RowForm::together ? "TOGETHER" : "IN TURN"; }

/// What is said at the right of a row's first line.
std::string aside_of(const Workspace& work, const ScreenplayRow& row) {
  std::string aside;
  for (const char* flag : {"background", "again", "once"}) {
    if (edit::spells_true(row.text(flag))) aside.append(aside.empty() ? "" : ", ").append(flag);
  }
  if (!aside.empty() || row.form != RowForm::action || row.left_out) return aside;
  const Outline::Clip& clip = work.clip_at(row.clips.front());
  if (clip.end == clip.start || work.outline().tracks[row.clips.front().track].kind == "audio") return {};
  return clip.end == forever ? "forever" : number_text(to_seconds(clip.end - clip.start), 1) + " s";
}

/// Draws the tags of markup fainter than the words. `in_tag` carries over from line to line.
void draw_marked_up(Canvas& canvas, Rect cell, std::string_view line, float opacity, bool& in_tag) {
  while (!line.empty()) {
    std::size_t size = in_tag ? line.find(']') : line.find('[');
    while (!in_tag && size != std::string_view::npos && line.substr(size).starts_with("[["))
      size = line.find('[', size + 2);
    const bool switches = size != std::string_view::npos;
    const std::string_view part = line.substr(0, switches && in_tag ? size + 1 : size);
    const float width = canvas.width_of(part);
    canvas.text({cell.x, cell.y, width, cell.h}, part, (in_tag ? theme::faint : theme::text).faded(opacity));
    cell.x += width;
    line.remove_prefix(part.size());
    in_tag = in_tag != switches;
  }
}

/// Draws one row, and gives each of its parts a region that still drags the row and opens its menu.
class RowPainter {
 public:
  RowPainter(Screen& screen, Workspace& work, const RowLook& look)
      : screen_(screen), work_(work), look_(look), name_(region_of(look.step)) {
    const auto& carried = work.screenplay.carried;
    if (look.row != nullptr && look.row->left_out) opacity_ = 0.5F;
    if (carried && carried->step.holds(look.step)) opacity_ = 0.25F;
  }

  void draw(Rect area) {
    left_ = area.x + look_.indent();
    const Rect whole = area;
    draw_comment(area.cut_top(look_.comment_height()));
    if (look_.row != nullptr) draw_ground(area);
    draw_guides(whole);
    Rect gutter = area.cut_left(screenplay_gutter);
    area.cut_left(look_.indent() - screenplay_gutter);
    area.cut_right(right_margin);
    if (!look_.condition.empty()) {
      gutter.cut_top(small_line);
      write(Rect{area.x, area.y + 3, area.w, small_line}, look_.condition, theme::marker, Font::small);
      area.cut_top(small_line);
    }
    if (look_.row != nullptr) draw_gutter(gutter.cut_top(has_speaker(look_.form) ? action_height + 2 : action_height));
    switch (look_.form) {
      case RowForm::line:
      case RowForm::choice: draw_line(area); break;
      case RowForm::option: draw_option(area); break;
      case RowForm::action: draw_action(area); break;
      case RowForm::pause: draw_pause(area); break;
      case RowForm::sequence:
      case RowForm::together: draw_group(area); break;
    }
  }

 private:
  float write(Rect cell, std::string_view text, Rgba color, Font font = Font::body, Align align = Align::left) {
    return screen_.text(cell, text, color.faded(opacity_), font, align);
  }

  Region& part(const std::string& suffix, Rect rect) {
    Region& region = screen_.region(name_ + suffix, rect);
    region.menu = [&work = work_, step = look_.step](const Pointer& at) { open_step_menu(work, at.at, step); };
    region.drag = [&work = work_, step = look_.step, left = left_](const Pointer& from) {
      return drag_step(work, step, from.at.x - left);
    };
    return region;
  }

  [[nodiscard]] bool is_hovered() const {
    return !work_.screenplay.carried && (screen_.is_hot(name_) || screen_.hot().starts_with(name_ + ' '));
  }

  void draw_comment(Rect area) {
    area.cut_left(look_.indent());
    area.cut_top(10);
    for (const std::string& line : look_.comment)
      write(area.cut_top(small_line), line, theme::good.toward(theme::faint, 0.55F), Font::small);
  }

  void draw_ground(Rect area) {
    const Rect ground = area.inset(4, 0);
    const auto is_selected = [this](ClipRef clip) { return work_.selection.is(clip); };
    if (work_.screenplay.last_selected == look_.step ||
        (look_.row != nullptr && std::ranges::any_of(look_.row->clips, is_selected))) {
      screen_.fill(ground, theme::accent.faded(0.14F), theme::radius);
    } else if (is_hovered()) {
      screen_.fill(ground, theme::raised, theme::radius);
    }
    if (work_.screenplay.last_playing == look_.step)
      screen_.fill({area.x, area.y + 2, 3, area.h - 4}, theme::accent, 1);
    ground_ = &part("", area);
    ground_->click = [&work = work_, step = look_.step] { go_to_step(work, step); };
  }

  void draw_guides(Rect area) {
    area.cut_left(screenplay_gutter + 4);
    for (const Rgba color : look_.guides) screen_.fill(area.cut_left(level_indent).cut_left(2), color);
  }

  /// The step's time; under the pointer, a button that adds a step below.
  void draw_gutter(Rect cell) {
    const ScreenplayRow& row = *look_.row;
    const Rect button = Rect::around({cell.center().x + 2, cell.center().y}, 20, 20);
    const StepRef below = row.holds_steps() ? row.step.child(0) : row.step.next();
    const auto add = [&work = work_, below, button] { open_new_step_menu(work, {button.x, button.bottom()}, below); };
    if (is_hovered()) {
      icon_button(screen_, button, Icon::plus, {name_ + " add", "Add a step below", add});
    } else if (!row.clips.empty() && !row.left_out) {
      const double seconds = to_seconds(*row.start);
      const bool is_playing = work_.screenplay.last_playing == row.step;
      write({cell.x, cell.y, cell.w - 9, cell.h}, fixed_text(seconds, seconds < 99.95 ? 1 : 0),
            is_playing ? theme::accent : theme::faint, Font::small, Align::right);
    }
  }

  void draw_aside(Rect& cell) {
    const std::string aside = look_.row != nullptr ? aside_of(work_, *look_.row) : "";
    if (!aside.empty()) cell.cut_right(write(cell, aside, theme::faint, Font::small, Align::right) + theme::gap);
  }

  /// Takes an actor's name off the left of `cell`. A click on it offers the others.
  void draw_actor(Rect& cell, const std::string& shown, Rgba color, Font font) {
    const Rect label = Rect(cell).cut_left(std::min(screen_.width_of(shown, font), cell.w * 0.6F));
    if (look_.row != nullptr) {
      const Rect button = Rect::around(label.center(), label.w + 8, 18);
      if (screen_.is_hot(name_ + " actor")) screen_.fill(button, theme::border, theme::radius);
      Region& region = part(" actor", button);
      region.cursor = Cursor::hand;
      region.tip = "Give this step to another actor";
      region.click = [&work = work_, step = look_.step, button] {
        open_cast_menu(work, {button.x, button.bottom()}, step);
      };
    }
    cell.cut_left(write(label, shown, color, font) + 5);
  }

  void draw_words(Rect area, std::string_view hint) {
    if (look_.is_typed) {
      draw_typing(screen_, work_, area.inset(-typing_margin.x, -typing_margin.y));
      if (!work_.typing->input.text().empty() || work_.typing->input.is_composing()) return;
    } else {
      Region& region = part(" words", area);
      region.cursor = Cursor::text;
      region.click = [&screen = screen_, &work = work_, step = look_.step, area] {
        work.transport.pause();
        go_to_step(work, step);
        type_in_step(work, step);
        if (!work.typing || !screen.pointer()) return;
        TextInput& input = work.typing->input;
        input.wrap_in(screen, area.w);
        input.place_caret(input.offset_at(screen, area, *screen.pointer()), false);
      };
    }
    if (look_.words.empty()) write({area.x + 3, area.y, area.w, theme::line_height}, hint, theme::faint);
    bool in_tag = false;
    for (const std::string& line : look_.words) {
      const Rect cell = area.cut_top(theme::line_height);
      has_speaker(look_.form) ? draw_marked_up(screen_, cell, line, opacity_, in_tag)
                              : void(write(cell, line, theme::text));
    }
  }

  void draw_line(Rect area) {
    area = area.inset(0, row_padding);
    Rect head = area.cut_top(small_line);
    area.cut_top(typing_margin.y);
    if (look_.form == RowForm::choice && look_.row != nullptr) {
      const auto add = [&work = work_, place = look_.step.child(look_.row->children)] {
        begin_draft(work, place, ScreenplayView::Draft::Form::option);
      };
      const Rect button = head.cut_right(58).inset(0, -1);
      if (clickable(screen_, button, {name_ + " option", "Add an option", add}))
        screen_.fill(button, theme::warning.faded(0.15F), theme::radius);
      write(button, "+ option", theme::warning, Font::small, Align::center);
    }
    draw_aside(head);
    draw_actor(head, look_.actor.empty() ? "NARRATOR" : in_capitals(look_.actor), color_of_speaker(work_, look_.actor),
               Font::strong);
    if (look_.row == nullptr) {
      write(head, "Tab changes the speaker", theme::faint, Font::small, Align::right);
    } else if (const std::string mood = look_.row->text("mood"); !mood.empty()) {
      write(head, '(' + mood + ')', theme::faint, Font::small);
    }
    const char* hint = look_.form == RowForm::choice ? "Type the question…" : "Type a line…";
    draw_words(area, hint);
  }

  void draw_option(Rect area) {
    const Rect plate = area.inset(0, 2);
    const bool is_taken = look_.row != nullptr && !look_.row->left_out;
    // An option that is not laid out is still on offer, so only its steps are dimmed.
    if (opacity_ == 0.5F) opacity_ = 0.85F;
    screen_.fill(plate, theme::warning.faded((is_taken ? 0.16F : 0.07F) * opacity_), theme::radius);
    const ScreenPoint bullet{plate.x + 12, plate.y + 12};
    screen_.outline(Rect::around(bullet, 10, 10), theme::warning.faded(opacity_), 5);
    if (is_taken) screen_.dot(bullet, 2.5F, theme::warning.faded(opacity_));
    if (look_.row != nullptr) {
      Region& region = part(" answer", Rect::around(bullet, 22, 22));
      region.cursor = Cursor::hand;
      region.tip = "Lay out this answer";
      region.click = [&work = work_, step = look_.step] { go_to_step(work, step); };
    }
    Rect words = area.inset(0, row_padding);
    words.cut_left(word_margins(look_.form).first);
    words.cut_right(word_margins(look_.form).second);
    if (!look_.is_typed) {
      const float used = look_.words.empty() ? 0 : screen_.width_of(look_.words.back()) + theme::gap;
      Rect spare{words.x + used, words.bottom() - theme::line_height, words.w - used, theme::line_height};
      draw_aside(spare);
    }
    draw_words(words, look_.row == nullptr && look_.step.place.back() > 0 ? "Another option, or Enter to end"
                                                                          : "Type an option…");
  }

  void draw_action(Rect cell) {
    const ScreenplayRow& row = *look_.row;
    const std::string& kind = work_.outline().tracks[row.clips.front().track].kind;
    const Rgba color = theme::color_of_kind(kind).faded(opacity_);
    const ScreenPoint bullet{cell.cut_left(bullet_width).x + 5, cell.center().y};
    kind == "signal" ? screen_.diamond(bullet, 4.5F, color) : screen_.dot(bullet, 3, color);
    draw_aside(cell);
    if (!look_.actor.empty()) draw_actor(cell, look_.actor, theme::text, Font::body);
    const std::string action = action_text(row, work_.outline());
    write(cell, action, theme::dim);
    if (screen_.width_of(action) > cell.w) ground_->tip = summary_of_row(work_, row);
  }

  void draw_pause(Rect cell) {
    const ScreenPoint bullet{cell.cut_left(bullet_width).x + 5, std::round(cell.center().y)};
    for (const float x : {-3.0F, 1.0F}) screen_.fill({bullet.x + x, bullet.y - 4, 2, 8}, theme::dim.faded(opacity_));
    draw_aside(cell);
    cell.cut_left(write(cell, "Pause", theme::dim) + 2);
    if (look_.is_typed) {
      draw_typing(screen_, work_, cell.cut_left(84).inset(2, 1.5F));
      return;
    }
    const std::string delay = look_.row->text("delay");
    const std::string shown = delay.find_first_not_of("0123456789.") == std::string::npos ? delay + " s" : delay;
    const Rect box = cell.cut_left(screen_.width_of(shown) + 8).inset(0, 3);
    if (screen_.is_hot(name_ + " words")) screen_.fill(box, theme::border, theme::radius);
    write(box, shown, theme::text, Font::body, Align::center);
    Region& region = part(" words", box);
    region.cursor = Cursor::text;
    region.click = [&work = work_, step = look_.step] {
      select_step(work, step);
      type_in_step(work, step);
    };
  }

  void draw_group(Rect cell) {
    const Rgba color = look_.form == RowForm::together ? theme::accent.toward(theme::dim, 0.3F) : theme::dim;
    draw_aside(cell);
    cell.cut_left(write(cell, title_of_group(look_.form), color, Font::strong) + theme::gap);
    write(cell, look_.row->children == 0 ? "drag steps here, or add one" : look_.row->text("name"), theme::faint,
          Font::small);
  }

  Screen& screen_;
  Workspace& work_;
  const RowLook& look_;
  std::string name_;
  Region* ground_ = nullptr;  ///< The whole row's. A draft has none.
  float opacity_ = 1;
  float left_ = 0;
};

RowForm form_of_draft(ScreenplayView::Draft::Form form) {
  using enum ScreenplayView::Draft::Form;
  return form == option ? RowForm::option : form == question ? RowForm::choice : RowForm::line;
}

}  // namespace

float RowLook::indent() const { return screenplay_gutter + static_cast<float>(guides.size()) * level_indent; }

float RowLook::comment_height() const {
  return comment.empty() ? 0 : static_cast<float>(comment.size()) * small_line + 13;
}

std::vector<Rgba> guides_around(const edit::Screenplay& screenplay, const StepRef& place) {
  std::vector<Rgba> guides;
  for (StepRef outer = place.parent(); !outer.place.empty(); outer = outer.parent()) {
    const ScreenplayRow* row = screenplay.find(outer);
    if (row == nullptr || !row->holds_steps()) continue;
    const Rgba color = row->form == RowForm::option     ? theme::warning
                       : row->form == RowForm::together ? theme::accent
                                                        : theme::dim;
    guides.insert(guides.begin(), color.faded(row->left_out ? 0.16F : 0.36F));
  }
  return guides;
}

RowLook look_of_row(const Canvas& canvas, Workspace& work, const ScreenplayRow* row, float width) {
  const auto screenplay = screenplay_of(work);
  const ScreenplayView::Draft& draft = work.screenplay.draft;
  RowLook look{.row = row,
               .step = row != nullptr ? row->step : draft.place,
               .form = row != nullptr ? row->form : form_of_draft(draft.form),
               .actor = row != nullptr ? actors_text(*row) : draft.actor};
  look.guides = guides_around(*screenplay, look.step);
  look.is_typed = row == nullptr || (work.typing && work.typing->region == region_of(look.step) + " words");
  width = std::max(width - look.indent() - right_margin, 40.0F);
  if (row != nullptr) {
    look.condition = condition_text(*row);
    look.comment = canvas.wrap(screenplay->comment_above(*row), width, Font::small);
    look.comment.resize(std::min(look.comment.size(), most_comment_lines));
  }
  look.height = look.comment_height() + (look.condition.empty() ? 0 : small_line);
  if (!has_speaker(look.form) && look.form != RowForm::option) {
    look.height += action_height;
    return look;
  }
  width = std::max(width - word_margins(look.form).first - word_margins(look.form).second, 10.0F);
  if (look.is_typed) {
    work.typing->input.wrap_in(canvas, width);
    look.height += work.typing->input.height();
  } else {
    look.words = canvas.wrap(row->text(typed_key_of(*row)), width);
    look.height += static_cast<float>(std::max<std::size_t>(look.words.size(), 1)) * theme::line_height;
  }
  look.height += 2 * row_padding + (has_speaker(look.form) ? small_line + typing_margin.y : 0);
  return look;
}

void draw_screenplay_row(Screen& screen, Workspace& work, const RowLook& look, Rect area) {
  RowPainter(screen, work, look).draw(area);
}

std::string summary_of_row(const Workspace& work, const ScreenplayRow& row) {
  const std::string actors = actors_text(row);
  if (row.is_group()) return std::string(title_of_group(row.form)) + "  " + count_text(row.children, "step");
  if (row.form == RowForm::action) return actors + (actors.empty() ? "" : " ") + action_text(row, work.outline());
  if (row.form == RowForm::pause) return "Pause";
  return in_capitals(actors) + (actors.empty() ? "" : "  ") + row.text(typed_key_of(row));
}

}  // namespace cueline::window
