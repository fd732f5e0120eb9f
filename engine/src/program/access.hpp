#pragma once

#include <memory>
#include <utility>

#include "cueline/lowering.hpp"
#include "cueline/player.hpp"
#include "program/program.hpp"

namespace cueline::detail {

/// The engine's way into its public types.
struct Access {
  [[nodiscard]] static Timeline timeline(std::shared_ptr<const Program> program) {
    return Timeline(std::move(program));
  }
  [[nodiscard]] static const Program& program(const Timeline& timeline) { return *timeline.program_; }
  /// Roughly how many players and copies it has.
  [[nodiscard]] static long holders(const Timeline& timeline) { return timeline.program_.use_count(); }
  [[nodiscard]] static Playback& playback(const Player& player) { return player.playback(); }
  [[nodiscard]] static Player player(std::unique_ptr<MovePlayback>&& move) { return Player(std::move(move)); }
  [[nodiscard]] static LoweringContext& context(const Lowering& lowering) { return lowering.context(); }
  [[nodiscard]] static LoweringContext& context(const Layer& layer) { return *layer.context_; }
  [[nodiscard]] static std::size_t index(const Layer& layer) { return layer.index_; }
  /// Null for a player that has been moved from, or has yet to need one.
  [[nodiscard]] static const Playback* playback_if_any(const Player& player) { return player.playback_.get(); }
};

}  // namespace cueline::detail
