#pragma once

#include "cueline/track_kind.hpp"

namespace cueline::tracks {

[[nodiscard]] TrackKind scale_kind();

}  // namespace cueline::tracks
