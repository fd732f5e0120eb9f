#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edit/cutscene/cutscene.hpp"

namespace cueline::edit {

/// A file's sequence as a flat list, in the order written. What a group or a choice holds follows it.
class Screenplay {
 public:
  struct Row {
    /// An `action` is any clip but a line.
    enum class Form : std::uint8_t { line, choice, option, action, pause, sequence, together };

    StepRef step;
    YamlNode node;  ///< As written, so it may be an alias.
    Form form = Form::pause;
    std::size_t children = 0;
    std::size_t next = 0;        ///< The first row after all that this one holds.
    std::vector<ClipRef> clips;  ///< One for each actor and each round of a choice. The earliest that plays is first.
    std::optional<Time> start;   ///< Of its first clip, or of the first that it holds. A pause has none.
    bool left_out = false;

    [[nodiscard]] std::size_t depth() const { return step.place.size() - 1; }
    [[nodiscard]] bool is_spoken() const { return form == Form::line || form == Form::choice; }
    [[nodiscard]] bool is_group() const { return form == Form::sequence || form == Form::together; }
    [[nodiscard]] bool holds_steps() const { return is_group() || form == Form::option; }
    [[nodiscard]] EditTarget subject() const { return clips.empty() ? EditTarget(step) : EditTarget(clips.front()); }
    [[nodiscard]] std::optional<YamlNode> value(const std::string& key) const;
    /// Empty unless the key's value is a scalar.
    [[nodiscard]] std::string text(const std::string& key) const;
  };

  Screenplay() = default;
  /// Of the outermost file.
  explicit Screenplay(const Cutscene& scene) : Screenplay(scene, scene.path()) {}
  /// The rows of a nested file have the clips of every time that it is nested. Their `step` cannot be edited.
  Screenplay(const Cutscene& scene, const std::string& file);

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] std::optional<std::size_t> index_of(const StepRef& step) const { return index_at(step.place); }
  /// Null if there is no such step.
  [[nodiscard]] const Row* find(const StepRef& step) const;
  /// Whether the list that has `place` in it is a `together`.
  [[nodiscard]] bool is_in_together(const StepRef& place) const;
  /// The place after the last step of the sequence.
  [[nodiscard]] StepRef end() const { return {{outer_count_}}; }
  /// The comment lines right above a row, as one paragraph.
  [[nodiscard]] std::string comment_above(const Row& row) const;

 private:
  [[nodiscard]] std::optional<std::size_t> index_at(std::span<const std::size_t> place) const;
  /// Returns how many items the list has.
  std::size_t add_rows(YamlNode list, StepRef step, bool are_options);
  [[nodiscard]] bool is_own(const Outline::Track& track) const;
  void find_clips(const Outline& outline);
  void time_the_rest(const Outline& outline);

  std::optional<YamlDocument> document_;  ///< Keeps the rows' nodes alive.
  std::vector<Row> rows_;
  std::optional<std::string> nested_file_;
  std::vector<std::size_t> listed_;        ///< The rows of each list, side by side, with the outer list first.
  std::vector<std::size_t> first_listed_;  ///< By row: where its children are in `listed_`.
  std::size_t outer_count_ = 0;
};

/// Whether the step after a row does not wait for it to end.
[[nodiscard]] bool is_in_background(const Cutscene& scene, const Screenplay::Row& row);
/// The same for a step as it is written, and the kind of its track, if it is a clip.
[[nodiscard]] bool is_in_background(YamlNode step, std::string_view kind);

/// The time that some steps cover.
struct StepSpan {
  Time start = forever, end{};

  /// Adds the clips of a row and of all that it holds: of each, the first that plays. An endless one counts as instant.
  void add(const Cutscene& scene, const Screenplay& screenplay, std::size_t row);
  /// How much later a copy starts. That of an instant would else be hidden on top of it.
  [[nodiscard]] Time shift_of_copy() const;
};

/// Whether the outermost file has any step that is a clip. It costs no parse.
[[nodiscard]] bool has_steps(const Outline& outline);

}  // namespace cueline::edit
