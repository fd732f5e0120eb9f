#include "stage/paint/raster.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <numbers>
#include <thread>
#include <vector>

#include "stage/paint/cairo.hpp"

namespace cueline::stage {
namespace {

/// The number of rows that a thread takes at a time.
constexpr int band_height = 136;

/// Cairo can neither tint an image nor sharpen it, so the texels under `seen` are copied and changed first.
void fill_with_copy(cairo_t* cairo, const Patch& patch, const Bitmap& image, const Transform& seen) {
  constexpr int most_enlargement = 256;
  const Transform to_texels = Transform::scaling(image.width(), image.height());
  const PixelRect area = extent_of(to_texels * seen, {0, 0, image.width(), image.height()});
  const int across = patch.enlargement(image.width(), patch.place.stretch().x, most_enlargement);
  const int down = patch.enlargement(image.height(), patch.place.stretch().y, most_enlargement);
  Bitmap copy = cropped(image, area, across, down);
  tint(copy, patch.ink());
  set_source(cairo, copy, Transform::scaling(across, down) * Transform::translation(-area.x, -area.y) * to_texels,
             CAIRO_FILTER_BILINEAR);
  cairo_fill(cairo);
  // The context outlives the copy.
  cairo_set_source_rgb(cairo, 0, 0, 0);
}

Owned<cairo_t> cairo_within(const PixelRect& band, cairo_surface_t* canvas) {
  Owned<cairo_t> cairo(cairo_create(canvas), cairo_destroy);
  cairo_rectangle(cairo.get(), band.x, band.y, band.width, band.height);
  cairo_clip(cairo.get());
  cairo_set_tolerance(cairo.get(), 0.04);
  return cairo;
}

void draw_patch(const Patch& patch, const PixelRect& band, cairo_t* cairo) {
  if (extent_of(patch.place, band).empty() || !patch.place.inverse()) return;
  const cairo_matrix_t place = matrix_of(patch.place);
  cairo_set_matrix(cairo, &place);

  // Cairo's coordinates wrap at 8 million, so a square is cut to the part that is seen, and so is a disc that large.
  double left = 0, top = 0, right = 0, bottom = 0;  // NOLINT(readability-isolate-declaration)
  cairo_clip_extents(cairo, &left, &top, &right, &bottom);
  for (double* edge : {&left, &top, &right, &bottom}) *edge = std::clamp(*edge, 0.0, 1.0);
  const bool disc = patch.shape == Patch::Shape::disc;
  if (disc && std::max(patch.place.stretch().x, patch.place.stretch().y) < 4e6) {
    cairo_arc(cairo, 0.5, 0.5, 0.5, 0, 2 * std::numbers::pi);
  } else if (!disc || std::hypot(left - 0.5, top - 0.5) < 0.5) {
    cairo_rectangle(cairo, left, top, right - left, bottom - top);
  }

  static const Bitmap blank(2, 2, opaque_white);
  const Bitmap& image = patch.image ? *patch.image : blank;
  if (!patch.image && !patch.additive) {
    cairo_set_source_rgba(cairo, patch.tint.r, patch.tint.g, patch.tint.b, patch.tint.a);
  } else if (patch.ink() == opaque_white && !patch.nearest) {
    set_source(cairo, image, Transform::scaling(image.width(), image.height()), CAIRO_FILTER_BILINEAR);
  } else {
    fill_with_copy(cairo, patch, image, {right - left, 0, left, 0, bottom - top, top});
  }
  cairo_fill(cairo);
}

}  // namespace

void rasterise(std::span<const Patch> patches, Bitmap& canvas) {
  std::atomic<int> next_row = 0;
  const auto draw = [&] {
    const Owned<cairo_surface_t> surface = surface_on(canvas);
    for (int top = 0; (top = next_row.fetch_add(band_height)) < canvas.height();) {
      const PixelRect band{0, top, canvas.width(), std::min(band_height, canvas.height() - top)};
      Owned<cairo_t> cairo = cairo_within(band, surface.get());
      for (const Patch& patch : patches) {
        draw_patch(patch, band, cairo.get());
        // An error would stay with it.
        if (cairo_status(cairo.get()) != CAIRO_STATUS_SUCCESS) cairo = cairo_within(band, surface.get());
      }
    }
  };
  const auto threads = std::min<unsigned>(std::thread::hardware_concurrency(), canvas.height() / band_height + 1);
  std::vector<std::future<void>> others;
  for (unsigned thread = 1; thread < threads; ++thread) others.push_back(std::async(draw));
  draw();
  for (std::future<void>& other : others) other.get();
}

}  // namespace cueline::stage
