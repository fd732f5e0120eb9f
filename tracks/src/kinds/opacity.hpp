#pragma once

#include "cueline/track_kind.hpp"

namespace cueline::tracks {

[[nodiscard]] TrackKind opacity_kind();

}  // namespace cueline::tracks
