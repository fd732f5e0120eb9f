#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "compile/build.hpp"

namespace cueline::detail {

/// A layer while its kind is still giving it values.
struct LayerDraft {
  struct Part {
    Operand from{}, to{};
    std::uint32_t source = ClipValues::absent;
    std::optional<Operand> start_value, last_value;  ///< Once they have been asked for.
  };
  struct Watch {
    std::vector<ChannelId> channels;
    std::shared_ptr<const Observer> observer;
    std::vector<Operand> operands;
    std::optional<Animation> animation{};
  };

  LayerDef definition;
  std::vector<Part> parts;  ///< One for each clip of the track.
  std::vector<Watch> watches;
};

/// What is behind a Lowering.
struct LoweringContext {
  LoweringContext(Build& owner, const Subject& about);

  [[nodiscard]] Composition& composition() const { return *subject.instance->composition; }
  [[nodiscard]] bool muted() const { return subject.track != none && build->program.tracks[subject.track].muted; }

  Build* build;
  Subject subject;
  std::vector<ClipView> clips;
  std::vector<LayerDraft> layers;
};

/// Adds a track's layers to the Program, each cut into segments.
void add_layers(LoweringContext& context);

}  // namespace cueline::detail
