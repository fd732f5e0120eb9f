#pragma once

#include "cueline/track_kind.hpp"

namespace cueline::tracks {

[[nodiscard]] TrackKind rotation_kind();

}  // namespace cueline::tracks
