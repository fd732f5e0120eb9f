#include "edit/cutscene/screenplay.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

namespace cueline::edit {
namespace {

using RowForm = Screenplay::Row::Form;

/// The list that a step or an option holds, if any, and the form that it gives a step.
std::optional<std::pair<YamlNode, RowForm>> list_held_by(YamlNode step) {
  constexpr std::array<std::pair<std::string_view, RowForm>, 3> forms{
      {{"options", RowForm::choice}, {"together", RowForm::together}, {"sequence", RowForm::sequence}}};
  for (const YamlNode::Entry& entry : step.resolved().entries()) {
    const YamlNode value = entry.value.resolved();
    if (value.kind() != YamlNode::Kind::list && !is_null(value)) continue;
    for (const auto& [key, form] : forms) {
      if (same_word(entry.key.text(), key)) return std::pair(value, form);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<YamlNode> Screenplay::Row::value(const std::string& key) const { return find_value(node, Path() / key); }

std::string Screenplay::Row::text(const std::string& key) const {
  const std::optional<YamlNode> found = value(key);
  std::string words(found ? found->text() : "");
  if (found && found->style() == YamlNode::Style::block) words.erase(words.find_last_not_of('\n') + 1);
  return words;
}

Screenplay::Screenplay(const Cutscene& scene, const std::string& file) : document_(scene.source(file).document()) {
  if (file != scene.path()) nested_file_ = file;
  if (const std::optional<YamlNode> steps = find_value(document_->root(), Path() / "sequence"))
    outer_count_ = add_rows(*steps, {}, false);
  find_clips(scene.outline());
  time_the_rest(scene.outline());
}

std::size_t Screenplay::add_rows(YamlNode list, StepRef step, bool are_options) {
  const std::vector<YamlNode> nodes = list.children();
  const std::size_t first = listed_.size();
  listed_.resize(first + nodes.size());
  if (rows_.empty()) rows_.reserve(nodes.size());
  step.place.push_back(0);
  for (const YamlNode node : nodes) {
    const std::size_t index = rows_.size();
    const auto inner = list_held_by(node);
    const RowForm form = inner ? inner->second : RowForm::pause;
    listed_[first + step.place.back()] = index;
    rows_.push_back({.step = step, .node = node, .form = are_options ? RowForm::option : form});
    first_listed_.push_back(listed_.size());
    const std::size_t children = inner ? add_rows(inner->first, step, form == RowForm::choice) : 0;
    rows_[index].children = children;
    rows_[index].next = rows_.size();
    ++step.place.back();
  }
  return nodes.size();
}

bool Screenplay::is_own(const Outline::Track& track) const {
  return track.in_sequence && (track.parent ? track.file == nested_file_ : !nested_file_);
}

void Screenplay::find_clips(const Outline& outline) {
  for (std::size_t track = 0; track < outline.tracks.size(); ++track) {
    const Outline::Track& owner = outline.tracks[track];
    if (!is_own(owner)) continue;
    for (std::size_t clip = 0; clip < owner.clips.size(); ++clip) {
      const Outline::Clip& use = owner.clips[clip];
      const std::optional<std::size_t> index = index_at(use.step);
      if (!index) continue;
      Row& row = rows_[*index];
      if (row.form != RowForm::choice) row.form = owner.kind == "dialogue" ? RowForm::line : RowForm::action;
      row.clips.push_back({track, clip});
      if (row.start && std::pair(use.left_out, use.start) >= std::pair(row.left_out, *row.start)) continue;
      std::swap(row.clips.front(), row.clips.back());
      row.start = use.start;
      row.left_out = use.left_out;
    }
  }
}

/// Groups and options take their times from what they hold, and an option plays if any round of its choice takes it.
void Screenplay::time_the_rest(const Outline& outline) {
  for (std::size_t index = rows_.size(); index-- > 0;) {
    Row& row = rows_[index];
    if (!row.holds_steps()) continue;
    for (std::size_t inner = index + 1; inner < row.next; inner = rows_[inner].next) {
      const Row& held = rows_[inner];
      if (!held.start || (row.start && std::pair(held.left_out, *held.start) >= std::pair(row.left_out, *row.start)))
        continue;
      row.start = held.start;
      row.left_out = held.left_out;
    }
    if (row.form == RowForm::option) row.left_out = true;
  }
  for (const Outline::Choice& choice : outline.choices) {
    if (!is_own(outline.tracks[choice.track])) continue;
    const StepRef taken = StepRef{outline.tracks[choice.track].clips[choice.clip].step}.child(choice.taken);
    if (const std::optional<std::size_t> index = index_of(taken)) rows_[*index].left_out = false;
  }
  for (Row& row : rows_) {
    const Row* parent = row.start || row.form == RowForm::option ? nullptr : find(row.step.parent());
    if (parent != nullptr) row.left_out = parent->left_out;
  }
}

std::optional<std::size_t> Screenplay::index_at(std::span<const std::size_t> place) const {
  std::optional<std::size_t> row;
  for (const std::size_t index : place) {
    if (index >= (row ? rows_[*row].children : outer_count_)) return std::nullopt;
    row = listed_[(row ? first_listed_[*row] : 0) + index];
  }
  return row;
}

const Screenplay::Row* Screenplay::find(const StepRef& step) const {
  const std::optional<std::size_t> index = index_of(step);
  return index ? &rows_[*index] : nullptr;
}

bool Screenplay::is_in_together(const StepRef& place) const {
  const Row* parent = find(place.parent());
  return parent != nullptr && parent->form == RowForm::together;
}

std::string Screenplay::comment_above(const Row& row) const {
  std::string_view text = document_->text().substr(0, row.node.begin());
  const std::string_view lead = text.substr(text.rfind('\n') + 1);
  if (lead.find_first_not_of(" -") != std::string_view::npos) return {};
  const std::size_t column = std::min(lead.find('-'), lead.size());
  text.remove_suffix(lead.size());
  std::string comment;
  while (text.ends_with('\n')) {
    text.remove_suffix(1);
    std::string_view line = text.substr(text.rfind('\n') + 1);
    text.remove_suffix(line.size());
    // One that is indented further may be a line of the step before, in a block of text.
    const std::size_t sign = line.find_first_not_of(' ');
    if (sign > column || line[sign] != '#') break;
    line.remove_prefix(std::min(line.find_first_not_of("# "), line.size()));
    comment.insert(0, std::string(line) + (comment.empty() ? "" : " "));
  }
  return comment;
}

bool is_in_background(YamlNode step, std::string_view kind) {
  const std::vector<YamlNode::Entry> keys = step.resolved().entries();
  if (const std::optional<YamlNode> written = value_among(keys, "background"))
    return spells_true(written->resolved().text());
  return kind == "audio" && !value_among(keys, "duration");
}

bool is_in_background(const Cutscene& scene, const Screenplay::Row& row) {
  return is_in_background(row.node, row.clips.empty() ? std::string_view() : scene.track(row.clips.front().track).kind);
}

void StepSpan::add(const Cutscene& scene, const Screenplay& screenplay, std::size_t row) {
  for (std::size_t index = row; index < screenplay.rows()[row].next; ++index) {
    const Screenplay::Row& inner = screenplay.rows()[index];
    if (inner.clips.empty() || (inner.left_out && index != row)) continue;
    const Outline::Clip& clip = scene.clip(inner.clips.front());
    start = std::min(start, clip.start);
    end = std::max(end, last_edge_of(clip));
  }
}

Time StepSpan::shift_of_copy() const { return end > start ? end - start : Time(std::chrono::milliseconds(500)); }

bool has_steps(const Outline& outline) {
  return std::ranges::any_of(outline.tracks,
                             [](const Outline::Track& track) { return track.in_sequence && !track.parent; });
}

}  // namespace cueline::edit
