#pragma once

#include "cueline/track_kind.hpp"

namespace cueline::tracks {

[[nodiscard]] TrackKind timeline_kind();

}  // namespace cueline::tracks
