#include "stage/paint/images.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>
#include <utility>

#include "stage/asset_file.hpp"
#include "stage/paint/bitmap_file.hpp"
#include "stage/problems.hpp"

namespace cueline::stage {
namespace {

/// Shortens a length, in steps of √2, until bilinear sampling over `pixels` would miss none of its texels.
int shortened_for(int texels, float pixels) {
  double length = texels;
  while (length > 1 && length > 1.41 * pixels) length /= std::numbers::sqrt2;
  return static_cast<int>(std::lround(length));
}

/// Powers of two, so that a zoom draws an SVG again only a few times.
int density_for(const Svg& svg, double magnification) {
  constexpr double unnoticed_blur = 1.1;
  constexpr double most_pixels = 1 << 24;
  constexpr double longest_side = 8192;
  const double most =
      std::min(std::sqrt(most_pixels / (svg.width * svg.height)), longest_side / std::max(svg.width, svg.height));
  int density = 1;
  while (density * unnoticed_blur < magnification && density * 2 <= most) density *= 2;
  return density;
}

}  // namespace

Result<Images::File> Images::load(const std::string& path) {
  Result<std::string> bytes = read_asset(path);
  if (!bytes) return bytes.error();
  const auto old = before_refresh_.extract(path);
  if (old && old.mapped() && old.mapped()->bytes == *bytes) return std::move(*old.mapped());

  File file{.bytes = std::move(*bytes)};
  std::optional<Result<Bitmap>> texels = decode_bitmap(file.bytes);
  if (!texels) {
    const Result<std::shared_ptr<const Svg>> svg = Svg::parse(file.bytes, path);
    if (!svg) return svg.error();
    file.svg = *svg;
    texels = file.svg->draw(1);
  }
  if (!*texels) return texels->error();
  file.whole = std::make_shared<const Bitmap>(std::move(**texels));
  file.size = {static_cast<float>(file.svg ? file.svg->width : file.whole->width()),
               static_cast<float>(file.svg ? file.svg->height : file.whole->height())};
  return file;
}

Result<Images::File>& Images::file_at(const std::string& path) {
  if (const auto known = files_.find(path); known != files_.end()) return known->second;
  Result<File>& file = files_.emplace(path, load(path)).first->second;
  if (!file || !file->svg) return file;
  for (const std::string& fault : file->svg->broken_links) warn_once(problems_, path, fault);
  return file;
}

Result<Vec2> Images::size_of(const std::string& path) {
  const Result<File>& file = file_at(path);
  return file ? Result<Vec2>(file->size) : file.error();
}

std::optional<Box> Images::frame_box(const Look& look, std::uint32_t frame) {
  const Result<Vec2> whole = size_of(look.sprite);
  if (!whole) {
    warn_once(problems_, look.sprite, "a placeholder stands in for this image: " + cause_of(whole.error()));
    return std::nullopt;
  }
  const auto [width, height] = look.frame_size.value_or(*whole);
  const auto along = [](double sheet, double side) { return side >= 1 ? std::floor(sheet / side + 1e-4) : 0; };
  const double columns = along(whole->x, width);
  const double frames = columns * along(whole->y, height);
  if (frame < frames) {
    return Box{width * static_cast<float>(std::fmod(frame, columns)),
               height * static_cast<float>(std::floor(frame / columns)), width, height};
  }
  warn_once(problems_, look.sprite,
            fmt::format("a placeholder stands in for frame {}: {:g} by {:g} pixels hold {:g} frames of {:g} by {:g}, "
                        "counted from 0",
                        frame, whole->x, whole->y, frames, width, height));
  return std::nullopt;
}

Images::Texels Images::rendition(File& file, double magnification, Patience patience) {
  const int density = file.svg ? density_for(*file.svg, magnification) : 1;
  if (density == 1) return file.whole;
  const double pixels = 1.0 * density * density * file.size.x * file.size.y;
  const bool is_new = !file.denser.contains(density);
  if (is_new) {
    spare_pixels_ += pixels;
    file.denser[density] = std::async(std::launch::async, [svg = file.svg, whole = file.whole, density] {
      Result<Bitmap> texels = svg->draw(density);
      return texels ? std::make_shared<const Bitmap>(std::move(*texels)) : whole;
    });
  }
  // Waiting for a small picture is better than a blurred frame.
  const bool waits = patience == Patience::wait || pixels <= 1 << 18;
  for (const auto& [made_for, texels] : std::views::reverse(file.denser)) {
    if (made_for > density) continue;
    // One that was begun just now counts as unfinished, whichever thread the system ran first.
    const bool may_be_done = !is_new || made_for < density;
    if (waits || (may_be_done && texels.wait_for(std::chrono::seconds(0)) == std::future_status::ready))
      return texels.get();
    made_do_ = true;
  }
  return file.whole;
}

Images::Texels Images::part(const std::string& path, const Box& box, Vec2 pixels, Patience patience) {
  File& file = *file_at(path);
  Texels sheet = rendition(file, std::max(pixels.x / box.width, pixels.y / box.height), patience);
  const int density = static_cast<int>(static_cast<float>(sheet->width()) / file.size.x);
  const auto texels = [density](double length) { return static_cast<int>(std::lround(length * density)); };
  const PixelRect area{texels(box.x), texels(box.y), texels(box.width), texels(box.height)};
  // An SVG that was drawn for this size has no detail as fine as its texels, and is costly to copy.
  const float leeway = density > 1 ? 1.3F : 1;
  const int width = shortened_for(area.width, pixels.x * leeway);
  const int height = shortened_for(area.height, pixels.y * leeway);
  if (width == sheet->width() && height == sheet->height()) return sheet;

  Texels& cut = file.cuts[{density, area.x, area.y, area.width, area.height, width, height}];
  if (cut) return cut;
  spare_pixels_ += 1.0 * width * height;
  const bool all = area.width == sheet->width() && area.height == sheet->height();
  cut = std::make_shared<const Bitmap>(all ? shrunk(*sheet, width, height)
                                           : shrunk(cropped(*sheet, area), width, height));
  return cut;
}

void Images::begin_frame() {
  made_do_ = false;
  if (spare_pixels_ <= 192 << 20) return;
  spare_pixels_ = 0;
  for (auto& [path, file] : files_) {
    if (file) *file = {std::move(file->bytes), file->size, file->whole, file->svg};
  }
}

void Images::refresh() {
  if (!files_.empty()) before_refresh_ = std::exchange(files_, {});
}

}  // namespace cueline::stage
