#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "cueline/stage.hpp"

// Lengths here are in ems, so lines break at the same places at every size and zoom.
namespace cueline::stage {

struct FontMetrics {
  float ascent = 0.93F;
  float descent = 0.24F;
  std::function<float(char32_t)> advance;
  std::function<float(char32_t before, char32_t after)> kerning;
};

struct TextBlock {
  struct Letter {
    char32_t code = 0;
    std::size_t index = 0;  ///< Among all the characters, spaces included.
    Vec2 pen;               ///< On the baseline, from the block's top left.
  };

  std::vector<Letter> letters;  ///< Only those that leave a mark.
  std::size_t characters = 0;
  Vec2 size;
  bool splits_word = false;  ///< One was too long for a line of its own.
};

/// Breaks UTF-8 text into lines at each line feed and, given a `width`, at spaces, after hyphens, between ideographs,
/// and inside a word that fits on no line. The block is `width` wide, or else as wide as its longest line.
[[nodiscard]] TextBlock lay_out(std::string_view text, const FontMetrics& metrics, std::optional<float> width,
                                Look::Align align);

}  // namespace cueline::stage
