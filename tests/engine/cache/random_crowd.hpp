#pragma once

#include <cstddef>
#include <string>

#include "support_scenes/dice.hpp"

namespace cueline::test {

/// A cutscene of actors `a_1` and so on, with enough tracks of each kind to fill batches. Most clips are as a cache
/// likes them, and now and then one is something that it must leave to the mixer.
[[nodiscard]] std::string random_crowd(Dice& dice, std::size_t actors);

}  // namespace cueline::test
