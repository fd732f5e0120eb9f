#include "values/trail_source.hpp"

#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include "cueline/detail/recall.hpp"
#include "cueline/detail/text.hpp"
#include "values/world.hpp"

namespace cueline::tracks {
namespace {

constexpr std::array all_steerings{Steering::xy, Steering::xz, Steering::space};

/// It reads the leader's earlier place, and then the parent's rows.
class TrailSource final : public Motion {
 public:
  using Lenders = std::array<ChannelId, all_steerings.size()>;

  /// If it `is_local`, the leader's place is in the track's space, and else in the world.
  TrailSource(const Trail& trail, bool is_local, const Lenders& lenders)
      : lag_(trail.lag), offset_(trail.offset), plane_(trail.plane), is_local_(is_local), lenders_(lenders) {}

  [[nodiscard]] Value value(const Sample& sample) const override {
    const std::span<const Value> rows = sample.reads.subspan(1);
    if (is_local_ && offset_ == Value{}) return sample.reads[0];
    const Value world = is_local_ ? to_world(sample.reads[0], rows) : sample.reads[0];
    return to_local(shifted(world, offset_), rows).value_or(sample.beneath);
  }
  [[nodiscard]] Travel travel(const Sample& sample, Steering steering) const override {
    return {sample.reads.empty() ? std::nullopt : detail::unpacked_heading(sample.reads[0], steering)};
  }
  [[nodiscard]] std::optional<ChannelId> lender(std::optional<Steering> steering) const override {
    return lenders_.at(static_cast<std::size_t>(steering.value_or(plane_)));
  }
  [[nodiscard]] std::string describe() const override {
    return "follow where the leader was " + detail::format_number(to_seconds(lag_)) + " s ago";
  }

 private:
  Time lag_{};
  Value offset_;
  Steering plane_;
  bool is_local_;
  Lenders lenders_;
};

/// The arguments are an actor's own packed heading, its parent's in the world, and the parent's rows. An actor that
/// stands on something that moves is carried along, so the one that moved last counts.
Value world_heading_formula(std::span<const Value> arguments) {
  const Value& own = arguments[0];
  const Value& carried = arguments[1];
  if (own == Value{} || (carried != Value{} && carried[3] < own[3])) return carried;
  return {dot3(arguments[2], own), dot3(arguments[3], own), dot3(arguments[4], own), own[3]};
}

/// The arguments are a packed heading in the world and a parent's rows.
Value local_heading_formula(std::span<const Value> arguments) {
  std::array rows{arguments[1], arguments[2], arguments[3]};
  for (Value& row : rows) row[3] = 0;
  Value heading = to_local(arguments[0], rows).value_or(Value{});
  heading[3] = arguments[0][3];
  return heading;
}

ChannelId derived_heading(TrackLowering& track, ActorId actor, std::string name, Formula formula,
                          std::vector<ChannelId> headings, std::span<const ChannelId> rows) {
  const ChannelId channel = track.channel(
      actor, {.name = std::move(name), .type = ValueType::quaternion, .access = Property::Access::hidden});
  headings.insert(headings.end(), rows.begin(), rows.end());
  track.derive(channel, formula, headings);
  return channel;
}

ChannelId world_heading_of(TrackLowering& track, ActorId actor, Steering steering) {
  const ChannelId own = detail::heading_channel(track, track.channel(actor, "position"), steering);
  const std::optional<ActorId> parent = track.parent_of(actor);
  if (!parent) return own;
  return derived_heading(track, actor, "world heading " + std::to_string(static_cast<int>(steering)),
                         world_heading_formula, {own, world_heading_of(track, *parent, steering)},
                         parent_rows(track, actor));
}

/// The leader's earlier heading, in the track's space.
ChannelId lender_for(TrackLowering& track, const Trail& trail, bool is_local, Steering steering) {
  const ChannelId heading =
      is_local || !track.parent_of(trail.leader)
          ? detail::heading_channel(track, track.channel(trail.leader, "position"), steering, trail.lag)
          : detail::earlier_heading(track, world_heading_of(track, trail.leader, steering), trail.lag);
  if (is_local || trail.rows.empty()) return heading;
  return derived_heading(track, track.actor(),
                         "local heading of channel " + std::to_string(static_cast<std::size_t>(heading)),
                         local_heading_formula, {heading}, trail.rows);
}

}  // namespace

TrailFeed make_trail_source(TrackLowering& track, const Trail& trail) {
  // Two actors on one boat leave their trail on its deck, not on the sea.
  const bool is_local = !trail.rows.empty() && track.parent_of(trail.leader) == track.parent_of(track.actor());
  const ChannelId place = is_local ? track.channel(trail.leader, "position") : world_position_of(track, trail.leader);
  std::vector<ChannelId> reads{detail::earlier_channel(track, place, trail.lag)};
  reads.insert(reads.end(), trail.rows.begin(), trail.rows.end());
  TrailSource::Lenders lenders{};
  for (const Steering steering : all_steerings)
    lenders.at(static_cast<std::size_t>(steering)) = lender_for(track, trail, is_local, steering);
  return {std::make_shared<const TrailSource>(trail, is_local, lenders), std::move(reads)};
}

}  // namespace cueline::tracks
