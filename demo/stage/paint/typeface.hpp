#pragma once

#include <SDL_ttf.h>

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>

#include "stage/paint/bitmap.hpp"
#include "stage/paint/surface.hpp"
#include "stage/scene/geometry.hpp"

namespace cueline::stage {

/// A character's picture, white, and where it lies from the pen, in ems.
struct Glyph {
  std::shared_ptr<const Bitmap> image;  ///< Null if it leaves no mark.
  Box box;
};

/// One font file. Lengths are in ems and unhinted, so they hold at any size. SDL_ttf must be running while it lives.
class Typeface {
 public:
  static Result<std::unique_ptr<Typeface>> open(const std::string& path);
  /// Asks a font file without keeping it open.
  [[nodiscard]] static bool file_has(const std::string& path, char32_t code);
  explicit Typeface(std::string bytes);

  [[nodiscard]] bool has(char32_t code) const;
  [[nodiscard]] float ascent() const;
  [[nodiscard]] float descent() const;
  [[nodiscard]] float advance(char32_t code);
  [[nodiscard]] float kerning(char32_t before, char32_t after);
  /// Fit for drawing with `pixels` to the em.
  [[nodiscard]] Glyph glyph(char32_t code, float pixels);

 private:
  [[nodiscard]] Owned<TTF_Font> instance() const;
  [[nodiscard]] Glyph draw(char32_t code, int size);

  std::string bytes_;
  Owned<TTF_Font> ruler_;  ///< Large enough that its whole pixels are fine measures.
  Owned<TTF_Font> brush_;  ///< Takes each size in turn.
  std::unordered_map<char32_t, float> advances_;
  std::map<std::pair<char32_t, char32_t>, float> kernings_;
  std::map<std::pair<char32_t, int>, Glyph> glyphs_;
  std::size_t glyph_pixels_ = 0;
};

}  // namespace cueline::stage
