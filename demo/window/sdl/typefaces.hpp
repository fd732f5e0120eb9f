#pragma once

#include <SDL_ttf.h>

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "window/sdl/handles.hpp"
#include "window/sdl/recent.hpp"
#include "window/ui/theme.hpp"

namespace cueline::window {

/// The window's own fonts, at the display's density. A line that the usual font lacks characters for is set in the
/// first installed font that has them all.
class Typefaces {
 public:
  /// `scale` is pixels to a point.
  explicit Typefaces(float scale);
  Typefaces(const Typefaces&) = delete;
  Typefaces& operator=(const Typefaces&) = delete;
  ~Typefaces();

  /// In points.
  [[nodiscard]] float width_of(std::string_view text, Font font);
  /// White on nothing; null if there is no font.
  [[nodiscard]] Owned<SDL_Surface> render(const std::string& text, Font font);
  void sweep() { widths_.sweep(); }

 private:
  [[nodiscard]] TTF_Font* face_for(const std::string& text, Font font);
  [[nodiscard]] TTF_Font* open(const std::string& path, int size);

  float scale_;
  std::map<std::pair<std::string, int>, TTF_Font*> faces_;
  std::map<Font, TTF_Font*> usual_;
  Recent<float> widths_;
};

}  // namespace cueline::window
