#pragma once

#include "cueline/track_kind.hpp"

namespace cueline::tracks {

[[nodiscard]] TrackKind orientation_kind();

}  // namespace cueline::tracks
