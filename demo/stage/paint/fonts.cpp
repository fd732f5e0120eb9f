#include "stage/paint/fonts.hpp"

#include "stage/paint/pixel_math.hpp"
#include "stage/paint/system_fonts.hpp"
#include "stage/problems.hpp"

namespace cueline::stage {

Fonts::Fonts(Diagnostics& problems) : problems_(problems), own_font_(default_font()) { TTF_Init(); }

Fonts::~Fonts() {
  faces_.clear();
  TTF_Quit();
}

Typeface* Fonts::face(std::string_view path) {
  if (path.empty()) return nullptr;
  if (const auto known = faces_.find(path); known != faces_.end()) return known->second.get();
  std::unique_ptr<Typeface>& entry = faces_[std::string(path)];
  if (Result<std::unique_ptr<Typeface>> opened = Typeface::open(std::string(path))) {
    entry = std::move(*opened);
  } else {
    warn_once(problems_, path, "using another font in place of this one: " + cause_of(opened.error()));
  }
  return entry.get();
}

Typeface* Fonts::first_choice(std::string_view font) {
  if (Typeface* named = face(font)) return named;
  if (Typeface* own = face(own_font_)) return own;
  warn_once(problems_, "",
            "drawing blocks for text: no font is installed; install DejaVu Sans, or give the stage a font");
  return nullptr;
}

Typeface* Fonts::face_for(Typeface* first, char32_t code) {
  if (first->has(code)) return first;
  const auto [entry, added] = stand_ins_.try_emplace(code);
  if (added) {
    // Always the same order, so that a glyph does not depend on what was drawn before.
    for (const std::string& path : fallback_fonts()) {
      if (Typeface::file_has(path, code)) entry->second = face(path);
      if (entry->second != nullptr) break;
    }
    if (entry->second == nullptr) {
      warn_once(problems_, "",
                "drawing boxes for characters that no installed font has; give the stage a font with them");
    }
  }
  return entry->second != nullptr ? entry->second : first;
}

FontMetrics Fonts::metrics(std::string_view font) {
  Typeface* first = first_choice(font);
  if (first == nullptr)
    return {.advance = [](char32_t) { return 0.6F; }, .kerning = [](char32_t, char32_t) { return 0.0F; }};
  return {first->ascent(), first->descent(),
          [this, first](char32_t code) { return face_for(first, code)->advance(code); },
          [first](char32_t before, char32_t after) { return first->kerning(before, after); }};
}

Glyph Fonts::glyph(std::string_view font, char32_t code, float pixels) {
  if (Typeface* first = first_choice(font)) return face_for(first, code)->glyph(code, pixels);
  static const auto block = std::make_shared<const Bitmap>(1, 1, opaque_white);
  return {block, {0.05F, -0.7F, 0.5F, 0.7F}};
}

}  // namespace cueline::stage
