#include "stage/paint/image_header.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

namespace cueline::stage {
namespace {

constexpr std::string_view xml_spaces = " \t\r\n";

std::uint32_t big_endian(std::string_view bytes, std::size_t at, std::size_t count) {
  std::uint32_t number = 0;
  for (const char byte : bytes.substr(std::min(at, bytes.size()), count)) {
    number = (number << 8U) | static_cast<unsigned char>(byte);
  }
  return number;
}

Result<ImageHeader> jpeg_header(std::string_view bytes) {
  for (std::size_t at = 2; at + 9 <= bytes.size() && big_endian(bytes, at, 1) == 0xFF;) {
    const std::uint32_t marker = big_endian(bytes, at + 1, 1);
    const bool starts_frame = (marker & 0xF0U) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (starts_frame) {
      return ImageHeader{ImageHeader::Format::jpeg, static_cast<double>(big_endian(bytes, at + 7, 2)),
                         static_cast<double>(big_endian(bytes, at + 5, 2))};
    }
    const bool stands_alone = marker <= 1 || (marker >= 0xD0 && marker <= 0xD9);
    if (stands_alone) break;
    at += marker == 0xFF ? 1 : 2 + big_endian(bytes, at + 2, 2);
  }
  return failure("it is a damaged JPEG file");
}

void skip_any(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

std::string_view attribute(std::string_view tag, std::string_view name) {
  while (true) {
    skip_any(tag, xml_spaces);
    const std::size_t open = tag.find_first_of("\"'");
    const std::size_t close = open == std::string_view::npos ? open : tag.find(tag[open], open + 1);
    if (close == std::string_view::npos) return {};
    if (tag.substr(0, tag.find_first_of("= \t\r\n")) == name) return tag.substr(open + 1, close - open - 1);
    tag.remove_prefix(close + 1);
  }
}

std::optional<double> take_number(std::string_view& text) {
  skip_any(text, " \t\r\n,+");
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{}) return std::nullopt;
  text.remove_prefix(end - text.data());
  return number;
}

/// None for a length, such as `100%`, that depends on a page around the picture.
std::optional<double> svg_length(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, double>, 7> units{
      {{"", 1}, {"px", 1}, {"pt", 96.0 / 72}, {"pc", 16}, {"in", 96}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4}}};
  const std::optional<double> number = take_number(text);
  for (const auto& [unit, pixels] : units) {
    if (number && text == unit) return *number * pixels;
  }
  return std::nullopt;
}

Result<ImageHeader> svg_header(std::string_view tag) {
  std::string_view view_box = attribute(tag, "viewBox");
  std::array<double, 4> view{};
  for (double& number : view) number = take_number(view_box).value_or(0);
  const ImageHeader header{ImageHeader::Format::svg, svg_length(attribute(tag, "width")).value_or(view[2]),
                           svg_length(attribute(tag, "height")).value_or(view[3])};
  if (header.width > 0 && header.height > 0) return header;
  return failure("its <svg> needs a width and a height, or a viewBox");
}

}  // namespace

Result<ImageHeader> read_image_header(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) {
    if (bytes.size() < 24 || bytes.substr(12, 4) != "IHDR") return failure("it is a damaged PNG file");
    return ImageHeader{ImageHeader::Format::png, static_cast<double>(big_endian(bytes, 16, 4)),
                       static_cast<double>(big_endian(bytes, 20, 4))};
  }
  if (bytes.starts_with("\xFF\xD8")) return jpeg_header(bytes);
  for (std::size_t at = bytes.find('<'); at != std::string_view::npos; at = bytes.find('<', at)) {
    const std::string_view rest = bytes.substr(at);
    if (rest.starts_with("<svg")) return svg_header(rest.substr(4, rest.find('>') - 4));
    at = rest.starts_with("<!--") ? bytes.find("-->", at) : at + 1;
  }
  return failure("it is not a PNG, JPEG or SVG file");
}

}  // namespace cueline::stage
