#pragma once

#include "cueline/track_kind.hpp"

namespace cueline::tracks {

[[nodiscard]] TrackKind audio_kind();

}  // namespace cueline::tracks
