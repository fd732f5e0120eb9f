#include <algorithm>
#include <vector>

#include "basics/scan.hpp"
#include "cueline/detail/text.hpp"

namespace cueline::detail {
namespace {

/// Cuts excerpts from one line. Columns come in rising order, so the line is walked only once.
class ExcerptCutter {
 public:
  explicit ExcerptCutter(std::string_view line)
      : rest_(line), is_long_(scan::size_of_characters(line, longest_whole_line) < line.size()) {}

  void fill(Diagnostic& diagnostic) {
    const std::size_t before = std::max<std::size_t>(diagnostic.column, 1) - 1;
    while (is_long_ && skipped_ + context < before && scan::size_of_characters(rest_, 1) < rest_.size()) {
      rest_.remove_prefix(scan::first_character(rest_).size);
      ++skipped_;
    }
    const std::string_view shown = is_long_ ? rest_.substr(0, scan::size_of_characters(rest_, 2 * context)) : rest_;
    const std::string_view lead = skipped_ > 0 ? ellipsis : "";
    diagnostic.excerpt.assign(lead).append(shown).append(shown.size() < rest_.size() ? ellipsis : "");
    diagnostic.caret = static_cast<std::uint32_t>(lead.size() + std::min(before - skipped_, count_characters(shown)));
  }

 private:
  // In characters.
  static constexpr std::size_t longest_whole_line = 160;
  static constexpr std::size_t context = 50;
  static constexpr std::string_view ellipsis = "...";

  std::string_view rest_;
  std::size_t skipped_ = 0;
  bool is_long_;
};

}  // namespace

void add_excerpts(std::span<Diagnostic> diagnostics, std::string_view source) {
  std::vector<Diagnostic*> placed;
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.line > 0) placed.push_back(&diagnostic);
  }
  std::ranges::sort(placed, {}, [](const Diagnostic* it) { return std::pair(it->line, it->column); });

  auto next = placed.begin();
  for (std::uint32_t line = 1; next != placed.end(); ++line) {
    const std::size_t end = source.find('\n');
    if ((*next)->line == line) {
      ExcerptCutter cutter(source.substr(0, end));
      for (; next != placed.end() && (*next)->line == line; ++next) cutter.fill(**next);
    }
    if (end == std::string_view::npos) return;
    source.remove_prefix(end + 1);
  }
}

}  // namespace cueline::detail
