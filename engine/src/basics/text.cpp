#include "cueline/detail/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <limits>
#include <numeric>
#include <utility>

#include "basics/scan.hpp"

namespace cueline::detail {
namespace {

constexpr char folded_letter(char c) { return c == '-' ? '_' : scan::lower(c); }

constexpr std::size_t longest_misspelling = 64;

/// How many bytes must be added, removed, replaced or swapped, apart from case; anything above `most` means too many.
std::size_t edits_between(std::string_view word, std::string_view other, std::size_t most) {
  if (word.size() > other.size() + most || other.size() > word.size() + most) return most + 1;
  const auto same = [&](std::size_t i, std::size_t j) { return folded_letter(other[i]) == folded_letter(word[j]); };
  if (word.size() > longest_misspelling) return scan::same_letters(word, other) ? 0 : most + 1;
  std::array<std::array<std::uint8_t, longest_misspelling + 1>, 3> rows{};
  std::iota(rows[0].begin(), rows[0].end(), std::uint8_t{0});
  for (std::size_t i = 1; i <= other.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    const auto& two_above = rows[(i + 1) % 3];
    row[0] = static_cast<std::uint8_t>(i);
    std::size_t fewest = i;
    for (std::size_t j = 1; j <= word.size(); ++j) {
      int edits = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i - 1, j - 1) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1)) edits = std::min(edits, two_above[j - 2] + 1);
      row[j] = static_cast<std::uint8_t>(edits);
      fewest = std::min<std::size_t>(fewest, row[j]);
    }
    if (fewest > most) return fewest;
  }
  return rows[other.size() % 3][word.size()];
}

/// The nearest double, or infinity. `strtod` is given only digits and an exponent, because the decimal point is the one
/// part of its syntax that the locale changes. (`from_chars` for doubles is missing from libc++ 19.)
double nearest_double(const scan::Decimal& decimal) {
  // No value halfway between two doubles has more digits than this, so further digits matter only by not being zero.
  constexpr std::size_t deciding_digits = 768;
  // Far outside a double's range either way, and small enough for every C library to read.
  constexpr std::int64_t farthest_exponent = 9999;

  // Up to 15 digits and their power of ten are exact as doubles, so one division rounds correctly. Most numbers are
  // such.
  if (decimal.exponent == 0 && decimal.size() <= std::numeric_limits<double>::digits10) {
    double whole = 0;
    double scale = 1;
    for (std::int64_t i = 0; i < decimal.size(); ++i) whole = (whole * 10) + decimal.digit(i);
    for (std::size_t i = 0; i < decimal.fraction.size(); ++i) scale *= 10;
    return whole / scale;
  }

  std::string digits = std::string(decimal.whole).append(decimal.fraction);
  digits.erase(0, digits.find_first_not_of('0'));
  if (digits.empty()) return 0;
  const std::int64_t point = decimal.exponent + std::ssize(digits) - std::ssize(decimal.fraction);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.size() > deciding_digits) digits.erase(deciding_digits).push_back('1');
  const std::int64_t exponent = std::clamp(point - std::ssize(digits), -farthest_exponent, farthest_exponent);
  return std::strtod(digits.append("e").append(std::to_string(exponent)).c_str(), nullptr);
}

}  // namespace

std::string canonical_word(std::string_view word) {
  constexpr std::string_view british = "colour";
  std::string canonical;
  canonical.reserve(word.size());
  for (const char c : word) {
    canonical += folded_letter(c);
    if (canonical.back() == 'r' && canonical.ends_with(british)) canonical.erase(canonical.size() - 2, 1);
  }
  return canonical;
}

bool spells_word(std::string_view written, std::string_view word) {
  if (written.size() == word.size()) return std::ranges::equal(written, word, {}, folded_letter);
  // Only "colour" has a canonical form of another length.
  return written.size() > word.size() && !word.empty() && folded_letter(written.front()) == word.front() &&
         word.find("color") != std::string_view::npos && canonical_word(written) == word;
}

Result<double> parse_number(std::string_view text) {
  std::string_view rest = scan::trim(text);
  const bool negative = scan::take_sign(rest);
  const std::optional<scan::Decimal> decimal = scan::take_decimal(rest);
  if (!decimal || !rest.empty()) {
    if (auto mistake = scan::number_mistake(text)) return std::move(*mistake);
    return failure(quote(text) + " is not a number");
  }
  const double number = nearest_double(*decimal);
  if (number > std::numeric_limits<float>::max()) {
    return failure("the number " + quote(text) + " is too large for a float, whose finite range ends near 3.4e38");
  }
  return negative ? 0 - number : number;
}

std::optional<bool> parse_boolean(std::string_view text) {
  const auto is = [&](std::string_view word) { return scan::same_letters(text, word); };
  if (is("true") || is("yes") || is("on")) return true;
  if (is("false") || is("no") || is("off")) return false;
  return std::nullopt;
}

Comparison take_comparison(std::string_view& test) {
  constexpr std::array<std::pair<std::string_view, Comparison>, 7> signs{{{"<=", Comparison::at_most},
                                                                          {">=", Comparison::at_least},
                                                                          {"==", Comparison::equal},
                                                                          {"!=", Comparison::not_equal},
                                                                          {"<", Comparison::less},
                                                                          {">", Comparison::greater},
                                                                          {"=", Comparison::equal}}};
  for (const auto& [sign, comparison] : signs) {
    if (!test.starts_with(sign)) continue;
    test.remove_prefix(std::min(test.find_first_not_of(' ', sign.size()), test.size()));
    return comparison;
  }
  return Comparison::equal;
}

std::string format_number(double number) {
  if (number == 0) return "0";
  const bool usual = std::abs(number) >= 1e-6 && std::abs(number) < 1e15;
  std::array<char, 32> buffer{};
  const auto written = std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                                     usual ? std::chars_format::fixed : std::chars_format::scientific);
  return {buffer.data(), written.ptr};
}

std::string quote(std::string_view text) {
  constexpr std::size_t most_characters = 60;
  const std::size_t size = scan::size_of_characters(text, most_characters);
  std::string quoted = "\"";
  return quoted.append(text.substr(0, size)).append(size < text.size() ? "...\"" : "\"");
}

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates) {
  // Any one letter is a single edit from any other, which says nothing.
  std::size_t most = word.size() < 2 ? 0 : std::min<std::size_t>((word.size() + 1) / 3, 3);
  const std::string_view* best = nullptr;
  for (const std::string_view& candidate : candidates) {
    const std::size_t edits = edits_between(word, candidate, most);
    if (edits > most || candidate == word) continue;
    best = &candidate;
    if (edits == 0) break;
    most = edits - 1;
  }
  return best != nullptr ? "; did you mean " + quote(*best) + "?" : "";
}

std::string alternatives(std::span<const std::string_view> words) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 < words.size() ? ", " : " or ";
    list += words[i];
  }
  return list;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(scan::first_character(text).size);
  return count;
}

}  // namespace cueline::detail
