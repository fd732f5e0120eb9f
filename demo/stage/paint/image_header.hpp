#pragma once

#include <cstdint>
#include <string_view>

#include "cueline/result.hpp"

namespace cueline::stage {

struct ImageHeader {
  enum class Format : std::uint8_t { png, jpeg, svg };
  Format format = Format::png;
  double width = 0, height = 0;  ///< In pixels.
};

/// What the bytes of an image file say that it holds. Nothing is decoded, so a size can be refused before it is taken.
Result<ImageHeader> read_image_header(std::string_view bytes);

}  // namespace cueline::stage
