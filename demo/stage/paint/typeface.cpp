#include "stage/paint/typeface.hpp"

#include <algorithm>
#include <cmath>

#include "cueline/yaml.hpp"
#include "stage/paint/pixel_math.hpp"

namespace cueline::stage {
namespace {

constexpr int ruler_size = 1024;

float in_ems(int length, int size = ruler_size) { return static_cast<float>(length) / static_cast<float>(size); }

/// Twice the size on screen: sampled down, such a glyph stays crisp between pixels. Large sizes come only four to a
/// doubling, so that a zoom needs few of them.
int size_to_draw(float pixels) {
  const float wanted = pixels > 2 ? std::min(2 * pixels, 1024.0F) : 4;
  return static_cast<int>(std::lround(wanted <= 128 ? wanted : std::exp2(std::floor(4 * std::log2(wanted)) / 4)));
}

/// Each texel becomes the mean of two by two, so that a pixel gets the same ink wherever it falls on them. That moves
/// the picture half a texel right and down. A clear margin keeps a patch's own edge away from the ink.
Bitmap evened_out(const Bitmap& bitmap, int margin) {
  Bitmap even(bitmap.width() + 2 * margin + 1, bitmap.height() + 2 * margin + 1);
  for (int y = 0; y < bitmap.height(); ++y) {
    const Pixel* from = bitmap.row(y);
    for (Pixel* to : {even.row(y + margin) + margin, even.row(y + margin + 1) + margin}) {
      for (int x = 0; x < bitmap.width(); ++x) {
        to[x] += byte_of(from[x], 3);
        to[x + 1] += byte_of(from[x], 3);
      }
    }
  }
  for (Pixel& texel : even.pixels()) texel = (texel + 2) / 4 * 0x01010101U;
  return even;
}

}  // namespace

Result<std::unique_ptr<Typeface>> Typeface::open(const std::string& path) {
  Result<std::string> bytes = read_file(path, std::size_t{128} << 20U);
  if (!bytes) return bytes.error();
  auto face = std::make_unique<Typeface>(std::move(*bytes));
  if (!face->ruler_ || !face->brush_) return failure("it is not a TrueType or OpenType font");
  return face;
}

bool Typeface::file_has(const std::string& path, char32_t code) {
  const Owned<TTF_Font> font(TTF_OpenFont(path.c_str(), 16), TTF_CloseFont);
  return font && TTF_GlyphIsProvided32(font.get(), code) != 0;
}

Typeface::Typeface(std::string bytes) : bytes_(std::move(bytes)), ruler_(instance()), brush_(instance()) {}

Owned<TTF_Font> Typeface::instance() const {
  SDL_RWops* stream = SDL_RWFromConstMem(bytes_.data(), static_cast<int>(bytes_.size()));
  Owned<TTF_Font> font(TTF_OpenFontRW(stream, 1, ruler_size), TTF_CloseFont);
  if (font) TTF_SetFontHinting(font.get(), TTF_HINTING_NONE);
  return font;
}

bool Typeface::has(char32_t code) const { return TTF_GlyphIsProvided32(ruler_.get(), code) != 0; }

float Typeface::ascent() const { return in_ems(TTF_FontAscent(ruler_.get())); }

float Typeface::descent() const { return in_ems(-TTF_FontDescent(ruler_.get())); }

float Typeface::advance(char32_t code) {
  const auto [entry, added] = advances_.try_emplace(code);
  int length = 0;
  if (added && TTF_GlyphMetrics32(ruler_.get(), code, nullptr, nullptr, nullptr, nullptr, &length) == 0) {
    entry->second = in_ems(length);
  }
  return entry->second;
}

float Typeface::kerning(char32_t before, char32_t after) {
  const auto [entry, added] = kernings_.try_emplace({before, after});
  if (added) entry->second = in_ems(TTF_GetFontKerningSizeGlyphs32(ruler_.get(), before, after));
  return entry->second;
}

Glyph Typeface::glyph(char32_t code, float pixels) {
  constexpr std::size_t budget = std::size_t{32} << 20U;
  if (glyph_pixels_ > budget) {
    glyphs_.clear();
    glyph_pixels_ = 0;
  }
  const int size = size_to_draw(pixels);
  const auto [entry, added] = glyphs_.try_emplace({code, size});
  if (added) entry->second = draw(code, size);
  return entry->second;
}

Glyph Typeface::draw(char32_t code, int size) {
  TTF_Font* font = brush_.get();
  int left = 0;
  int right = 0;
  int bottom = 0;
  int top = 0;
  if (TTF_SetFontSize(font, size) != 0 || TTF_GlyphMetrics32(font, code, &left, &right, &bottom, &top, nullptr) != 0 ||
      !check_bitmap_size("a glyph", right - left, top - bottom)) {
    return {};
  }
  const Result<Bitmap> line = take_surface(TTF_RenderGlyph32_Blended(font, code, {255, 255, 255, 255}));
  if (!line) return {};

  // SDL_ttf gives a whole line's height, grown to the left and upward where the glyph needs it.
  const PixelRect ink{std::max(left, 0), std::max(TTF_FontAscent(font) - top, 0), right - left, top - bottom};
  constexpr int margin = 2;
  auto image = std::make_shared<const Bitmap>(evened_out(cropped(*line, ink), margin));
  glyph_pixels_ += image->pixels().size();
  const Box box{in_ems(2 * (left - margin) - 1, 2 * size), in_ems(-2 * (top + margin) - 1, 2 * size),
                in_ems(image->width(), size), in_ems(image->height(), size)};
  return {std::move(image), box};
}

}  // namespace cueline::stage
