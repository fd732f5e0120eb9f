#include "kinds/position.hpp"

#include <algorithm>

#include "cueline/detail/built_in.hpp"
#include "cueline/detail/math.hpp"
#include "cueline/detail/pieces.hpp"
#include "values/animator.hpp"
#include "values/path_source.hpp"
#include "values/targets.hpp"
#include "values/trail_source.hpp"
#include "values/value_track.hpp"
#include "values/world.hpp"

namespace cueline::tracks {
namespace {

constexpr Mask xyz = 0b111;

/// The arguments are two places in the world and an offset.
Value midpoint_formula(std::span<const Value> arguments) {
  return shifted(Blend().between(arguments[0], arguments[1], 0.5), arguments[2]);
}

/// The arguments are a place in the world, where to stay if it cannot be reached, and the parent's rows.
Value local_formula(std::span<const Value> arguments) {
  return to_local(arguments[0], arguments.subspan(2)).value_or(arguments[1]);
}

/// The arguments are `from`, `to` and a distance. An actor that is already that near stays where it is.
Value stop_short_formula(std::span<const Value> arguments) {
  const double distance = distance_between(arguments[0], arguments[1]);
  return distance > arguments[2][0] ? Blend().between(arguments[1], arguments[0], arguments[2][0] / distance)
                                    : arguments[0];
}

Value difference_formula(std::span<const Value> arguments) { return shifted(arguments[0], arguments[1], -1); }

/// It reads the other actor's place in the world, and then the parent's rows.
class FollowSource final : public Source, public detail::Pieces {
 public:
  explicit FollowSource(const Value& offset) : offset_(offset) {}

  [[nodiscard]] Value value(const Sample& sample) const override {
    return to_local(shifted(sample.reads[0], offset_), sample.reads.subspan(1)).value_or(sample.beneath);
  }
  [[nodiscard]] std::string describe() const override { return "follow"; }

  // Only for one that has no parent.
  [[nodiscard]] std::optional<detail::PieceTable> table_of(const Sample& /*sample*/) const override {
    return detail::PieceTable{};
  }
  [[nodiscard]] detail::Piece piece_at(Time /*time*/, std::size_t /*passed*/, const Sample& /*sample*/,
                                       detail::Ends& ends, detail::Ends& /*inner*/) const override {
    ends.to = offset_;
    return {detail::Kernel::beside};
  }

 private:
  Value offset_;
};

/// The way that a `face` word points. Up and down are along both y and z, and the animator's plane keeps one of them.
Value way_of_word(std::string_view word) {
  const double sign = word == "left" || word == "up" ? -1 : 1;
  return word == "left" || word == "right" ? Value{sign} : Value{0, sign, sign};
}

/// The steps of a nested file move an actor that is cast with the `animator` that the actor was declared with.
const Node& animator_of(const TrackLowering& track) {
  const Node& fields = track.fields();
  const bool is_own = fields["animator"] || fields["clips"] || fields["mix"];
  return (is_own || detail::hides_actor_field(track, "animator") ? fields
                                                                 : track.declaration_of(track.actor()))["animator"];
}

class PositionTrack final : public ValueTrack {
 public:
  explicit PositionTrack(TrackLowering& track)
      : ValueTrack(track, track.channel("position")),
        animator_names_(&animator_of(track)),
        has_animator_(animator_names_->boolean() || !animator_names_->entries().empty()) {
    std::vector<ChannelId> rows = parent_rows(track, track.actor());
    if (track.fields()["space"].text() != "world") {
      rows_ = std::move(rows);
    } else if (!rows.empty()) {
      definition().space = Space{"world", to_world, to_local};
      definition().space_reads = std::move(rows);
    }
  }

  void lower_with_animator() {
    lower();
    if (has_animator_) animator_.finish(track(), *animator_names_, layer());
  }

 private:
  Mask mask_of(const ClipView& clip) override {
    Mask mask = clip.fields["follow"] ? xyz : ValueTrack::mask_of(clip);
    for (const Node& point : clip.fields["path"].items()) mask |= written_mask(point);
    return mask;
  }

  Mask written_mask(const Node& value) override { return is_target(value) ? xyz : ValueTrack::written_mask(value); }

  void travels(const ClipView& clip, const std::shared_ptr<const Motion>& motion) override {
    if (motion) detail::mark_as_motion(layer(), clip, *motion);
    if (has_animator_) animator_.add_travel(clip, motion);
  }

  void lower_clip(const ClipView& clip) override {
    if (clip.fields["path"]) {
      lower_path(clip);
    } else if (clip.fields["follow"]) {
      lower_follow(clip);
    } else if (clip.fields["face"]) {
      lower_face(clip);
    } else {
      ValueTrack::lower_clip(clip);
    }
  }

  Partial vector_of(const Node& value) { return track().read(value, ValueType::vector); }

  void lower_path(const ClipView& clip) {
    const PathSource::Form form{clip.fields["smooth"].boolean(), clip.fields["closed"].boolean(),
                                clip.fields["loop_mode"].text() == "ping_pong"};
    const std::span<const Node> written = clip.fields["path"].items();
    const Operand from = from_of(clip);
    std::vector<PathSource::Point> points;
    std::vector<Operand> targets;
    points.reserve(written.size());
    for (const Node& point : written) {
      if (has_sound_target(point, End::from) && is_target(point)) {
        points.push_back({.operand = targets.size()});
        targets.push_back(destination(clip, point, from, !form.closed && &point == &written.back()));
      } else {
        points.push_back({vector_of(point)});
      }
    }
    const auto& [last, is_aimed] = points.back();
    const Operand to = form.closed ? from
                       : is_aimed  ? targets.back()
                                   : merge(track().constant(last.value), last.mask, from);
    const auto path = std::make_shared<const PathSource>(std::move(points), form);
    layer().feed(clip, from, to, path);
    layer().prefill(clip, targets);
    travels(clip, path);
  }

  void lower_follow(const ClipView& clip) {
    const std::optional<ActorId> leader = track().find_actor(clip.fields["follow"]);
    if (!leader) return;
    if (const Node& lag = clip.fields["lag"]) {
      const auto [source, reads] = make_trail_source(
          track(), {*leader, lag.time(), vector_of(clip.fields["offset"]).value, rows_, plane_of(*animator_names_)});
      layer().feed(clip, track().constant({}), track().constant({}), source, reads);
      travels(clip, source);
      return;
    }
    std::vector<ChannelId> reads = rows_;
    reads.insert(reads.begin(), world_position_of(track(), *leader));
    const Operand nowhere = track().constant({});
    const auto source = std::make_shared<const FollowSource>(vector_of(clip.fields["offset"]).value);
    layer().feed(clip, nowhere, nowhere, source, reads);
    if (rows_.empty()) detail::cut_into_pieces(layer(), clip, *source);
  }

  /// It gives the layer no value, so the position is whatever it would have been.
  void lower_face(const ClipView& clip) {
    const Node& point = clip.fields["face"];
    if (clip.end != clip.start)
      track().error(clip.fields, R"(a clip with "face" has length 0; remove its "duration" or "end")");
    if (!has_animator_)
      track().warn(point, R"("face" changes nothing on a track with no animator; add "animator: true")");
    if (!point.text().empty()) {
      animator_.add_face(clip, track().constant(way_of_word(point.text())));
      return;
    }
    if (!has_sound_target(point, End::from)) return;
    const ChannelId own = definition().space ? world_position_of(track(), track().actor()) : definition().channel;
    const Mask known = definition().mix == Mix::replace ? definition().mask : Mask{0};
    const Operand here = merge(layer().start_value(clip), known, track().sample(clip, own, clip.start), xyz);
    const Partial written = vector_of(point);
    const Operand there = is_target(point) ? target(clip, point, clip.start, here)
                                           : merge(track().constant(written.value), written.mask, here, xyz);
    animator_.add_face(
        clip, track().compute(difference_formula, {there, here}, plane_of(*animator_names_) == Steering::xz ? 3 : 2));
  }

  bool has_sound_target(const Node& value, End end) {
    if (!value["stop_short"] || end == End::to) return check_target(track(), value);
    track().error(value, R"("stop_short" is only for "to")");
    return false;
  }

  Operand written_end(const ClipView& clip, const Node& value, End end, Operand from) override {
    if (!has_sound_target(value, end) || !is_target(value)) return ValueTrack::written_end(clip, value, end, from);
    if (end == End::to) return destination(clip, value, from, true);
    return target(clip, value, clip.start, rows_.empty() ? from : layer().start_value(clip));
  }

  /// A target that the clip travels to: as its pass ends if it `is_last`, and else on the way.
  Operand destination(const ClipView& clip, const Node& value, Operand from, bool is_last) {
    // With no way to go it takes no time, and must not chase an actor whom a later step moves at the same instant.
    if (clip.fields["speed"] && clip.end == clip.start) return from;
    const bool aims_ahead = is_last && value["actor"] && clip.pass != forever && !clip.fields["speed"];
    return target(clip, value, aims_ahead ? clip.start + clip.pass : clip.start, from);
  }

  Operand target(const ClipView& clip, const Node& value, Time time, Operand stay) {
    using Instant = TrackLowering::Instant;
    const Instant instant = value["between"] ? Instant::before_clips_start : Instant::as_seen;
    const auto place_of = [&](const Node& name) {
      const std::optional<ActorId> actor = track().find_actor(name);
      return actor ? track().sample(clip, world_position_of(track(), *actor), time, instant) : stay;
    };
    const std::span<const Node> pair = value["between"].items();
    const Operand first = place_of(pair.empty() ? value["actor"] : pair[0]);
    const Operand second = pair.empty() ? first : place_of(pair[1]);
    const Operand world =
        track().compute(midpoint_formula, {first, second, track().constant(vector_of(value["offset"]).value)}, 3);
    if (rows_.empty()) return world;
    std::vector<Operand> arguments{world, stay};
    for (const ChannelId row : rows_) arguments.push_back(track().sample(clip, row, time, instant));
    return track().compute(local_formula, arguments, 3);
  }

  Operand final_to(const ClipView& clip, Operand from, Operand to) override {
    const Node& in_target = clip.fields["to"]["stop_short"];
    const Node& distance = in_target ? in_target : clip.fields["stop_short"];
    if (in_target && clip.fields["stop_short"])
      track().error(in_target, R"("stop_short" is written twice in this clip)");
    return distance ? track().compute(stop_short_formula, {from, to, track().constant({distance.number()})}, width())
                    : to;
  }

  const Node* animator_names_;
  bool has_animator_;
  std::vector<ChannelId> rows_;  ///< What brings a place in the world into the track's space.
  AnimatorDraft animator_;
};

void declare_position(Lowering& actor) {
  const Node& fields = actor.fields();
  if (fields["animator"] && !detail::hides_actor_field(actor, "animator")) declare_animator(actor, fields["animator"]);
  if (&actor.declaration_of(actor.actor()) != &fields) return;
  if (const Node& spacing = fields["spacing"]) {
    if (!fields["count"]) actor.error(spacing, R"("spacing" needs a "count" of actors to space out)");
    const Value first = actor.read(fields["position"], ValueType::vector).value;
    const Value step = actor.read(spacing, ValueType::vector).value;
    actor.declare_base(actor.channel("position"), shifted(first, step, static_cast<double>(actor.copy())));
  }
  if (actor.parent_of(actor.actor())) std::ignore = world_position_of(actor, actor.actor());
}

}  // namespace

TrackKind position_kind() {
  const Shape point = shape_of(ValueType::vector);
  const Shape name = Shape::of(Shape::Scalar::name);
  const Field stop_short{"stop_short", Shape::number(0), "Ends a to this far before its target."};
  const Shape target = target_shape() | Shape::record({stop_short});
  TrackKind kind =
      value_kind({"position", ValueType::vector, {}, "Where it is, in its parent's space."}, "Moves an actor.");
  for (Field& field : kind.clip_fields) {
    if (field.name == "from" || field.name == "to" || field.name == "set") field.shape = target;
  }
  kind.clip_fields.insert(
      kind.clip_fields.end(),
      {
          {"path", Shape::list(target, 1), "Points or actors to pass through, at a constant speed."},
          {"smooth", Shape::of(Shape::Scalar::boolean), "Rounds the path into a spline."},
          {"follow", name, "An actor to stay with."},
          {"offset", point, "Where to stay from the actor that is followed, in the world."},
          {.name = "lag",
           .shape = Shape::of(Shape::Scalar::length),
           .help = "Makes a follow walk the other actor's trail, this much later, and drive the animator.",
           .yields = true},
          {"face", target | Shape::word({"left", "right", "up", "down"}),
           "A direction, a point or an actor to turn the animator's heading to."},
          stop_short,
      });
  kind.track_fields.push_back(
      {"space", Shape::word({"local", "world"}), "Whether its points are the parent's or the world's. Default local."});
  kind.track_fields.push_back(
      {"animator", animator_shape(),
       "Drives parameters from the actor's heading; true means Speed, Horizontal and Vertical."});
  kind.actor_fields.push_back({"spacing", point, "With count: how far each actor is past the one before."});
  kind.properties.push_back({.name = "world_position",
                             .type = ValueType::vector,
                             .access = Property::Access::read_only,
                             .same_as = "position"});
  kind.actor_fields.push_back({.name = "animator",
                               .shape = animator_shape(),
                               .help = "The animator of the steps that move it.",
                               .yields = true});
  kind.implied_by = {"face", "path", "follow"};
  kind.declare = declare_position;
  kind.lower = [](TrackLowering& track) { PositionTrack(track).lower_with_animator(); };
  return kind;
}

}  // namespace cueline::tracks
