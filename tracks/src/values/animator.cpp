#include "values/animator.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "cueline/detail/text.hpp"
#include "kinds/parameter.hpp"

namespace cueline::tracks {
namespace {

using Steer = AnimatorDraft::Steer;

constexpr std::array<std::string_view, 3> animator_keys{"speed", "horizontal", "vertical"};
constexpr std::array<std::string_view, 3> usual_parameters{"Speed", "Horizontal", "Vertical"};
constexpr std::uint32_t no_steer = UINT32_MAX;

/// The headings that count at one instant: those of the clips that are moving, or else those that stopped last.
class Tally {
 public:
  void add(const Heading& heading, double weight, Time now, const Steer& steer) {
    const Rank rank{heading.moving, now - heading.ago, steer.face.has_value()};
    if (rank_ && rank < *rank_) return;
    if (!rank_ || rank > *rank_) *this = {};
    rank_ = rank;
    x_ += weight * heading.x;
    y_ += weight * heading.y;
    weights_ += std::abs(weight);
    if (count_++ == 0 || std::pair(steer.start, steer.clip) > latest_clip_) {
      latest_clip_ = {steer.start, steer.clip};
      latest_ = heading;
    }
  }

  [[nodiscard]] bool moving() const { return rank_ && std::get<0>(*rank_); }
  [[nodiscard]] bool is_mixed() const { return count_ > 1; }
  /// Whether a clip that ended then could still count.
  [[nodiscard]] bool open_to(Time end) const { return !rank_ || (!moving() && end >= std::get<1>(*rank_)); }

  [[nodiscard]] std::optional<Value> parameters() const {
    if (!rank_) return std::nullopt;
    constexpr double rounding = 1e-12;
    const bool cancels = std::abs(x_) + std::abs(y_) <= rounding * weights_;
    const Heading heading = is_mixed() && !cancels ? heading_along(x_, y_).value_or(latest_) : latest_;
    return Value{moving() ? 1.0 : 0.0, heading.x, heading.y};
  }

 private:
  /// Moving, when, and whether it is a `face`, which turns an actor that has just arrived.
  using Rank = std::tuple<bool, Time, bool>;

  std::optional<Rank> rank_;
  double x_ = 0, y_ = 0, weights_ = 0;
  std::size_t count_ = 0;
  Heading latest_;
  std::pair<Time, std::uint32_t> latest_clip_;
};

class Animator final : public Observer {
 public:
  /// `lanes` says which of speed, horizontal and vertical each channel takes.
  Animator(std::vector<Steer> steers, std::size_t clips, std::vector<std::size_t> lanes)
      : by_end_(std::move(steers)), of_clip_(clips, no_steer), lanes_(std::move(lanes)) {
    std::ranges::sort(by_end_, {}, [](const Steer& steer) { return std::pair(steer.end, steer.clip); });
    for (std::uint32_t i = 0; i < by_end_.size(); ++i) of_clip_[by_end_[i].clip] = i;
  }

  [[nodiscard]] Observation observe(const Observed& layer) const override {
    const Time now = layer.now();
    Tally tally;
    Time steady_until = forever;
    for (const std::uint32_t clip : layer.active_clips()) {
      if (of_clip_[clip] != no_steer)
        steady_until = std::min(steady_until, count(layer, by_end_[of_clip_[clip]], tally));
    }
    if (tally.is_mixed()) steady_until = now;
    for (auto steer = std::ranges::upper_bound(by_end_, now, {}, &Steer::end); steer != by_end_.begin();) {
      if (!tally.open_to((--steer)->end)) break;
      count(layer, *steer, tally);
    }
    const std::optional<Value> parameters = tally.parameters();
    if (!parameters) return {std::nullopt, steady_until};
    Value written{};
    for (std::size_t i = 0; i < lanes_.size(); ++i) written[i] = (*parameters)[lanes_[i]];
    return {written, steady_until};
  }

  [[nodiscard]] std::string describe() const override { return "animator"; }

 private:
  /// Gives the time until which the clip's part stays the same.
  static Time count(const Observed& layer, const Steer& steer, Tally& tally) {
    const Time now = layer.now();
    if (steer.face) {
      const Value way = layer.operand(*steer.face);
      if (const auto heading = heading_along(way[0], way[1]))
        tally.add({heading->x, heading->y, now - steer.end, false}, 0, now, steer);
      return forever;
    }
    const Sample sample = layer.sample(steer.clip);
    Motion::Travel travel =
        steer.motion
            ? steer.motion->travel(sample)
            : Motion::Travel{
                  heading_along(sample.to[0] - sample.from[0], sample.to[1] - sample.from[1], sample.backward), true};
    if (travel.heading) {
      travel.heading->ago += sample.idle;
      travel.heading->moving = travel.heading->moving && !sample.ended;
      tally.add(*travel.heading, sample.weight, now, steer);
    }
    return !travel.steady || sample.ended ? now
                                          : now + (sample.backward ? sample.elapsed : sample.length - sample.elapsed);
  }

  std::vector<Steer> by_end_;
  std::vector<std::uint32_t> of_clip_;
  std::vector<std::size_t> lanes_;
};

}  // namespace

Shape animator_shape() {
  const Shape name = Shape::of(Shape::Scalar::name);
  return Shape::of(Shape::Scalar::boolean) |
         Shape::record({{"speed", name, "The parameter that is 1 while the actor travels, and else 0."},
                        {"horizontal", name, "The parameter that takes the x of its heading."},
                        {"vertical", name, "The parameter that takes the y of its heading."}});
}

void AnimatorDraft::add_travel(const ClipView& clip, std::shared_ptr<const Motion> motion) {
  // A clip of length 0 is never active, so it never travels.
  if (clip.end > clip.start)
    steers_.push_back({clip.start, clip.end, static_cast<std::uint32_t>(clip.index), std::nullopt, std::move(motion)});
}

void AnimatorDraft::add_face(const ClipView& clip, Operand way) {
  steers_.push_back({clip.start, clip.end, static_cast<std::uint32_t>(clip.index),
                     static_cast<std::uint32_t>(faces_.size()), nullptr});
  faces_.push_back(way);
}

void AnimatorDraft::finish(TrackLowering& track, Layer& layer) {
  const Node& names = track.fields()["animator"];
  std::vector<ChannelId> channels;
  std::vector<std::size_t> lanes;
  for (std::size_t lane = 0; lane < animator_keys.size(); ++lane) {
    const Node& written = names[animator_keys.at(lane)];
    if (!written && !names.boolean()) continue;
    const std::string_view name = written.text(usual_parameters.at(lane));
    const ChannelId channel = parameter_channel(track, name, ValueType::number);
    if (track.type_of(channel) != ValueType::number)
      track.error(names, "the animator writes numbers, but " + detail::quote(name) + " is a boolean");
    if (std::ranges::count(channels, channel) > 0)
      track.error(written, "the animator names " + detail::quote(name) + " twice");
    if (!track.is_declared(channel)) track.declare_base(channel, {});
    channels.push_back(channel);
    lanes.push_back(lane);
  }
  layer.observe(channels, std::make_shared<const Animator>(std::move(steers_), track.clips().size(), std::move(lanes)),
                faces_);
}

}  // namespace cueline::tracks
