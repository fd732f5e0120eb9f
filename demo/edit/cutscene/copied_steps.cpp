#include "edit/cutscene/copied_steps.hpp"

#include <algorithm>
#include <set>

#include "edit/text/items.hpp"

namespace cueline::edit {
namespace {

/// Adds the selected ones of so many sibling rows, with the pauses between them, and says whether that is all of them.
/// A group comes whole if all its steps do.
bool copy_rows(const Screenplay& screenplay, std::size_t first, std::size_t count,
               const std::set<std::vector<std::size_t>>& selected, std::vector<std::size_t>& copied) {
  bool all = true;
  std::optional<std::vector<std::size_t>> pauses;  // Since a selected step.
  for (std::size_t index = first; count-- > 0; index = screenplay.rows()[index].next) {
    const Screenplay::Row& row = screenplay.rows()[index];
    if (row.form == Screenplay::Row::Form::pause) {
      if (pauses) pauses->push_back(index);
      continue;
    }
    std::vector<std::size_t> inner;
    const bool is_whole = selected.contains(row.step.place) ||
                          (copy_rows(screenplay, index + 1, row.children, selected, inner) && row.is_group());
    if (is_whole && (!row.is_group() || inner.size() > 1)) inner = {index};
    if (is_whole && pauses) copied.insert(copied.end(), pauses->begin(), pauses->end());
    copied.insert(copied.end(), inner.begin(), inner.end());
    pauses = is_whole ? std::optional(std::vector<std::size_t>()) : std::nullopt;
    all = all && is_whole;
  }
  return all;
}

}  // namespace

CopiedSteps::CopiedSteps(const Cutscene& scene, std::span<const ClipRef> clips) : screenplay_(scene.screenplay()) {
  std::set<std::vector<std::size_t>> selected;
  for (const ClipRef clip : clips) {
    const Outline::Track& track = scene.track(clip.track);
    if (track.in_sequence && !track.parent) selected.insert(scene.clip(clip).step);
  }
  if (!selected.empty()) copy_rows(*screenplay_, 0, screenplay_->end().place.front(), selected, rows_);
}

Node::List CopiedSteps::steps() const {
  Node::List steps;
  for (const std::size_t row : rows_) steps.push_back(plain_data_of(screenplay_->rows()[row].node));
  return steps;
}

std::optional<StepRef> CopiedSteps::place_after() const {
  if (rows_.empty()) return std::nullopt;
  StepRef last = screenplay_->rows()[rows_.back()].step;
  while (last.place.size() > 1 && !fit_beside(last)) last = last.parent();
  return last.next();
}

/// Whether the list that has `step` in it can take the copies. A `together` would start those of its inner sequences
/// at once.
bool CopiedSteps::fit_beside(const StepRef& step) const {
  const StepRef owner = step.parent();
  const bool at_once = screenplay_->is_in_together(step);
  return screenplay_->find(owner)->holds_steps() && std::ranges::all_of(rows_, [&](std::size_t row) {
           const StepRef& copied = screenplay_->rows()[row].step;
           return at_once ? copied.parent() == owner : owner.holds(copied);
         });
}

}  // namespace cueline::edit
