#include "stage/paint/image_file.hpp"

#include <SDL_image.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "stage/paint/surface.hpp"

namespace cueline::stage {
namespace {

Result<Bitmap> decode_at(const std::string& bytes, const ImageHeader& header, int density) {
  const Owned<SDL_RWops> stream(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())),
                                [](SDL_RWops* open) { SDL_RWclose(open); });
  if (header.format != ImageHeader::Format::svg) return take_surface(IMG_Load_RW(stream.get(), 0));
  return take_surface(IMG_LoadSizedSVG_RW(stream.get(), static_cast<int>(std::ceil(header.width * density)),
                                          static_cast<int>(std::ceil(header.height * density))));
}

/// Powers of two, so that a zoom draws an SVG again only a few times.
int density_for(const ImageHeader& header, double magnification) {
  if (header.format != ImageHeader::Format::svg) return 1;
  constexpr double unnoticed_blur = 1.1;
  constexpr double most_pixels = 1 << 24;
  constexpr double longest_side = 8192;
  const double most = std::min(std::sqrt(most_pixels / (header.width * header.height)),
                               longest_side / std::max(header.width, header.height));
  int density = 1;
  while (density * unnoticed_blur < magnification && density * 2 <= most) density *= 2;
  return density;
}

}  // namespace

ImageFile::ImageFile(std::string bytes, const ImageHeader& header)
    : bytes_(std::make_shared<const std::string>(std::move(bytes))), header_(header) {}

Result<ImageFile> ImageFile::decode(std::string bytes) {
  const Result<ImageHeader> header = read_image_header(bytes);
  if (!header) return header.error();
  if (const Result<void> fits = check_bitmap_size("it", header->width, header->height); !fits) return fits.error();
  Result<Bitmap> texels = decode_at(bytes, *header, 1);
  if (!texels) return texels.error();
  ImageFile file(std::move(bytes), *header);
  file.sheets_[1] = {std::make_shared<const Bitmap>(std::move(*texels))};
  return file;
}

ImageFile::Sheet ImageFile::sheet(double magnification, Patience patience) {
  const int density = density_for(header_, magnification);
  if (coming_.valid() && (patience == Patience::wait || !busy())) collect();
  if (!sheets_.contains(density) && !coming_.valid()) {
    coming_density_ = density;
    coming_ = std::async([bytes = bytes_, header = header_, density] { return decode_at(*bytes, header, density); });
    // Waiting for a small one is better than a blurred frame.
    constexpr double quick_pixels = 1 << 18;
    if (patience == Patience::wait || header_.width * header_.height * density * density <= quick_pixels) collect();
  }
  const auto& [made_for, best] = *std::prev(sheets_.upper_bound(density));
  return {best.texels, best.density, made_for != density};
}

void ImageFile::collect() {
  Result<Bitmap> texels = coming_.get();
  sheets_[coming_density_] =
      texels ? Sheet{std::make_shared<const Bitmap>(std::move(*texels)), coming_density_} : sheets_[1];
}

bool ImageFile::busy() const {
  return coming_.valid() && coming_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout;
}

std::size_t ImageFile::spare_pixels() const {
  std::size_t pixels = 0;
  for (const auto& [wanted, made] : sheets_) pixels += made.density > 1 ? made.texels->pixels().size() : 0;
  return pixels;
}

void ImageFile::drop_spare() { sheets_.erase(sheets_.upper_bound(1), sheets_.end()); }

}  // namespace cueline::stage
