// Extended grapheme clusters, by the rules of Unicode Standard Annex 29. GB3 and the like are the rules' numbers there.

#include <algorithm>
#include <cstdint>

#include "basics/grapheme_table.hpp"
#include "basics/scan.hpp"
#include "cueline/detail/text.hpp"

namespace cueline::detail {
namespace {

GraphemeClass grapheme_class(const scan::Character& character) {
  if (!character.valid) return GraphemeClass::control;
  if (character.code >= ' ' && character.code <= '~') return GraphemeClass::other;
  constexpr std::uint32_t class_bits = 0xF;
  const std::uint32_t code = character.code;
  const std::uint32_t run = *(std::ranges::upper_bound(grapheme_runs, code << 4U | class_bits) - 1);
  const auto listed = static_cast<GraphemeClass>(run & class_bits);
  // Of every 28 Hangul syllables, the first has no final consonant.
  return listed == GraphemeClass::hangul_lvt && (code - 0xAC00) % 28 == 0 ? GraphemeClass::hangul_lv : listed;
}

/// What the rules need to know about a cluster to say whether the next code point belongs to it.
class GraphemeCluster {
 public:
  using enum GraphemeClass;

  explicit GraphemeCluster(GraphemeClass first) { add(first); }

  [[nodiscard]] bool takes(GraphemeClass next) const {
    if (last_ == carriage_return && next == line_feed) return true;                             // GB3
    if (stands_alone(last_) || stands_alone(next)) return false;                                // GB4, GB5
    if (next == extend || next == joiner || next == spacing_mark) return true;                  // GB9, GB9a
    if (last_ == prepend) return true;                                                          // GB9b
    if (next == pictographic) return ends_in_joined_emoji_;                                     // GB11
    if (next == regional_indicator) return ends_in_half_flag_;                                  // GB12, GB13
    if (next == hangul_l || next == hangul_lv || next == hangul_lvt) return last_ == hangul_l;  // GB6
    const bool after_vowel = last_ == hangul_v || last_ == hangul_lv;
    if (next == hangul_v) return after_vowel || last_ == hangul_l;                         // GB6, GB7
    return next == hangul_t && (after_vowel || last_ == hangul_lvt || last_ == hangul_t);  // GB7, GB8
  }

  void add(GraphemeClass next) {
    ends_in_joined_emoji_ = ends_in_emoji_ && next == joiner;
    ends_in_emoji_ = next == pictographic || (ends_in_emoji_ && next == extend);
    ends_in_half_flag_ = next == regional_indicator && !ends_in_half_flag_;
    last_ = next;
  }

 private:
  static bool stands_alone(GraphemeClass it) { return it == control || it == carriage_return || it == line_feed; }

  GraphemeClass last_ = other;
  bool ends_in_emoji_ = false;
  bool ends_in_joined_emoji_ = false;
  bool ends_in_half_flag_ = false;
};

}  // namespace

std::size_t first_grapheme_size(std::string_view utf8) {
  if (utf8.empty()) return 0;
  // The only ASCII characters that join are CR and LF.
  if (utf8.size() > 1 && utf8[0] != '\r' && (static_cast<unsigned char>(utf8[0] | utf8[1]) < 0x80)) return 1;
  const scan::Character first = scan::first_character(utf8);
  GraphemeCluster cluster(grapheme_class(first));
  std::size_t size = first.size;
  while (size < utf8.size()) {
    const scan::Character next = scan::first_character(utf8.substr(size));
    const GraphemeClass next_class = grapheme_class(next);
    if (!cluster.takes(next_class)) break;
    cluster.add(next_class);
    size += next.size;
  }
  return size;
}

std::size_t count_graphemes(std::string_view utf8) {
  std::size_t count = 0;
  for (; !utf8.empty(); ++count) utf8.remove_prefix(first_grapheme_size(utf8));
  return count;
}

}  // namespace cueline::detail
