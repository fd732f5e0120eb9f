#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "cueline/stage.hpp"
#include "stage/paint/bitmap.hpp"
#include "stage/paint/image_header.hpp"

namespace cueline::stage {

/// Sprites, cut into frames and resampled for the sizes at which they are drawn. What it gives depends only on the
/// arguments and the files, never on what was asked before.
class Images {
 public:
  explicit Images(Diagnostics& problems) : problems_(problems) {}

  /// In pixels of the file. None, with a problem, if the file cannot be read or has no such frame.
  [[nodiscard]] std::optional<Vec2> frame_size(const Look& look, std::uint32_t frame);
  /// One frame alone, fit for drawing `pixels` wide and high. Null where there is no `frame_size`.
  [[nodiscard]] std::shared_ptr<const Bitmap> picture(const Look& look, std::uint32_t frame, Vec2 pixels);
  /// Lets go of the resampled copies if they have grown large. Call it between frames.
  void trim();

 private:
  struct Source {
    ImageHeader header;
    std::string svg;
    /// The whole image by its density, in pixels to a pixel of the file. Only an SVG has more than one.
    std::map<int, Bitmap> sheets;
  };
  struct Cut {
    std::uintptr_t sheet;
    int x, y, width, height;
    int scaled_width, scaled_height;
    auto operator<=>(const Cut&) const = default;
  };

  static Result<Source> load(const std::string& path);
  Source* source(const std::string& path);
  const Bitmap& sheet(Source& source, int& density);

  Diagnostics& problems_;
  std::map<std::string, std::optional<Source>> sources_;
  std::map<Cut, std::shared_ptr<const Bitmap>> cuts_;
  std::size_t spare_pixels_ = 0;  ///< In what `trim` can drop.
};

}  // namespace cueline::stage
