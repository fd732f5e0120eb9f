#pragma once

#include <cstddef>
#include <future>
#include <map>
#include <memory>
#include <string>

#include "stage/paint/image_header.hpp"
#include "stage/paint/patch.hpp"

namespace cueline::stage {

/// One image file, decoded.
class ImageFile {
 public:
  /// The whole image, with `density` texels to a pixel of the file.
  struct Sheet {
    std::shared_ptr<const Bitmap> texels;
    int density = 1;
    bool provisional = false;  ///< A denser one is on its way.
  };

  /// An oversized image is refused before it is decoded.
  static Result<ImageFile> decode(std::string bytes);

  [[nodiscard]] const std::string& bytes() const { return *bytes_; }
  [[nodiscard]] const ImageHeader& header() const { return header_; }

  /// The sheet for drawing the image `magnification` times its size. With `make_do`, one that is not ready is made on
  /// another thread, and the nearest smaller one serves until then.
  [[nodiscard]] Sheet sheet(double magnification, Patience patience);
  /// The pixels of all sheets but the first, which `drop_spare` lets go of.
  [[nodiscard]] std::size_t spare_pixels() const;
  void drop_spare();

 private:
  ImageFile(std::string bytes, const ImageHeader& header);
  [[nodiscard]] bool busy() const;
  void collect();

  std::shared_ptr<const std::string> bytes_;
  ImageHeader header_;
  std::map<int, Sheet> sheets_;  ///< By the density that was wanted.
  std::future<Result<Bitmap>> coming_;
  int coming_density_ = 0;
};

}  // namespace cueline::stage
