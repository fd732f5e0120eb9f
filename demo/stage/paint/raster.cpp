#include "stage/paint/raster.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <thread>
#include <vector>

#include "stage/paint/coverage.hpp"
#include "stage/paint/pixel_math.hpp"

namespace cueline::stage {
namespace {

/// Rows that one thread takes through all the patches, while they stay in its cache.
constexpr int band_height = 16;

/// Walks one direction of an image along a row of pixels, in texels with 32 bits of fraction.
class TexelWalk {
 public:
  /// `start`, `step` and `pixel`, the reach of one pixel, are shares of the image's `size`.
  TexelWalk(int size, double start, double step, double pixel, bool nearest)
      : position_(to_fixed(start * size - 0.5)),
        step_(to_fixed(step * size)),
        last_(size - 1),
        sharpness_(std::lround(256 * (nearest ? std::clamp(1 / (pixel * size), 1.0, 4096.0) : 1))) {}

  struct Pair {
    std::int64_t first, second;
    std::uint64_t weight;  ///< Of the second, in 0..256.
  };

  [[nodiscard]] bool still() const { return step_ == 0; }

  /// The two texels around the next pixel. Past an edge the last texel repeats, so nothing bleeds in.
  Pair next() {
    const std::int64_t inside = std::clamp<std::int64_t>(position_, 0, last_ << 32U);
    position_ += step_;
    const std::int64_t first = inside >> 32U;
    const std::int64_t past_border = ((inside >> 16U) & 0xFFFF) - 0x8000;
    const std::int64_t weight = std::clamp<std::int64_t>(((past_border * sharpness_ + 0x8000) >> 16U) + 128, 0, 256);
    return {first, std::min(first + 1, last_), static_cast<std::uint64_t>(weight)};
  }

 private:
  static std::int64_t to_fixed(double texels) { return std::llround(std::clamp(texels, -0x1p15, 0x1p15) * 0x1p32); }

  std::int64_t position_, step_, last_, sharpness_;
};

constexpr std::uint64_t spread_bytes = 0x00FF00FF00FF00FF;

/// Gives each channel 16 bits, so that one multiplication weighs all four.
std::uint64_t spread(Pixel pixel) { return (pixel | (std::uint64_t{pixel} << 24U)) & spread_bytes; }

std::uint64_t weigh(std::uint64_t first, std::uint64_t second, std::uint64_t weight) {
  return (((first << 8U) + (second - first) * weight + 0x0080008000800080) >> 8U) & spread_bytes;
}

inline Pixel bilinear(const Pixel* upper, const Pixel* lower, const TexelWalk::Pair& across, std::uint64_t down) {
  const Pixel a = upper[across.first];
  const Pixel b = upper[across.second];
  const Pixel c = lower[across.first];
  const Pixel d = lower[across.second];
  if (((a ^ b) | (a ^ c) | (a ^ d)) == 0) return a;
  const std::uint64_t mean =
      weigh(weigh(spread(a), spread(b), across.weight), weigh(spread(c), spread(d), across.weight), down);
  return static_cast<Pixel>(mean | (mean >> 24U));
}

/// A patch that is ready to be drawn row by row.
struct Stroke {
  const Patch* patch;
  Coverage coverage;
  PixelRect extent;
  Pixel ink;

  void sample(int x, int y, std::span<Pixel> colors) const {
    const Bitmap& image = *patch->image;
    const Transform& unit = coverage.to_unit();
    TexelWalk across(image.width(), unit.xx * x + unit.xy * y + unit.dx, unit.xx, coverage.pixel_u(), patch->nearest);
    TexelWalk down(image.height(), unit.yx * x + unit.yy * y + unit.dy, unit.yx, coverage.pixel_v(), patch->nearest);
    if (down.still()) {
      const TexelWalk::Pair rows = down.next();
      const Pixel* upper = image.row(static_cast<int>(rows.first));
      const Pixel* lower = image.row(static_cast<int>(rows.second));
      for (Pixel& color : colors) color = bilinear(upper, lower, across.next(), rows.weight);
      return;
    }
    for (Pixel& color : colors) {
      const TexelWalk::Pair rows = down.next();
      color = bilinear(image.row(static_cast<int>(rows.first)), image.row(static_cast<int>(rows.second)), across.next(),
                       rows.weight);
    }
  }

  void shade(int x, int y, std::span<Pixel> colors) const {
    const Pixel tint = ink;
    if (!patch->image) {
      std::ranges::fill(colors, tint);
      return;
    }
    sample(x, y, colors);
    if (tint == opaque_white) return;
    for (Pixel& color : colors) color = tinted(color, tint);
  }

  void draw_row(int y, Pixel* row, std::span<Pixel> scratch) const {
    const Run touched = coverage.touched(y, {extent.x, extent.x + extent.width});
    if (touched.begin >= touched.end) return;
    const std::span<Pixel> colors = scratch.subspan(touched.begin, touched.end - touched.begin);
    shade(touched.begin, y, colors);

    const Run filled = coverage.filled(y, touched);
    for (const Run edge : {Run{touched.begin, filled.begin}, Run{filled.end, touched.end}}) {
      for (int x = edge.begin; x < edge.end; ++x) scratch[x] = faded(scratch[x], to_byte(coverage.at(x, y)));
    }
    lay_over(colors, row + touched.begin);
  }

  /// Most of a picture is either clear or opaque, and needs no arithmetic.
  static void lay_over(std::span<const Pixel> colors, Pixel* row) {
    constexpr std::size_t group = 32;
    for (std::size_t start = 0; start < colors.size(); start += group) {
      const std::size_t count = std::min(group, colors.size() - start);
      const Pixel* top = colors.data() + start;
      Pixel* beneath = row + start;
      Pixel in_any = 0;
      Pixel in_all = opaque_white;
      for (std::size_t x = 0; x < count; ++x) {
        in_any |= top[x];
        in_all &= top[x];
      }
      if (byte_of(in_all, 3) == 255) {
        std::copy_n(top, count, beneath);
      } else if (in_any != 0) {
        for (std::size_t x = 0; x < count; ++x) beneath[x] = over(top[x], beneath[x]);
      }
    }
  }
};

void draw_bands(std::span<const Stroke> strokes, Bitmap& canvas, std::atomic<int>& next_row) {
  std::vector<Pixel> scratch(canvas.width());
  for (int top = next_row.fetch_add(band_height); top < canvas.height(); top = next_row.fetch_add(band_height)) {
    for (const Stroke& stroke : strokes) {
      const int bottom = std::min(top + band_height, stroke.extent.y + stroke.extent.height);
      for (int y = std::max(top, stroke.extent.y); y < bottom; ++y) stroke.draw_row(y, canvas.row(y), scratch);
    }
  }
}

}  // namespace

void rasterise(std::span<const Patch> patches, Bitmap& canvas) {
  std::vector<Stroke> strokes;
  std::int64_t work = 0;
  for (const Patch& patch : patches) {
    const std::optional<Coverage> coverage = Coverage::of(patch);
    const PixelRect extent = extent_of(patch.place, {0, 0, canvas.width(), canvas.height()});
    if (!coverage || extent.width <= 0 || extent.height <= 0) continue;
    strokes.push_back({&patch, *coverage, extent, ink_of(patch)});
    work += std::int64_t{extent.width} * extent.height;
  }

  constexpr std::int64_t pixels_worth_a_thread = 300'000;
  const auto threads = std::min<std::int64_t>(std::thread::hardware_concurrency(), work / pixels_worth_a_thread);
  std::atomic<int> next_row = 0;
  const auto draw = [&] { draw_bands(strokes, canvas, next_row); };
  std::vector<std::future<void>> others;
  for (std::int64_t thread = 1; thread < threads; ++thread) others.push_back(std::async(draw));
  draw();
  for (std::future<void>& other : others) other.get();
}

}  // namespace cueline::stage
