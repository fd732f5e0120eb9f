#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "stage/paint/text_layout.hpp"
#include "stage/paint/typeface.hpp"

namespace cueline::stage {

/// Finds a typeface for each character: the font that is named, else the program's own, else any installed font that
/// has it. With no font at all, characters are blocks. An empty `font` is the program's own.
class Fonts {
 public:
  explicit Fonts(Diagnostics& problems);
  Fonts(const Fonts&) = delete;
  Fonts& operator=(const Fonts&) = delete;
  ~Fonts();

  /// Its functions call this object.
  [[nodiscard]] FontMetrics metrics(std::string_view font);
  [[nodiscard]] Glyph glyph(std::string_view font, char32_t code, float pixels);

 private:
  Typeface* face(std::string_view path);
  Typeface* first_choice(std::string_view font);
  Typeface* face_for(Typeface* first, char32_t code);

  Diagnostics& problems_;
  std::string own_font_;
  std::map<std::string, std::unique_ptr<Typeface>, std::less<>> faces_;
  std::unordered_map<char32_t, Typeface*> stand_ins_;
};

}  // namespace cueline::stage
