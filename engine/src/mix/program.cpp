#include "mix/program.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cueline::detail {

Value representable(Value value, const Value& fallback) {
  constexpr double largest = std::numeric_limits<float>::max();
  for (std::size_t i = 0; i < value.size(); ++i) {
    value[i] = std::isnan(value[i]) ? fallback[i] : std::clamp(value[i], -largest, largest);
  }
  return value;
}

Loop Program::loop_of(const Clip& clip) const {
  const Style& style = styles[clip.style];
  const Time whole = clip.end == forever ? forever : clip.end - clip.start;
  return {clip.start, clip.end, style.passes > 1 ? style.pass : whole, style.loop_delay, style.passes, style.mode};
}

Time Program::playhead_time(std::uint32_t clock, Time local) const {
  for (; clock != 0; clock = clocks[clock].parent) local = clocks[clock].outward(local);
  return local;
}

Time Program::playhead_length(std::uint32_t clock, Time length) const {
  for (; clock != 0; clock = clocks[clock].parent) length = clocks[clock].speed.outward(length);
  return length;
}

std::string Program::path_of(std::uint32_t channel) const {
  return actors[channels[channel].actor].name + '.' + texts[channels[channel].name];
}

std::string_view Program::actor_name(const Track& track) const {
  return track.actor == none ? std::string_view() : actors[track.actor].name;
}

}  // namespace cueline::detail
