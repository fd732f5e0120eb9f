#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "window/model/screenplay_commands.hpp"
#include "window/model/screenplay_typing.hpp"
#include "window/panels/inspector_parts.hpp"
#include "window/panels/panels.hpp"
#include "window/panels/screenplay_drag.hpp"
#include "window/panels/screenplay_rows.hpp"

namespace cueline::window {
namespace {

constexpr float list_margin = 6;

/// The rows in one frame, with the draft among them. Each is measured when it is first asked for.
class RowList {
 public:
  RowList(Screen& screen, Workspace& work, Rect area)
      : screen_(screen), work_(work), view_(work.screenplay), screenplay_(screenplay_of(work)), area_(area) {
    if (const ScreenplayView::Draft* draft = open_draft(work)) {
      const auto is_above = [draft](const ScreenplayRow& row) { return row.step.place < draft->place.place; };
      draft_ = std::ranges::partition_point(screenplay_->rows(), is_above) - screenplay_->rows().begin();
    }
  }

  [[nodiscard]] std::size_t size() const { return screenplay_->rows().size() + (draft_ ? 1 : 0); }

  /// Scrolls to the draft, or to a step that has just been selected or reached.
  void follow() {
    const std::optional<StepRef> selected = selected_step(work_);
    const std::optional<StepRef> reached = playing_step(work_);
    const bool newly_selected = std::exchange(view_.last_selected, selected) != selected && selected;
    const bool newly_playing = std::exchange(view_.last_playing, reached) != reached && reached;
    settle();
    if (draft_) {
      reveal(*draft_, area_.h);
    } else if (newly_selected) {
      reveal(screenplay_->index_of(*selected).value(), area_.h);
    } else if (newly_playing && !work_.typing && !view_.carried) {
      // Some of what is to come stays in view.
      reveal(screenplay_->index_of(*reached).value(), area_.h * 0.7F);
    }
    if (view_.carried) {
      const float y = view_.carried->at.y;
      view_.pushed_up += (y - limited(y, area_.y + 16, area_.bottom() - 16)) / 4;
      view_.carried->gaps.clear();
    }
    settle();
  }

  void draw() {
    float y = area_.y - std::round(view_.pushed_up);
    std::size_t index = view_.first_row;
    for (; index < size() && y < area_.bottom(); ++index) {
      const RowLook& row = look(index);
      note_gaps_above(work_, index, {area_.x, y + (index == 0 ? row.comment_height() : 0)});
      draw_screenplay_row(screen_, work_, row, {area_.x, y, area_.w, row.height});
      y += row.height;
    }
    if (y <= area_.bottom() + 1) note_gaps_above(work_, index, {area_.x, y});

    const auto count = static_cast<double>(size());
    const double last = in_rows(position_with(size() - 1, area_.h));
    scrollbar(screen_, "screenplay scrollbar", Rect(area_).cut_right(10),
              {in_rows({view_.first_row, view_.pushed_up}), count - last, count}, [&view = view_](double to) {
                view.first_row = static_cast<std::size_t>(std::ceil(to));
                view.pushed_up = 0;
              });
  }

 private:
  using Position = std::pair<std::size_t, float>;  ///< As `first_row` and `pushed_up`.

  const RowLook& look(std::size_t index) {
    if (const auto known = looks_.find(index); known != looks_.end()) return known->second;
    const ScreenplayRow* row =
        index == draft_ ? nullptr : &screenplay_->rows()[draft_ && index > *draft_ ? index - 1 : index];
    return looks_[index] = look_of_row(screen_, work_, row, area_.w);
  }

  double in_rows(Position position) {
    return static_cast<double>(position.first) + position.second / look(position.first).height;
  }

  /// The scroll that puts the foot of a row `depth` below the top, or the top if there is too little above it.
  Position position_with(std::size_t index, float depth) {
    for (; look(index).height < depth && index > 0; --index) depth -= look(index).height;
    return {index, std::max(0.0F, look(index).height - depth)};
  }

  void scroll_to(Position position) { std::tie(view_.first_row, view_.pushed_up) = position; }

  void reveal(std::size_t index, float depth) {
    scroll_to(std::min(std::max({view_.first_row, view_.pushed_up}, position_with(index, depth)), Position{index, 0}));
  }

  /// Brings `pushed_up` within the first row, and the scroll within the list.
  void settle() {
    auto [first, up] = Position{std::min(view_.first_row, size() - 1), view_.pushed_up};
    while (up < 0 && first > 0) up += look(--first).height;
    while (first + 1 < size() && up >= look(first).height) up -= look(first++).height;
    scroll_to(std::min({first, std::max(up, 0.0F)}, position_with(size() - 1, area_.h)));
  }

  Screen& screen_;
  Workspace& work_;
  ScreenplayView& view_;
  std::shared_ptr<const edit::Screenplay> screenplay_;
  Rect area_;
  std::optional<std::size_t> draft_;
  std::map<std::size_t, RowLook> looks_;
};

void draw_screenplay_head(Screen& screen, Workspace& work, Rect area) {
  screen.fill(area.cut_bottom(1), theme::backdrop);
  area = area.inset(6, 4);
  const bool tall = work.screenplay.tall;
  icon_button(screen, area.cut_right(24), Icon::close, button_for(work, "Ctrl+E"));
  icon_button(
      screen, area.cut_right(24), Icon::tall,
      {"tall screenplay", "Reach down beside the lanes", [&work, tall] { work.screenplay.tall = !tall; }, tall});
  draw_section(screen, area.inset(6, 0), "SCREENPLAY");
}

/// Buttons that add a step after the selected one.
void draw_screenplay_foot(Screen& screen, Workspace& work, Rect area) {
  using enum ScreenplayView::Draft::Form;
  screen.fill(area.cut_top(1), theme::backdrop);
  area = area.inset(theme::gap, 7);
  draw_icon(screen, Icon::plus, area.cut_left(22).center() - ScreenPoint{2, 0}, theme::faint);
  const float width = std::floor((area.w + 4) / 5) - 4;
  const auto button = [&](const std::string& label, const std::string& tip, const auto& add) {
    const Action action = [&work, add] { add(work, place_for_new_step(work)); };
    text_button(screen, area.cut_left(width), label, {"add " + label, tip, action});
    area.cut_left(4);
  };
  button("Line", "Add a line  ·  Ctrl+Enter", [](Workspace& w, const StepRef& at) { begin_draft(w, at, line); });
  button("Walk", "Add a walk", add_walk);
  button("Choice", "Add a choice", [](Workspace& w, const StepRef& at) { begin_draft(w, at, question); });
  button("Pause", "Add a pause", add_pause);
  button("More", "Add another kind of step",
         [corner = area.corner()](Workspace& w, const StepRef& at) { open_new_step_menu(w, corner, at); });
}

}  // namespace

void draw_screenplay(Screen& screen, Workspace& work, Rect area) {
  screen.fill(area, theme::panel);
  const Canvas::Confined in_panel(screen, area);
  draw_screenplay_head(screen, work, area.cut_top(33));
  draw_screenplay_foot(screen, work, area.cut_bottom(40));

  const Canvas::Confined in_list(screen, area);
  Region& ground = screen.region("screenplay", area);
  ground.wheel = [&work](const Wheel& wheel) { work.screenplay.pushed_up -= wheel.turn.y * 48; };
  ground.click = [&work] { work.select({}); };
  ground.menu = [&work](const Pointer& at) { open_new_step_menu(work, at.at, screenplay_of(work)->end()); };
  RowList list(screen, work, area.inset(0, list_margin));
  if (list.size() == 0) {
    Rect column = area.inset(theme::padding, theme::padding);
    draw_note(screen, column,
              "The sequence has no steps yet. Each one that you add starts when the one before it ends.", theme::dim);
    return;
  }
  list.follow();
  list.draw();
  draw_carried_step(screen, work, area);
}

}  // namespace cueline::window
