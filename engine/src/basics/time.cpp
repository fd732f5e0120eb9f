#include "cueline/time.hpp"

#include <algorithm>
#include <cmath>

namespace cueline {
namespace {

/// Just inside what a count of ticks or frames can hold.
constexpr double countable = 9e18;

FrameRate usable_rate(FrameRate rate) { return {std::max(rate.frames, 1), std::max(rate.seconds, 1)}; }

}  // namespace

Time FrameRate::time_of(std::int64_t frame) const {
  const FrameRate rate = usable_rate(*this);
  if (std::abs(static_cast<double>(frame)) / rate.per_second() * ticks_per_second > countable) {
    return frame < 0 ? -forever : forever;
  }
  // frame · ticks / frames, in parts that each fit in 64 bits.
  const std::int64_t ticks = ticks_per_second * rate.seconds;
  const std::int64_t spare = ticks % rate.frames;
  const std::int64_t half = frame < 0 ? -(rate.frames / 2) : rate.frames / 2;
  return Time{frame * (ticks / rate.frames) + frame / rate.frames * spare +
              (frame % rate.frames * spare + half) / rate.frames};
}

std::int64_t FrameRate::frame_at(Time time) const {
  const double estimate = to_seconds(time) * usable_rate(*this).per_second();
  auto frame = static_cast<std::int64_t>(std::clamp(estimate, -countable, countable));
  if (std::max(std::abs(estimate), std::abs(static_cast<double>(time.count()))) >= countable) return frame;
  while (time_of(frame) > time) --frame;
  while (time_of(frame + 1) <= time) ++frame;
  return frame;
}

std::string format_time(Time time) {
  if (time == forever) return "forever";
  if (time <= -forever) return "-forever";
  const std::int64_t ticks = std::abs(time.count());
  std::string text = time.count() < 0 ? "-" : "";
  text += std::to_string(ticks / ticks_per_second);
  const std::int64_t fraction = ticks % ticks_per_second;
  if (fraction == 0) return text;
  // A tick is longer than a nanosecond, so nine decimals are always enough.
  for (std::int64_t scale = 10;; scale *= 10) {
    const std::int64_t decimals = (fraction * scale + ticks_per_second / 2) / ticks_per_second;
    if ((decimals * ticks_per_second + scale / 2) / scale == fraction) {
      return text.append(".").append(std::to_string(scale + decimals), 1);
    }
  }
}

}  // namespace cueline
