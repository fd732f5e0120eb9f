#pragma once

#include "cueline/track_kind.hpp"

namespace cueline::tracks {

[[nodiscard]] TrackKind animation_kind();

}  // namespace cueline::tracks
