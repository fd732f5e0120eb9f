#include "stage/paint/bitmap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "stage/paint/pixel_math.hpp"

namespace cueline::stage {
namespace {

/// The means of `count` pixels in `shares` equal parts, which may begin and end within a pixel.
void average_line(const Pixel* from, int count, Pixel* to, int shares, std::ptrdiff_t from_step, std::ptrdiff_t to_step) {
  // Positions count in units of 1 / shares of a source pixel.
  int position = 0;
  for (int share = 0; share < shares; ++share) {
    std::array<int, 4> sums{};
    for (const int end = position + count; position < end;) {
      const int source = position / shares;
      const int weight = std::min(end, (source + 1) * shares) - position;
      const Pixel pixel = from[source * from_step];
      for (unsigned channel = 0; channel < 4; ++channel) sums[channel] += weight * static_cast<int>(byte_of(pixel, channel));
      position += weight;
    }
    Pixel mean = 0;
    for (unsigned channel = 0; channel < 4; ++channel) {
      mean |= static_cast<Pixel>((sums[channel] + count / 2) / count) << (8 * channel);
    }
    to[share * to_step] = mean;
  }
}

Pixel straightened(Pixel pixel) {
  const Pixel alpha = std::max({byte_of(pixel, 0), byte_of(pixel, 1), byte_of(pixel, 2), byte_of(pixel, 3)});
  if (alpha == 0) return 0;
  if (alpha == 255) return pixel | 0xFF000000U;
  Pixel straight = alpha << 24U;
  for (unsigned channel = 0; channel < 3; ++channel) {
    straight |= ((byte_of(pixel, channel) * 255 + alpha / 2) / alpha) << (8 * channel);
  }
  return straight;
}

}  // namespace

Result<void> check_bitmap_size(std::string_view subject, double width, double height) {
  if (width <= max_bitmap_side && height <= max_bitmap_side && width * height <= max_bitmap_pixels) {
    if (width >= 1 && height >= 1) return {};
    return failure(fmt::format("{} is less than one pixel wide or high", subject));
  }
  return failure(fmt::format("{} is {:.10g} by {:.10g} pixels, and the most is {} a side and {} in all", subject, width,
                             height, max_bitmap_side, max_bitmap_pixels));
}

bool is_opaque(const Bitmap& bitmap) {
  Pixel in_all = opaque_white;
  for (const Pixel pixel : bitmap.pixels()) in_all &= pixel;
  return byte_of(in_all, 3) == 255;
}

void premultiply(Bitmap& bitmap) {
  for (Pixel& pixel : bitmap.pixels()) pixel = faded(pixel | 0xFF000000U, byte_of(pixel, 3));
}

void straighten(Bitmap& bitmap) {
  for (Pixel& pixel : bitmap.pixels()) pixel = straightened(pixel);
}

Bitmap cropped(const Bitmap& bitmap, const PixelRect& area) {
  Bitmap part(area.width, area.height);
  for (int y = 0; y < area.height; ++y) {
    const Pixel* from = bitmap.row(std::clamp(area.y + y, 0, bitmap.height() - 1));
    Pixel* to = part.row(y);
    for (int x = 0; x < area.width; ++x) to[x] = from[std::clamp(area.x + x, 0, bitmap.width() - 1)];
  }
  return part;
}

Bitmap shrunk(const Bitmap& bitmap, int width, int height) {
  Bitmap narrow(width, bitmap.height());
  for (int y = 0; y < bitmap.height(); ++y) average_line(bitmap.row(y), bitmap.width(), narrow.row(y), width, 1, 1);
  Bitmap small(width, height);
  for (int x = 0; x < width; ++x) average_line(narrow.row(0) + x, narrow.height(), small.row(0) + x, height, width, width);
  return small;
}

Bitmap enlarged(const Bitmap& bitmap, int factor) {
  Bitmap large(bitmap.width() * factor, bitmap.height() * factor);
  for (int y = 0; y < large.height(); ++y) {
    const Pixel* from = bitmap.row(y / factor);
    Pixel* to = large.row(y);
    for (int x = 0; x < bitmap.width(); ++x) to = std::fill_n(to, factor, from[x]);
  }
  return large;
}

}  // namespace cueline::stage
