#pragma once

#include <SDL_surface.h>

#include <string>

#include "stage/owned.hpp"
#include "stage/paint/bitmap.hpp"

namespace cueline::stage {

/// Frees a surface that SDL has just returned, and gives its pixels. If it is null, fails with SDL's reason.
Result<Bitmap> take_surface(SDL_Surface* surface);

/// The bytes of a PNG file.
Result<std::string> encode_png(Bitmap bitmap);

}  // namespace cueline::stage
