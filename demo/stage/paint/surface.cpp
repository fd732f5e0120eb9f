#include "stage/paint/surface.hpp"

#include <SDL.h>
#include <SDL_image.h>

#include <algorithm>

namespace cueline::stage {

Result<Bitmap> take_surface(SDL_Surface* surface) {
  Owned<SDL_Surface> owned(surface, SDL_FreeSurface);
  if (owned && owned->format->format != SDL_PIXELFORMAT_ARGB8888) {
    owned.reset(SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0));
  }
  if (!owned) return failure(SDL_GetError());
  if (owned->w <= 0 || owned->h <= 0) return failure("it has no pixels");
  Bitmap bitmap(owned->w, owned->h);
  for (int y = 0; y < bitmap.height(); ++y) {
    const Pixel* row =
        static_cast<const Pixel*>(owned->pixels) + static_cast<std::size_t>(y) * owned->pitch / sizeof(Pixel);
    std::copy_n(row, bitmap.width(), bitmap.row(y));
  }
  premultiply(bitmap);
  return bitmap;
}

Result<std::string> encode_png(Bitmap bitmap) {
  straighten(bitmap);
  const Owned<SDL_Surface> surface(
      SDL_CreateRGBSurfaceWithFormatFrom(bitmap.row(0), bitmap.width(), bitmap.height(), 32,
                                         bitmap.width() * static_cast<int>(sizeof(Pixel)), SDL_PIXELFORMAT_ARGB8888),
      SDL_FreeSurface);
  // SDL_image does not notice a failed write, so it writes to memory.
  std::string bytes;
  SDL_RWops sink{};
  sink.hidden.unknown.data1 = &bytes;
  sink.write = [](SDL_RWops* self, const void* data, std::size_t size, std::size_t count) {
    static_cast<std::string*>(self->hidden.unknown.data1)->append(static_cast<const char*>(data), size * count);
    return count;
  };
  if (!surface || IMG_SavePNG_RW(surface.get(), &sink, 0) != 0) return failure(SDL_GetError());
  return bytes;
}

}  // namespace cueline::stage
