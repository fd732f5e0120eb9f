#pragma once

#include <cstdint>
#include <vector>

#include "cueline/timeline.hpp"
#include "program/program.hpp"

// From one layout to the next. A change during a play must leave the past alone, and two things see to that. A step
// that has begun keeps the version of the variables that it saw. And the new layout is compared with the old: whatever
// has begun and would move, or has not begun and would start in the past, is pinned, and the scene is laid out again.
namespace cueline::detail {

/// Where a play stands.
struct Present {
  Time time{};
  std::vector<StepKey> begun_keys{};  ///< Of the cues that have fired at that very instant.
  bool at_wait = false;               ///< The playhead goes where its wait goes.
};

[[nodiscard]] inline bool has_inputs(const Program& program) { return program.layout && program.layout->has_inputs; }

/// For each cue of one layout, its place in another layout of the same cutscene, or `none`.
[[nodiscard]] std::vector<std::uint32_t> match_by_key(const Layout& from, const Layout& to);

/// Whether the inputs hold anything that a new play forgets.
[[nodiscard]] bool has_history(const Inputs& inputs);
/// The latest values of the variables, the preset answers, and this base.
[[nodiscard]] Inputs for_new_play(const Layout& layout, std::vector<GivenBase> base);
void give_value(Node::List& version, std::uint32_t variable, Node value);

Result<Timeline> with_variable(const Program& old, const Present& now, std::uint32_t variable, const Node& value);
Result<Timeline> with_answer(const Program& old, const Present& now, StepKey choice, std::uint32_t option);

/// For a reload: `timeline`, laid out with as much of a player's inputs as fits it.
[[nodiscard]] Timeline with_inputs_of(const Program& old, std::vector<GivenBase> base, bool is_new_play,
                                      Timeline timeline);

}  // namespace cueline::detail
