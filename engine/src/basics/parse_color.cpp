#include <algorithm>
#include <array>
#include <charconv>

#include "basics/color_names.hpp"
#include "basics/scan.hpp"
#include "cueline/detail/text.hpp"
#include "cueline/values.hpp"

namespace cueline {
namespace {

Color unpack_color(std::uint32_t rgba) {
  const auto part = [rgba](unsigned shift) { return static_cast<float>(((rgba >> shift) & 0xFFU) / 255.0); };
  return {part(24), part(16), part(8), part(0)};
}

std::optional<Color> color_from_hex(std::string_view digits) {
  const bool doubled = digits.size() == 3 || digits.size() == 4;
  if (!doubled && digits.size() != 6 && digits.size() != 8) return std::nullopt;
  std::array<char, 8> full{};
  full.fill('f');
  const std::size_t copies = doubled ? 2 : 1;
  for (std::size_t i = 0; i < digits.size() * copies; ++i) full[i] = digits[i / copies];
  std::uint32_t rgba = 0;
  const char* const end = full.data() + full.size();
  if (std::from_chars(full.data(), end, rgba, 16).ptr != end) return std::nullopt;
  return unpack_color(rgba);
}

/// A number up to `full`, or a percentage, as a share.
Result<double> color_share(std::string_view text, double full) {
  const bool percent = text.ends_with('%');
  const double top = percent ? 100 : full;
  Result<double> number = detail::parse_number(text.substr(0, text.size() - (percent ? 1 : 0)));
  if (!number) return number;
  if (*number < 0 || *number > top)
    return failure(detail::quote(text) + " is outside 0.." + detail::format_number(top));
  return *number / top;
}

/// `255, 0, 0, 0.5` or `255 0 0 / 50%`.
std::vector<std::string_view> rgb_arguments(std::string_view text) {
  if (text.find(',') != std::string_view::npos) return detail::scan::split(text, ",");
  const std::size_t slash = text.find('/');
  std::vector<std::string_view> parts = detail::scan::split(detail::scan::trim(text.substr(0, slash)), " ");
  if (slash == std::string_view::npos) return parts;
  if (parts.size() != 3) return {};
  parts.push_back(detail::scan::trim(text.substr(slash + 1)));
  return parts;
}

Result<Color> color_from_call(const detail::scan::Call& call, std::string_view text) {
  const auto refuse = [text](const std::string& cause) { return failure("the colour " + detail::quote(text) + cause); };
  if (!call.closed) return refuse(" is cut off; it needs quotes, as in \"rgb(255, 0, 0)\"");
  const std::vector<std::string_view> parts = rgb_arguments(call.arguments);
  if (parts.size() != 3 && parts.size() != 4) return refuse(" needs red, green and blue, and may add an alpha");
  std::array<float, 4> shares{1, 1, 1, 1};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Result<double> share = color_share(parts[i], i < 3 ? 255 : 1);
    if (!share) return refuse(" cannot be read: " + share.error().front().message);
    shares[i] = static_cast<float>(*share);
  }
  return Color{shares[0], shares[1], shares[2], shares[3]};
}

std::string color_hint(std::string_view text, std::string_view name) {
  if (color_from_hex(text)) return "; did you mean \"#" + std::string(text) + "\"?";
  std::vector<std::string_view> names;
  names.reserve(detail::named_colors.size());
  for (const detail::NamedColor& color : detail::named_colors) names.push_back(color.name);
  const std::string near = detail::suggestion(name, names);
  return near.empty() ? R"x(; write a CSS name, "#rrggbb" or "rgb(255, 0, 0)")x" : near;
}

}  // namespace

Result<Color> parse_color(std::string_view text) {
  text = detail::scan::trim(text);
  if (text.starts_with('#')) {
    if (const std::optional<Color> color = color_from_hex(text.substr(1))) return *color;
    return failure("the colour " + detail::quote(text) + " needs 3, 4, 6 or 8 hexadecimal digits");
  }
  if (const auto call = detail::scan::as_call(text); call && (call->name == "rgb" || call->name == "rgba")) {
    return color_from_call(*call, text);
  }
  const std::string name = detail::canonical_word(text);
  const auto found = std::ranges::equal_range(detail::named_colors, name, {}, &detail::NamedColor::name);
  if (!found.empty()) return unpack_color(found.front().rgba);
  return failure("unknown colour " + detail::quote(text) + color_hint(text, name));
}

}  // namespace cueline
