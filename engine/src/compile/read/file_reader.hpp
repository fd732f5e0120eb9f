#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "compile/read/loader.hpp"
#include "describe/checker.hpp"

namespace cueline::detail {

/// Turns a file's unchecked document into the rest of its CheckedFile. What has a fault is reported and left out, so
/// that the rest can be searched for more. While it checks, every variable has its default.
class CheckedFileReader final : private VariableValues {
 public:
  CheckedFileReader(Loader& loader, CheckedFile& file, SourceReport report);

  /// False if nothing can be made of the file.
  bool read();

 private:
  /// Where a list of steps stands.
  struct Surroundings {
    std::vector<std::size_t> path;
    const char* bars_choices = nullptr;  ///< What it is inside of, if no choice may stand there.
  };

  [[nodiscard]] const Variables& declared() const override { return file_->variables; }
  [[nodiscard]] const Node& value(std::uint32_t variable) const override {
    return file_->variables.all[variable].value;
  }
  [[nodiscard]] bool reads_answers() const override { return in_sequence_; }

  // read_file.cpp
  void read_document(Node::List& steps);
  void note_what_plays(const Node::List& steps);
  void add_actors(const Node::Entry& entry);
  void name_actors(const std::string& name, Range actors, Place place);
  const Field* shape_of_kind(const Node& type, const std::vector<Field>& shapes);
  CheckedTrack read_track(Node& node);
  /// Adds the actors that an `actor` names to `actors`. Whether all are known.
  bool find_copies(const Node& actor, std::vector<Range>& actors);
  /// Checks a node, and keeps in `kept` what a layout needs to check it again.
  bool check(Node& node, const Shape& shape, const Mention& subject, NodeTemplate& kept);
  Condition read_condition(const Node& node, const Shape& shape);
  /// Refuses a variable under a key that says what the cutscene is made of.
  bool has_fixed(Node& map, std::string_view key);

  // read_variables.cpp
  void declare_variables(const Node::List& steps);
  void declare_variable(Node::Entry& entry);
  void declare_answers(const Node& step, std::size_t depth);
  void read_translations();

  // read_sequence.cpp
  std::vector<const SequenceStep*> read_steps(Node::List nodes, Surroundings around);
  void read_step(SequenceStep& step, const Surroundings& around);
  const Field* shape_of_step(Node& step);
  bool is_faulty_clip(Node& step);
  void read_group(SequenceStep& step, Surroundings around);
  bool has_fixed_track(Node& node, const TrackKind& kind);
  void read_clip_step(SequenceStep& step, const Field& shape, const Surroundings& around);
  void read_choice(SequenceStep& step, std::vector<Node::List> option_steps, const Surroundings& around);
  void name_step(SequenceStep& step);
  bool join_tracks(SequenceStep& step);
  std::uint32_t join_track(const SequenceStep& step, std::uint32_t actor);
  void take_actors_defaults();

  Loader* loader_;
  CheckedCutscene* cutscene_;
  CheckedFile* file_;
  SourceReport report_;
  const FormatShapes* shapes_;
  Checker checker_;
  bool in_sequence_ = false;
  double actor_count_ = 0, step_copies_ = 0;
  /// By kind, actor, and the keys that tell a kind's tracks apart.
  std::map<std::tuple<const TrackKind*, std::uint32_t, std::string>, std::uint32_t> step_tracks_;
};

/// Whether a description is a map in a version of the format that this program reads. If not, that is reported.
[[nodiscard]] bool is_readable(Node& document, const SourceReport& report);
/// Takes one of the format's own keys out of a map that has not been checked.
[[nodiscard]] std::optional<Node> take_word(Node& map, std::string_view key);
/// Lifts a list out of a map, so that the map can be checked without it.
[[nodiscard]] Node::List lift_list(Node& map, std::string_view key);

}  // namespace cueline::detail
