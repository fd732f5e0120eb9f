#include "window/sdl/typefaces.hpp"

#include <algorithm>
#include <cmath>

#include "stage/paint/system_fonts.hpp"
#include "window/ui/utf8.hpp"

namespace cueline::window {
namespace {

constexpr std::size_t most_fallbacks = 48;

std::pair<stage::FontStyle, float> style_and_size(Font font) {
  switch (font) {
    case Font::small: return {stage::FontStyle::regular, 11};
    case Font::body: break;
    case Font::strong: return {stage::FontStyle::bold, 11};
    case Font::title: return {stage::FontStyle::bold, 13};
    case Font::code: return {stage::FontStyle::mono, 12};
    case Font::clock: return {stage::FontStyle::mono, 15};
  }
  return {stage::FontStyle::regular, 12};
}

bool has_glyphs(TTF_Font* face, std::string_view text) {
  if (face == nullptr) return false;
  for (std::size_t at = 0, next = 0; at < text.size(); at = next) {
    next = next_character(text, at);
    if (next - at == 1 || next - at > 4) continue;
    Uint32 code = static_cast<unsigned char>(text[at]) & (0x7FU >> (next - at));
    for (std::size_t i = at + 1; i < next; ++i) code = (code << 6U) | (static_cast<unsigned char>(text[i]) & 0x3FU);
    if (TTF_GlyphIsProvided32(face, code) == 0) return false;
  }
  return true;
}

}  // namespace

Typefaces::Typefaces(float scale) : scale_(scale) { TTF_Init(); }

Typefaces::~Typefaces() {
  for (const auto& [key, face] : faces_) {
    if (face != nullptr) TTF_CloseFont(face);
  }
  TTF_Quit();
}

TTF_Font* Typefaces::open(const std::string& path, int size) {
  const auto [entry, added] = faces_.try_emplace({path, size});
  if (added) entry->second = TTF_OpenFont(path.c_str(), size);
  if (added && entry->second != nullptr) TTF_SetFontHinting(entry->second, TTF_HINTING_LIGHT_SUBPIXEL);
  return entry->second;
}

TTF_Font* Typefaces::face_for(const std::string& text, Font font) {
  const auto [style, points] = style_and_size(font);
  const auto size = static_cast<int>(std::lround(points * scale_));
  const auto [usual, added] = usual_.try_emplace(font);
  if (added) usual->second = open(stage::default_font(style), size);
  if (has_glyphs(usual->second, text)) return usual->second;
  const std::vector<std::string>& others = stage::fallback_fonts();
  for (std::size_t i = 0; i < std::min(others.size(), most_fallbacks); ++i) {
    if (TTF_Font* face = open(others[i], size); has_glyphs(face, text)) return face;
  }
  return usual->second;
}

float Typefaces::width_of(std::string_view text, Font font) {
  const std::string line(text);
  return widths_.get(line + static_cast<char>(font), [&] {
    int width = 0;
    if (TTF_Font* face = face_for(line, font)) TTF_SizeUTF8(face, line.c_str(), &width, nullptr);
    return static_cast<float>(width) / scale_;
  });
}

Owned<SDL_Surface> Typefaces::render(const std::string& text, Font font) {
  TTF_Font* face = face_for(text, font);
  return Owned<SDL_Surface>(face != nullptr ? TTF_RenderUTF8_Blended(face, text.c_str(), {255, 255, 255, 255})
                                            : nullptr);
}

}  // namespace cueline::window
