#pragma once

#include <string_view>

#include "cueline/yaml.hpp"

namespace cueline::test {

/// Reads several files from one text, which it borrows. The first is `scene.yaml`; a line `--- NAME` begins each other.
[[nodiscard]] FileReader bundle_reader(std::string_view text);

/// Loads such a text, with no disk.
Result<Timeline> load_bundle(std::string_view text, LoadOptions options = {});

}  // namespace cueline::test
