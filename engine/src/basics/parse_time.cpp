#include <algorithm>
#include <cmath>
#include <limits>

#include "basics/scan.hpp"
#include "cueline/detail/text.hpp"
#include "cueline/time.hpp"

namespace cueline {
namespace {

/// A million hours, so that three times can be added without overflow.
constexpr std::uint64_t most_ticks = std::uint64_t{1'000'000} * 3600 * ticks_per_second;
constexpr std::uint64_t too_many_ticks = most_ticks + 1;

/// A unit that lasts `ticks / parts`.
struct TimeUnit {
  std::uint64_t ticks = ticks_per_second;
  std::uint64_t parts = 1;
};

/// The whole part of `factor` times what follows the point, by long multiplication from the last digit.
std::uint64_t fraction_times(const detail::scan::Decimal& number, std::uint64_t factor) {
  std::uint64_t carry = 0;
  for (std::int64_t i = number.size() - 1; i >= number.point() && (i >= 0 || carry > 0); --i) {
    const std::uint64_t digit = number.digit(i);
    carry = digit * (factor / 10) + (digit * (factor % 10) + carry) / 10;
  }
  return carry;
}

/// Exact however many digits there are, with halves rounded up. It counts half ticks, and stops at `too_many_ticks`.
std::uint64_t nearest_tick(const detail::scan::Decimal& number, TimeUnit unit) {
  const std::uint64_t factor = 2 * unit.ticks;
  const std::uint64_t halves_per_unit = factor / unit.parts;
  std::uint64_t halves = 0;
  std::uint64_t remainder = 0;
  for (std::int64_t i = 0; i < number.point() && (i < number.size() || halves + remainder > 0); ++i) {
    const std::uint64_t digit = number.digit(i);
    if (halves > 2 * most_ticks / 10 || (digit > 0 && halves_per_unit > 2 * most_ticks / digit)) return too_many_ticks;
    remainder = remainder * 10 + digit * (factor % unit.parts);
    halves = halves * 10 + digit * halves_per_unit + remainder / unit.parts;
    remainder %= unit.parts;
  }
  halves += (remainder + fraction_times(number, factor)) / unit.parts;
  return std::min((halves + 1) / 2, too_many_ticks);
}

std::optional<std::uint64_t> read_with_unit(std::string_view text, FrameRate rate) {
  const std::optional<detail::scan::Decimal> number = detail::scan::take_decimal(text);
  if (!number) return std::nullopt;
  const std::string_view unit = detail::scan::trim(text);
  if (unit.empty() || detail::scan::same_letters(unit, "s")) return nearest_tick(*number, {});
  if (detail::scan::same_letters(unit, "ms")) return nearest_tick(*number, {ticks_per_second, 1000});
  if (!detail::scan::same_letters(unit, "f")) return std::nullopt;
  return nearest_tick(*number, {static_cast<std::uint64_t>(ticks_per_second * std::max(rate.seconds, 1)),
                                static_cast<std::uint64_t>(std::max(rate.frames, 1))});
}

/// `m:ss` or `h:mm:ss`, with decimals on the seconds alone. Only the first field may reach 60.
std::optional<std::uint64_t> read_clock(std::string_view text) {
  auto fields_left = std::count(text.begin(), text.end(), ':');
  if (fields_left > 2) return std::nullopt;
  std::uint64_t ticks = 0;
  for (bool first = true; fields_left >= 0; --fields_left, first = false) {
    detail::scan::Decimal field;
    field.whole = detail::scan::take_digits(text);
    if (field.whole.empty() || (!first && nearest_tick(field, {1, 1}) >= 60)) return std::nullopt;
    if (fields_left > 0 && !detail::scan::take(text, ':')) return std::nullopt;
    if (fields_left == 0 && detail::scan::take(text, '.')) field.fraction = detail::scan::take_digits(text);
    ticks = ticks > most_ticks / 60 ? too_many_ticks : ticks * 60 + nearest_tick(field, {});
  }
  return text.empty() ? std::optional(ticks) : std::nullopt;
}

/// The simplest fraction that equals `value`, or else the nearest that fits, by continued fractions.
FrameRate simplest_rate(double value) {
  constexpr double largest = std::numeric_limits<std::int32_t>::max();
  FrameRate previous{0, 1};
  FrameRate best{1, 0};
  double rest = value;
  while (true) {
    const double whole = std::floor(rest);
    const double frames = whole * best.frames + previous.frames;
    const double seconds = whole * best.seconds + previous.seconds;
    if (frames > largest || seconds > largest) return best;
    previous = std::exchange(best, {static_cast<std::int32_t>(frames), static_cast<std::int32_t>(seconds)});
    if (frames / seconds == value || rest == whole) return best;
    rest = 1 / (rest - whole);
  }
}

}  // namespace

Result<Time> parse_time(std::string_view text, FrameRate rate) {
  std::string_view rest = detail::scan::trim(text);
  const bool negative = detail::scan::take_sign(rest);
  const bool clock = rest.find(':') != std::string_view::npos;
  const std::optional<std::uint64_t> ticks = clock ? read_clock(rest) : read_with_unit(rest, rate);
  if (!ticks) {
    if (auto mistake = detail::scan::number_mistake(text)) return std::move(*mistake);
    return failure(
        detail::quote(text).append(clock ? " is not a time; write 1:30.5 or 1:02:03, with the later fields below 60"
                                         : " is not a time; write a number of seconds, or 1.5s, 250ms, 36f or 1:30.5"));
  }
  if (*ticks > most_ticks) return failure("the time " + detail::quote(text) + " is too large: it is past the limit");
  const Time time{static_cast<std::int64_t>(*ticks)};
  return negative ? -time : time;
}

Result<FrameRate> parse_frame_rate(std::string_view text) {
  const std::size_t slash = text.find('/');
  const Result<double> frames = detail::parse_number(text.substr(0, slash));
  const Result<double> seconds = slash == std::string_view::npos ? 1.0 : detail::parse_number(text.substr(slash + 1));
  if (!frames || !seconds) {
    if (auto mistake = detail::scan::number_mistake(text)) return std::move(*mistake);
    return failure(detail::quote(text) + " is not a frame rate; write a number such as 60, 29.97 or 30000/1001");
  }
  if (*frames <= 0 || *seconds <= 0) return failure("the frame rate " + detail::quote(text) + " must be above 0");
  const double rate = *frames / *seconds;
  if (rate < 1e-3 || rate > 1e6) {
    return failure("the frame rate " + detail::quote(text) + " is past the limit; it must be from 0.001 to 1000000");
  }
  return simplest_rate(rate);
}

}  // namespace cueline
