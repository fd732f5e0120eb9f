#include "window/model/time_view.hpp"

#include <array>
#include <cmath>

#include "window/model/format.hpp"

namespace cueline::window {
namespace {

constexpr double view_margin = 0.015;  ///< Before 0, as a share of the span.
constexpr double shortest_span = 0.02;
constexpr double latest_start = 1e8;
constexpr float label_spacing = 64;

struct TickStep {
  double seconds = 1;
  int parts = 1;
};

TickStep step_of_at_least(double seconds) {
  static constexpr std::array<TickStep, 14> steps{{{0.001, 5},
                                                   {0.01, 5},
                                                   {0.1, 2},
                                                   {0.25, 5},
                                                   {0.5, 5},
                                                   {1, 4},
                                                   {2, 4},
                                                   {5, 5},
                                                   {10, 5},
                                                   {30, 6},
                                                   {60, 6},
                                                   {300, 5},
                                                   {600, 5},
                                                   {1800, 6}}};
  for (const TickStep step : steps) {
    if (step.seconds >= seconds) return step;
  }
  return {3600 * std::exp2(std::ceil(std::log2(seconds / 3600))), 4};
}

std::string tick_label(Time time) {
  if (time < std::chrono::minutes(1)) return number_text(to_seconds(time), 3) + "s";
  std::string clock = clock_text(time);
  clock.erase(clock.find_last_not_of('0') + 1);
  if (clock.ends_with('.')) clock.pop_back();
  return clock;
}

}  // namespace

void TimeView::fit(Time length) {
  span_ = std::max(shortest_span, to_seconds(length) / (1 - 3 * view_margin));
  scroll_to(-span_);
}

void TimeView::zoom(float x, double factor, Time length) {
  const double share = (x - area_.x) / std::max(area_.w, 1.0F);
  const double fixed = start_ + share * span_;
  span_ = limited(span_ / factor, shortest_span, std::max({span_, 4 * to_seconds(length), 10.0}));
  scroll_to(fixed - share * span_);
}

void TimeView::pan(float points) { scroll_to(start_ - to_seconds(duration_of(points))); }

void TimeView::scroll_to(double seconds) { start_ = limited(seconds, -view_margin * span_, latest_start); }

void TimeView::reveal(Time time) {
  if (time > last()) scroll_to(to_seconds(time) - 0.05 * span_);
  if (time < first()) scroll_to(to_seconds(time) - 0.95 * span_);
}

float TimeView::x_of(Time time) const {
  return area_.x + static_cast<float>(std::clamp((to_seconds(time) - start_) / span_ * area_.w, -1e5, 1e5));
}

Time TimeView::duration_of(float points) const { return from_seconds(points * span_ / std::max(area_.w, 1.0F)); }

float TimeView::width_of(Time duration) const { return static_cast<float>(to_seconds(duration) / span_ * area_.w); }

std::vector<TimeView::Tick> TimeView::ticks(FrameRate rate) const {
  const float frame_width = width_of(rate.time_of(1));
  const bool in_frames = frame_width >= label_spacing / 10;
  TickStep step = step_of_at_least(to_seconds(duration_of(label_spacing)));
  if (in_frames) {
    const int frames = frame_width >= label_spacing ? 1 : frame_width >= label_spacing / 5 ? 5 : 10;
    step = {frames / rate.per_second(), frames};
  }
  const double minor = step.seconds / step.parts;
  std::vector<Tick> ticks;
  auto count = static_cast<std::int64_t>(std::max(0.0, start_ / minor - step.parts));
  for (; static_cast<double>(count) * minor <= start_ + span_; ++count) {
    const Time time = from_seconds(static_cast<double>(count) * minor);
    ticks.push_back({x_of(time)});
    if (count % step.parts == 0) ticks.back().label = in_frames ? std::to_string(count) + "f" : tick_label(time);
  }
  return ticks;
}

}  // namespace cueline::window
