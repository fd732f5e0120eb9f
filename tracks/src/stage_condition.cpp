#include "cueline/stage.hpp"

namespace cueline {

bool SpriteAnimation::Condition::holds(float actual) const {
  switch (test) {
    case Test::equal: return actual == value;
    case Test::not_equal: return actual != value;
    case Test::less: return actual < value;
    case Test::at_most: return actual <= value;
    case Test::greater: return actual > value;
    case Test::at_least: return actual >= value;
  }
  return false;
}

}  // namespace cueline
