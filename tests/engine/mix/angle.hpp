#pragma once

#include "support_scenes/examples.hpp"

namespace cueline::test {

/// Tests one plain number, whose base is 10. `keys` are more of its track's, each after a comma.
inline testing::AssertionResult angle_gives(const std::string& clips, std::initializer_list<Expected> values,
                                            const std::string& keys = {}) {
  return gives(one_track("rotation" + keys, clips, "rotation: 10"), "a.rotation", values);
}

}  // namespace cueline::test
