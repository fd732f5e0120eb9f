#pragma once

#include <cueline/track_kind.hpp>

/// A `light` track. Each clip gives a colour, an intensity or both; where clips overlap, they crossfade. It gives
/// every actor the properties `light_color` and `intensity`.
cueline::TrackKind light_track();
