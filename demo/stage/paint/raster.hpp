#pragma once

#include <span>

#include "stage/paint/bitmap.hpp"
#include "stage/paint/patch.hpp"

namespace cueline::stage {

/// Draws patches over what `canvas` holds, in order, on every processor core. Their number does not change the result.
void rasterise(std::span<const Patch> patches, Bitmap& canvas);

}  // namespace cueline::stage
