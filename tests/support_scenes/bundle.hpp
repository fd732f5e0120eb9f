#pragma once

#include <string_view>

#include "cueline/yaml.hpp"

namespace cueline::test {

/// Loads several files from one text, with no disk. The first is `scene.yaml`; a line `--- NAME` begins each other.
Result<Timeline> load_bundle(std::string_view text, LoadOptions options = {});

}  // namespace cueline::test
