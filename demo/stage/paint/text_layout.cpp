#include "stage/paint/text_layout.hpp"

#include <algorithm>
#include <bit>
#include <string>

namespace cueline::stage {
namespace {

std::u32string decode_utf8(std::string_view text) {
  std::u32string codes;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    const int marks = std::countl_one(byte);
    if (marks == 1 && !codes.empty()) {
      codes.back() = (codes.back() << 6U) | (byte & 0x3FU);
    } else {
      codes.push_back(byte & (0x7FU >> marks));
    }
  }
  return codes;
}

bool is_gap(char32_t code) { return code == ' ' || code == '\t' || code == 0x200B || code == 0x3000; }

/// Control characters, joiners, direction marks and variation selectors.
bool is_unseen(char32_t code) {
  return (code < ' ' && code != '\t') || (code >= 0x7F && code < 0xA0) || code == 0xAD ||
         (code >= 0x200B && code <= 0x200F) || (code >= 0xFE00 && code <= 0xFE0F) || code == 0xFEFF;
}

bool is_ideograph(char32_t code) {
  return (code >= 0x2E80 && code <= 0x9FFF) || (code >= 0xF900 && code <= 0xFAFF) ||
         (code >= 0xFF00 && code <= 0xFF60) || (code >= 0x20000 && code <= 0x3FFFF);
}

bool may_break(char32_t before, char32_t after) {
  constexpr std::u32string_view closers = U"、。，．！？：；）」』】ー…,.!?)";
  constexpr std::u32string_view openers = U"（「『【(";
  if (is_gap(after)) return false;
  if (is_gap(before)) return true;
  if (closers.find(after) != std::u32string_view::npos || openers.find(before) != std::u32string_view::npos)
    return false;
  return before == '-' || before == U'—' || is_ideograph(before) || is_ideograph(after);
}

class LineBreaker {
 public:
  struct Line {
    std::size_t begin = 0, end = 0;
    float width = 0;  ///< Without the spaces at its end.
    std::size_t next = 0;
  };

  LineBreaker(std::u32string_view codes, const FontMetrics& metrics)
      : codes_(codes), metrics_(metrics), pens_(codes.size()) {}

  /// The longest line from `begin` that fits.
  Line line_from(std::size_t begin, std::optional<float> limit) {
    Line line{begin, begin, 0, begin};
    std::optional<Line> at_last_break;
    float pen = 0;
    for (std::size_t at = begin; at < codes_.size(); ++at) {
      const char32_t code = codes_[at];
      if (code == '\n') return {begin, at, line.width, at + 1};
      if (line.width > 0 && may_break(codes_[at - 1], code)) at_last_break = line;
      if (at > begin && !is_unseen(code)) pen += metrics_.kerning(codes_[at - 1], code);
      pens_[at] = pen;
      pen += advance(code);
      if (!is_gap(code)) {
        if (limit && pen > *limit && pen > pens_[at] && at > begin) return at_last_break.value_or(line);
        line.width = pen;
      }
      line.end = line.next = at + 1;
    }
    return line;
  }

  [[nodiscard]] float pen(std::size_t at) const { return pens_[at]; }

 private:
  [[nodiscard]] float advance(char32_t code) const {
    if (is_unseen(code)) return 0;
    if (code == 0x3000) return 1;
    return code == '\t' ? 4 * metrics_.advance(' ') : metrics_.advance(code);
  }

  std::u32string_view codes_;
  const FontMetrics& metrics_;
  std::vector<float> pens_;
};

}  // namespace

TextBlock lay_out(std::string_view text, const FontMetrics& metrics, std::optional<float> width, Look::Align align) {
  const std::u32string codes = decode_utf8(text);
  LineBreaker breaker(codes, metrics);
  std::vector<LineBreaker::Line> lines;
  float longest = 0;
  for (std::size_t begin = 0; begin < codes.size(); begin = lines.back().next) {
    lines.push_back(breaker.line_from(begin, width));
    longest = std::max(longest, lines.back().width);
  }

  const float leading = std::max(1.25F, metrics.ascent + metrics.descent);
  TextBlock block{{}, codes.size(), {width.value_or(longest), leading * static_cast<float>(lines.size())}};
  const float share = align == Look::Align::left ? 0 : align == Look::Align::center ? 0.5F : 1;
  float baseline = (leading + metrics.ascent - metrics.descent) / 2;
  for (const LineBreaker::Line& line : lines) {
    const float indent = (block.size.x - line.width) * share;
    for (std::size_t at = line.begin; at < line.end; ++at) {
      if (is_gap(codes[at]) || is_unseen(codes[at])) continue;
      block.letters.push_back({codes[at], at, {indent + breaker.pen(at), baseline}});
    }
    baseline += leading;
    const bool wraps = line.next == line.end && line.end < codes.size();
    block.splits_word = block.splits_word || (wraps && !may_break(codes[line.end - 1], codes[line.end]));
  }
  return block;
}

}  // namespace cueline::stage
