#include "stage/paint/images.hpp"

#include <SDL_image.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cueline/yaml.hpp"
#include "stage/paint/surface.hpp"
#include "stage/problems.hpp"

namespace cueline::stage {
namespace {

Owned<SDL_RWops> stream_of(const std::string& bytes) {
  return {SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), [](SDL_RWops* open) { SDL_RWclose(open); }};
}

Result<Bitmap> draw_svg(const std::string& svg, const ImageHeader& header, int density) {
  return take_surface(IMG_LoadSizedSVG_RW(stream_of(svg).get(), static_cast<int>(std::ceil(header.width * density)),
                                          static_cast<int>(std::ceil(header.height * density))));
}

/// Powers of two, so that a zoom draws the image again only a few times.
int svg_density(const ImageHeader& header, double magnification) {
  constexpr double unnoticed_blur = 1.1;
  constexpr double most_pixels = 1 << 24;
  constexpr double longest_side = 8192;
  const double most = std::min(std::sqrt(most_pixels / (header.width * header.height)),
                               longest_side / std::max(header.width, header.height));
  int density = 1;
  while (density * unnoticed_blur < magnification && density * 2 <= most) density *= 2;
  return density;
}

/// Halves a length until no more than two texels fall on a pixel, which is what bilinear sampling can take in.
int halved_for(int texels, float pixels) {
  while (texels > 1 && static_cast<float>(texels) > 2 * pixels) texels = (texels + 1) / 2;
  return texels;
}

double frames_along(double sheet, float frame) { return std::floor(sheet / frame + 1e-4); }

}  // namespace

Result<Images::Source> Images::load(const std::string& path) {
  Result<std::string> bytes = read_file(path, std::size_t{128} << 20U);
  if (!bytes) return bytes.error();
  const Result<ImageHeader> header = read_image_header(*bytes);
  if (!header) return header.error();
  if (Result<void> fits = check_bitmap_size("it", header->width, header->height); !fits) return fits.error();

  Source source{*header};
  const bool svg = header->format == ImageHeader::Format::svg;
  Result<Bitmap> decoded = svg ? draw_svg(*bytes, *header, 1) : take_surface(IMG_Load_RW(stream_of(*bytes).get(), 0));
  if (!decoded) return decoded.error();
  source.sheets[1] = std::move(*decoded);
  if (svg) source.svg = std::move(*bytes);
  return source;
}

Images::Source* Images::source(const std::string& path) {
  auto [entry, added] = sources_.try_emplace(path);
  if (added) {
    if (Result<Source> loaded = load(path)) {
      entry->second = std::move(*loaded);
    } else {
      warn_once(problems_, path, "drawing a placeholder for this image: " + cause_of(loaded.error()));
    }
  }
  return entry->second ? &*entry->second : nullptr;
}

const Bitmap& Images::sheet(Source& source, int& density) {
  if (!source.sheets.contains(density)) {
    if (Result<Bitmap> drawn = draw_svg(source.svg, source.header, density)) {
      spare_pixels_ += drawn->pixels().size();
      source.sheets[density] = std::move(*drawn);
    } else {
      density = 1;
    }
  }
  return source.sheets[density];
}

std::optional<Vec2> Images::frame_size(const Look& look, std::uint32_t frame) {
  const Source* file = source(look.sprite);
  if (file == nullptr) return std::nullopt;
  const ImageHeader& header = file->header;
  const Vec2 size = look.frame_size.value_or(Vec2{static_cast<float>(header.width), static_cast<float>(header.height)});
  const bool usable = size.x >= 1 && size.y >= 1;
  const double frames = usable ? frames_along(header.width, size.x) * frames_along(header.height, size.y) : 0;
  if (frame < frames) return size;
  warn_once(problems_, look.sprite,
            fmt::format("drawing a placeholder for frame {}: {:g} by {:g} pixels hold {:g} frames of {:g} by {:g}, "
                        "counted from 0",
                        frame, header.width, header.height, frames, size.x, size.y));
  return std::nullopt;
}

std::shared_ptr<const Bitmap> Images::picture(const Look& look, std::uint32_t frame, Vec2 pixels) {
  const std::optional<Vec2> size = frame_size(look, frame);
  if (!size) return nullptr;
  Source& file = *source(look.sprite);
  int density = file.svg.empty() ? 1 : svg_density(file.header, std::max(pixels.x / size->x, pixels.y / size->y));
  const Bitmap& whole = sheet(file, density);

  const auto columns = static_cast<std::uint32_t>(frames_along(file.header.width, size->x));
  const auto texels = [density](float length, std::uint32_t times) {
    return static_cast<int>(std::lround(static_cast<double>(length) * times * density));
  };
  const PixelRect area{texels(size->x, frame % columns), texels(size->y, frame / columns), texels(size->x, 1),
                       texels(size->y, 1)};
  const int width = halved_for(area.width, pixels.x);
  const int height = halved_for(area.height, pixels.y);
  std::shared_ptr<const Bitmap>& cut =
      cuts_[{reinterpret_cast<std::uintptr_t>(&whole), area.x, area.y, area.width, area.height, width, height}];
  if (!cut) {
    Bitmap part = cropped(whole, area);
    if (width != area.width || height != area.height) part = shrunk(part, width, height);
    spare_pixels_ += part.pixels().size();
    cut = std::make_shared<const Bitmap>(std::move(part));
  }
  return cut;
}

void Images::trim() {
  constexpr std::size_t budget = std::size_t{192} << 20U;
  if (spare_pixels_ <= budget) return;
  cuts_.clear();
  for (auto& [path, file] : sources_) {
    if (file) file->sheets.erase(file->sheets.upper_bound(1), file->sheets.end());
  }
  spare_pixels_ = 0;
}

}  // namespace cueline::stage
