#include "edit/cutscene/spelling.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <locale>
#include <sstream>
#include <vector>

namespace cueline::edit {
namespace {

template <class Number, class... Precision>
std::string printed(Number number, std::chars_format format, Precision... precision) {
  std::array<char, 400> buffer{};
  const Number signless = number == 0 ? Number{0} : number;
  return {buffer.data(),
          std::to_chars(buffer.data(), buffer.data() + buffer.size(), signless, format, precision...).ptr};
}

/// Spells a time in `unit`, with the fewest decimals that read back as the same tick.
std::string in_unit(Time time, double per_second, std::string_view unit, FrameRate rate) {
  std::string text;
  for (int decimals = 0; decimals <= 15; ++decimals) {
    text = printed(to_seconds(time) * per_second, std::chars_format::fixed, decimals).append(unit);
    if (parse_time(text, rate).value_or(forever) == time) break;
  }
  return text;
}

std::string as_clock(Time time, std::string_view model) {
  if (time < Time{}) return '-' + as_clock(-time, model);
  const auto padded = [](const std::string& field) {
    return std::min(field.find('.'), field.size()) < 2 ? '0' + field : field;
  };
  const std::int64_t minutes = time / std::chrono::minutes(1);
  const std::string seconds = ':' + padded(format_time(time % std::chrono::minutes(1)));
  const bool has_hours = std::ranges::count(model, ':') == 2;
  const std::string first = std::to_string(has_hours ? minutes / 60 : minutes);
  return (model.find(':') == 2 && model.starts_with('0') ? padded(first) : first) +
         (has_hours ? ':' + padded(std::to_string(minutes % 60)) : "") + seconds;
}

int to_byte(float channel) { return static_cast<int>(std::lround(std::clamp(channel, 0.0F, 1.0F) * 255)); }

}  // namespace

std::optional<double> read_number(std::string_view text) {
  std::istringstream in{std::string(text)};
  in.imbue(std::locale::classic());
  double number = 0;
  if (char rest = 0; !(in >> number) || in >> rest) return std::nullopt;
  return number;
}

std::string spell_number(double number) {
  const double rounded = read_number(printed(number, std::chars_format::general, 12)).value_or(number);
  return printed(rounded, std::chars_format::fixed);
}

double with_decimals(double number, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return std::round(number * scale) / scale;
}

double to_three_digits(double number) {
  if (number == 0) return 0;
  const double scale = std::pow(10.0, std::max(0.0, 2 - std::floor(std::log10(std::abs(number)))));
  return std::round(number * scale) / scale;
}

std::string spell_float(float number) { return printed(number, std::chars_format::fixed); }

std::string spell_time(Time time, std::string_view model, FrameRate rate) {
  if (time == Time{}) return "0";
  if (model.empty() || model == "0") {
    const bool frames = time % std::chrono::milliseconds(1) != Time{} && rate.time_of(rate.frame_at(time)) == time;
    model = frames ? "0f" : "0";
  }
  if (model.find(':') != std::string_view::npos) return as_clock(time, model);
  const std::string_view unit = model.substr(model.find_last_of("0123456789.") + 1);
  if (unit.find_first_of("fF") != std::string_view::npos) return in_unit(time, rate.per_second(), unit, rate);
  if (unit.find_first_of("mM") != std::string_view::npos) return in_unit(time, 1000, unit, rate);
  return format_time(time).append(unit);
}

Time tidy_time(Time time, FrameRate rate) {
  using FourDecimals = std::chrono::duration<std::int64_t, std::ratio<1, 10'000>>;
  if (rate.time_of(rate.frame_at(time)) == time) return time;
  return std::chrono::duration_cast<Time>(std::chrono::round<FourDecimals>(time));
}

std::string shift_time(std::string_view text, Time shift, FrameRate rate, bool is_name) {
  if (text.empty()) return spell_time(shift, {}, rate);
  if (shift == Time{}) return std::string(text);
  if (const Result<Time> time = parse_time(text, rate)) return spell_time(*time + shift, text, rate);

  std::size_t sign = is_name ? std::string_view::npos : text.find_first_of("+-");
  while (sign != std::string_view::npos && !parse_time(text.substr(sign + 1), rate)) {
    sign = text.find_first_of("+-", sign + 1);
  }
  if (sign == std::string_view::npos) {
    return std::string(text) + (shift < Time{} ? " - " : " + ") + spell_time(std::chrono::abs(shift), {}, rate);
  }
  const std::size_t digits = text.find_first_not_of(' ', sign + 1);
  const Time offset = *parse_time(text.substr(digits), rate) * (text[sign] == '-' ? -1 : 1) + shift;
  std::string anchor(text.substr(0, digits));
  if (offset == Time{}) return anchor.substr(0, anchor.find_last_not_of(' ', sign - 1) + 1);
  anchor[sign] = offset < Time{} ? '-' : '+';
  return anchor + spell_time(std::chrono::abs(offset), text.substr(digits), rate);
}

std::string spell_color(Color color, std::string_view model) {
  std::vector<int> bytes{to_byte(color.r), to_byte(color.g), to_byte(color.b)};
  if (const std::size_t open = model.find('('); open != std::string_view::npos) {
    const std::string_view comma = model.find(", ") != std::string_view::npos ? ", " : ",";
    std::string text(model.substr(0, open + 1));
    for (const int byte : bytes) text.append(text.size() > open + 1 ? comma : "").append(std::to_string(byte));
    if (color.a < 1 || std::ranges::count(model, ',') == 3) {
      text.append(comma).append(spell_number(std::round(color.a * 1000.0) / 1000));
    }
    return text + ')';
  }
  const bool hex = model.starts_with('#');
  if (color.a < 1 || (hex && (model.size() == 5 || model.size() == 9))) bytes.push_back(to_byte(color.a));
  const bool brief = hex && model.size() <= 5 && std::ranges::all_of(bytes, [](int byte) { return byte % 17 == 0; });
  const bool upper = hex && model.find_first_of("ABCDEF") != std::string_view::npos;
  const std::string_view digits = upper ? "0123456789ABCDEF" : "0123456789abcdef";
  std::string text = "#";
  for (const int byte : bytes) text.append(brief ? 0 : 1, digits[byte / 16]) += digits[byte % 16];
  return text;
}

}  // namespace cueline::edit
