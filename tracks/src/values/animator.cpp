#include "values/animator.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "cueline/detail/heading_tally.hpp"
#include "cueline/detail/text.hpp"
#include "values/parameter_types.hpp"
#include "values/parameters.hpp"

namespace cueline::tracks {
namespace {

using detail::HeadingTally;
using Steer = AnimatorDraft::Steer;

constexpr std::array<std::string_view, 3> animator_keys{"speed", "horizontal", "vertical"};
constexpr std::array<std::string_view, 3> usual_parameters{"Speed", "Horizontal", "Vertical"};
constexpr std::uint32_t no_steer = UINT32_MAX;

std::optional<Heading> straight_heading(const Sample& sample, Steering plane) {
  return heading_between(sample.from, sample.to, plane, sample.backward);
}

class Animator final : public Observer {
 public:
  Animator(std::vector<Steer> steers, std::size_t clips, detail::Animation animation)
      : by_end_(std::move(steers)), of_clip_(clips, no_steer), animation_(animation) {
    std::ranges::sort(by_end_, {}, [](const Steer& steer) { return std::pair(steer.end, steer.clip); });
    for (std::uint32_t i = 0; i < by_end_.size(); ++i) of_clip_[by_end_[i].clip] = i;
  }

  [[nodiscard]] Observation observe(const Observed& layer) const override {
    const Time now = layer.now();
    HeadingTally tally(now);
    Time steady_until = forever;
    for (const std::uint32_t clip : layer.active_clips()) {
      if (of_clip_[clip] != no_steer)
        steady_until = std::min(steady_until, count(layer, by_end_[of_clip_[clip]], tally));
    }
    if (tally.is_mixed()) steady_until = now;
    auto steer = tally.moving() ? by_end_.begin() : std::ranges::upper_bound(by_end_, now, {}, &Steer::end);
    for (; steer != by_end_.begin() && tally.open_to(steer[-1].end); --steer) count(layer, steer[-1], tally);
    const std::optional<Heading> heading = tally.heading();
    return {heading ? std::optional(animation_.parameters_of(*heading)) : std::nullopt, steady_until};
  }

  [[nodiscard]] std::string describe() const override {
    return animation_.plane == Steering::xz ? "animator in xz" : "animator";
  }

 private:
  /// Gives the time until which the clip's part stays the same.
  Time count(const Observed& layer, const Steer& steer, HeadingTally& tally) const {
    const Time now = layer.now();
    if (steer.face) {
      const Value way = layer.operand(*steer.face);
      if (const auto heading = heading_along(way, animation_.plane))
        tally.add({heading->x, heading->y, heading->z, now - steer.end, false}, 0, {steer.start, steer.clip}, true);
      return forever;
    }
    const Sample sample = layer.sample(steer.clip);
    Motion::Travel travel = steer.motion ? steer.motion->travel(sample, animation_.plane)
                                         : Motion::Travel{straight_heading(sample, animation_.plane), true};
    if (travel.heading) {
      // A clip that is cut off as it starts has gone nowhere, so any heading that the actor has had comes first.
      travel.heading->ago += sample.ended && now == steer.start ? now + Time{1} : sample.idle;
      travel.heading->moving = travel.heading->moving && !sample.ended;
      tally.add(*travel.heading, sample.weight, {steer.start, steer.clip});
    }
    if (sample.ended) return now;
    if (!travel.steady) return now + travel.lasts;
    return now + (sample.backward ? sample.elapsed : sample.length - sample.elapsed);
  }

  std::vector<Steer> by_end_;
  std::vector<std::uint32_t> of_clip_;
  detail::Animation animation_;
};

}  // namespace

Shape animator_shape() {
  const Shape name = Shape::of(Shape::Scalar::name);
  return Shape::of(Shape::Scalar::boolean) |
         Shape::record(
             {{"speed", name, "The parameter that is 1 while the actor travels, and else 0."},
              {"horizontal", name, "The parameter that takes the x of its heading."},
              {"vertical", name, "The parameter that takes the y of its heading."},
              {"plane", Shape::word({"xy", "xz"}),
               "The plane in which the actor walks. In xz, vertical takes the z of its heading. Default xy."}});
}

Steering plane_of(const Node& animator) { return animator["plane"].text() == "xz" ? Steering::xz : Steering::xy; }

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

AnimatorChannels declare_animator(Lowering& track, const Node& names) {
  AnimatorChannels declared;
  auto& [channels, named] = declared;
  const bool has_usual_names = names.boolean() || (names["plane"] && names.entries().size() == 1);
  for (std::size_t lane = 0; lane < animator_keys.size(); ++lane) {
    const Node& written = names[animator_keys.at(lane)];
    if (!written && !has_usual_names) continue;
    const std::string_view name = written.text(usual_parameters.at(lane));
    const ChannelId channel = parameter_channel(track, name, ValueType::number);
    if (track.type_of(channel) != ValueType::number)
      track.error(names, "the animator writes numbers, but " + detail::quote(name) + " is " +
                             std::string(type_noun(track.type_of(channel))));
    if (std::ranges::count(channels, channel) > 0)
      track.error(written, "the animator names " + detail::quote(name) + " twice");
    if (!track.is_declared(channel)) track.declare_base(channel, {});
    channels.push_back(channel);
    named |= static_cast<Mask>(1U << lane);
  }
  return declared;
}

void AnimatorDraft::finish(TrackLowering& track, const Node& names, Layer& layer) {
  const auto [channels, named] = declare_animator(track, names);
  const detail::Animation animation{plane_of(names), named};
  layer.observe(channels, std::make_shared<const Animator>(std::move(steers_), track.clips().size(), animation),
                faces_);
  detail::mark_as_animator(layer, animation);
}

}  // namespace cueline::tracks
