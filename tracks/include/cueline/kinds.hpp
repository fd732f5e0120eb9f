#pragma once

namespace cueline {

class Registry;

/// The track kinds of the file format. To add your own, copy it: see `cueline/track_kind.hpp`.
[[nodiscard]] const Registry& builtin_kinds();

}  // namespace cueline
