#include "window/panels/problems.hpp"

#include <algorithm>
#include <cmath>

#include "window/model/format.hpp"
#include "window/panels/place_link.hpp"
#include "window/ui/utf8.hpp"
#include "window/ui/widgets.hpp"

namespace cueline::window {
namespace {

constexpr float excerpt_height = 26;

float height_of(const Canvas& canvas, const Diagnostic& diagnostic, float width) {
  const auto lines = static_cast<float>(canvas.wrap(diagnostic.message, width).size() + 1);
  return lines * theme::line_height + (diagnostic.excerpt.empty() ? 0 : excerpt_height + 4) + theme::gap;
}

void draw_excerpt(Canvas& canvas, const Diagnostic& diagnostic, Rect box, Rgba color) {
  canvas.fill(box, theme::well, theme::radius);
  box = box.inset(theme::gap, 0);
  const std::string_view line = diagnostic.excerpt;
  std::size_t caret = 0;
  for (std::uint32_t i = 0; i < diagnostic.caret; ++i) caret = next_character(line, caret);
  std::size_t first = std::min(caret, line.find_first_not_of(' '));
  const auto width_to_caret = [&] { return canvas.width_of(line.substr(first, caret - first), Font::code); };
  while (first < caret && width_to_caret() > 0.7F * box.w) first = next_character(line, first);
  canvas.text({box.x, box.y, box.w, box.h - 4}, line.substr(first), theme::text, Font::code);
  const ScreenPoint tip{box.x + width_to_caret() + 3.5F, box.bottom() - 7};
  canvas.polygon({tip, tip + ScreenPoint{4, 5}, tip + ScreenPoint{-4, 5}}, color);
}

}  // namespace

void draw_diagnostic(Screen& screen, Workspace& work, const std::string& region, const Diagnostic& diagnostic,
                     Rect& column) {
  const Rgba color = diagnostic.severity == Severity::error     ? theme::error
                     : diagnostic.severity == Severity::warning ? theme::warning
                                                                : theme::dim;
  std::string place = place_text(diagnostic.file, diagnostic.line);
  if (diagnostic.column > 0) place += ":" + std::to_string(diagnostic.column);
  const Rect head = column.cut_top(theme::line_height);
  if (diagnostic.file.empty()) {
    screen.text(head, "command line", color, Font::code);
  } else {
    draw_place_link(screen, work, region, head, place, {diagnostic.file, diagnostic.line}, color, Font::code);
  }
  for (const std::string& line : screen.wrap(diagnostic.message, column.w)) {
    screen.text(column.cut_top(theme::line_height), line, theme::text);
  }
  if (!diagnostic.excerpt.empty()) {
    column.cut_top(4);
    draw_excerpt(screen, diagnostic, column.cut_top(excerpt_height), color);
  }
  column.cut_top(theme::gap);
}

void draw_errors(Screen& screen, Workspace& work, Rect area) {
  Diagnostics errors = work.editor->errors();
  if (errors.empty()) return;
  std::erase_if(errors, [](const Diagnostic& each) { return each.severity == Severity::warning; });
  area = area.inset(20, 16);
  const float width = std::min(area.w, 680.0F);
  constexpr float padding = 14;
  constexpr float head_height = 28;
  float height = head_height + padding + 4;
  std::size_t shown = 0;
  for (; shown < errors.size(); ++shown) {
    const float more = height_of(screen, errors[shown], width - 2 * padding);
    if (shown > 0 && height + more > area.h * (work.has_loaded ? 0.7F : 1)) break;
    height += more;
  }
  const Rect card{std::round(area.center().x - width / 2), area.bottom() - height, width, height};
  draw_card(screen, card, theme::error.toward(theme::raised, 0.35F));
  screen.shield("errors", card);

  Rect column{card.x + padding, card.y + theme::gap, card.w - 2 * padding, card.h};
  Rect head = column.cut_top(head_height);
  draw_icon(screen, Icon::alert, head.cut_left(22).center() - ScreenPoint{4, 0}, theme::error);
  const std::string rest = shown < errors.size() ? std::to_string(errors.size() - shown) + " more  ·  " : "";
  head.cut_left(screen.text(head, "The file does not load", theme::text, Font::title) + theme::gap);
  screen.text(head, rest + (work.has_loaded ? "Showing the last good version" : "It opens as soon as it is mended"),
              theme::dim, Font::small, Align::right);
  for (std::size_t i = 0; i < shown; ++i)
    draw_diagnostic(screen, work, "error " + std::to_string(i), errors[i], column);
}

}  // namespace cueline::window
