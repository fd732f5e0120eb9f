#include "stage/paint/system_fonts.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>
#include <tuple>

#include "stage/paths.hpp"

namespace cueline::stage {
namespace {

using FontNames = std::array<std::string_view, 7>;

/// For each style: Linux, then Windows, then macOS.
constexpr std::array<FontNames, 3> usual_fonts{{
    {"DejaVuSans.ttf", "NotoSans-Regular.ttf", "LiberationSans-Regular.ttf", "segoeui.ttf", "arial.ttf", "Arial.ttf",
     "Helvetica.ttc"},
    {"DejaVuSans-Bold.ttf", "NotoSans-Bold.ttf", "LiberationSans-Bold.ttf", "segoeuib.ttf", "arialbd.ttf",
     "Arial Bold.ttf", "Verdana Bold.ttf"},
    {"DejaVuSansMono.ttf", "NotoSansMono-Regular.ttf", "LiberationMono-Regular.ttf", "consola.ttf", "cour.ttf",
     "Menlo.ttc", "Monaco.ttf"},
}};

std::vector<std::filesystem::path> font_folders() {
  std::vector<std::filesystem::path> folders{"/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts",
                                             "/Library/Fonts"};
  if (const char* windows = std::getenv("WINDIR")) folders.push_back(std::filesystem::path(windows) / "Fonts");
  if (const char* home = std::getenv("HOME")) {
    for (const char* folder : {".local/share/fonts", ".fonts", "Library/Fonts"}) {
      folders.push_back(std::filesystem::path(home) / folder);
    }
  }
  return folders;
}

std::string_view name_in(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

bool mentions(std::string_view path, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words,
                             [&](std::string_view word) { return name_in(path).find(word) != std::string_view::npos; });
}

std::vector<std::string> find_fonts() {
  namespace fs = std::filesystem;
  std::vector<std::string> fonts;
  for (const fs::path& folder : font_folders()) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
      std::string path = text_of(entry->path());
      const bool font = path.ends_with(".ttf") || path.ends_with(".otf") || path.ends_with(".ttc");
      // Colour emoji are pictures of a fixed size, not outlines.
      if (font && !mentions(path, {"Color"})) fonts.push_back(std::move(path));
    }
  }
  std::ranges::sort(fonts, {}, [](const std::string& path) {
    const FontNames& usual = usual_fonts.front();
    return std::tuple(std::ranges::find(usual, name_in(path)) - usual.begin(),
                      mentions(path, {"Bold", "Italic", "Oblique", "Light", "Thin", "Black", "Medium", "Condensed"}),
                      !mentions(path, {"Sans"}), std::string_view(path));
  });
  return fonts;
}

}  // namespace

const std::vector<std::string>& fallback_fonts() {
  static const std::vector<std::string> fonts = find_fonts();
  return fonts;
}

std::string default_font(FontStyle style) {
  const std::vector<std::string>& fonts = fallback_fonts();
  for (const std::string_view name : usual_fonts[static_cast<std::size_t>(style)]) {
    if (const auto found = std::ranges::find(fonts, name, name_in); found != fonts.end()) return *found;
  }
  return fonts.empty() ? std::string() : fonts.front();
}

}  // namespace cueline::stage
