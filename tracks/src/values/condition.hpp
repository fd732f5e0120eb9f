#pragma once

#include "cueline/stage.hpp"

namespace cueline::tracks {

/// One entry of an animation's `when`: `Speed: "> 0"`, `Alert: 1` or `Lit: true`.
Result<SpriteAnimation::Condition> read_condition(const Node::Entry& entry);

}  // namespace cueline::tracks
