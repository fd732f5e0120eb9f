#include "values/value_track.hpp"

#include <algorithm>
#include <bit>

#include "cueline/detail/clip_sources.hpp"
#include "cueline/detail/math.hpp"
#include "cueline/detail/text.hpp"
#include "values/keys_source.hpp"
#include "values/wave_source.hpp"

namespace cueline::tracks {
namespace {

Value merge_formula(std::span<const Value> arguments) {
  return merged(arguments[0], static_cast<Mask>(arguments[1][0]), arguments[2]);
}

Value sum_formula(std::span<const Value> arguments) {
  Value sum{};
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = arguments[0][i] + arguments[1][i];
  return sum;
}

Value compose_formula(std::span<const Value> arguments) {
  return detail::normalized(detail::compose(arguments[0], arguments[1]));
}

Mix mix_of(const Node& track) {
  const std::string_view mix = track["mix"].text();
  if (mix == "add") return Mix::add;
  return mix == "multiply" ? Mix::multiply : Mix::replace;
}

}  // namespace

ValueTrack::ValueTrack(TrackLowering& track, ChannelId channel)
    : track_(&track),
      type_(track.type_of(channel)),
      definition_{.channel = channel, .mix = mix_of(track.fields()), .snap = track.fields()["snap"].number()} {
  if (!track.fields()["relative_to_current"].boolean() || track.clips().empty()) return;
  definition_.may_idle = true;
  // The first to start that has a start: turning to face something, before it, does not count.
  relative_clip_ = std::ranges::min_element(track.clips(), {}, [](const ClipView& clip) {
                     return clip.fields["face"] ? forever : clip.start;
                   })->index;
}

std::size_t ValueTrack::width() const { return std::bit_width(definition_.mask | 1U); }

void ValueTrack::lower() {
  definition_.mask = 0;
  for (const ClipView& clip : track_->clips()) definition_.mask |= mask_of(clip);
  layer_ = track_->layer(definition_);
  for (const ClipView& clip : track_->clips()) {
    if (has_sound_fields(clip)) lower_clip(clip);
  }
}

Mask ValueTrack::written_mask(const Node& value) { return track_->read(value, type_).mask; }

Mask ValueTrack::mask_of(const ClipView& clip) {
  Mask mask = 0;
  for (const std::string_view field : {"from", "to", "by", "set"}) {
    if (const Node& value = clip.fields[field]; value && !(ignores_from(clip) && field == "from"))
      mask |= written_mask(value);
  }
  for (const Node& key : clip.fields["keys"].items()) mask |= written_mask(key["value"]);
  return mask;
}

bool ValueTrack::has_sound_fields(const ClipView& clip) {
  const Node& fields = clip.fields;
  const std::string_view source = source_of(fields);
  if (source.empty()) {
    track_->error(fields, fields["wave"] ? R"(a "wave" needs a source of values to move between: "to" or "by")"
                                         : R"(this clip needs a source of values, such as "to" or "set")");
    return false;
  }
  bool sound = true;
  for (const Node::Entry& entry : fields.entries()) {
    if (goes_with_source(entry.key, source)) continue;
    track_->error(entry.value,
                  is_source_key(entry.key)
                      ? "a clip has exactly one source of values, but this one has both " + detail::quote(source) +
                            " and " + detail::quote(entry.key)
                      : detail::quote(entry.key) + " has no meaning in a clip with " + detail::quote(source));
    sound = false;
  }
  if (fields["wave"] && fields["ease"])
    track_->error(fields["ease"], R"(a clip with a "wave" takes no "ease": the wave gives its shape)");
  if (fields["wave"] && fields["speed"])
    track_->error(fields["speed"], R"(a clip with a "wave" takes no "speed"; give the wave a "period")");
  if (fields["free_run"].boolean() && !may_run_free(fields))
    track_->error(fields["free_run"], R"("free_run" is only for a clip with a "wave" or with "loops: forever")");
  return sound;
}

Operand ValueTrack::merge(Operand value, Mask mask, Operand others, std::optional<Mask> wanted) {
  if ((wanted.value_or(definition_.mask) & ~mask) == 0) return value;
  return track_->compute(merge_formula, {value, track_->constant({static_cast<double>(mask)}), others},
                         wanted ? 4 : width());
}

Operand ValueTrack::written_end(const ClipView& clip, const Node& value, End end, Operand from) {
  const Partial written = track_->read(value, type_);
  const Operand constant = track_->constant(written.value);
  if ((definition_.mask & ~written.mask) == 0) return constant;
  return merge(constant, written.mask, end == End::to ? from : layer_->start_value(clip));
}

Operand ValueTrack::from_of(const ClipView& clip) {
  const Node& from = clip.fields["from"];
  return from && !ignores_from(clip) ? written_end(clip, from, End::from, {}) : layer_->start_value(clip);
}

Operand ValueTrack::moved_by(const ClipView& clip, Operand from) {
  // Across a crossfade it counts from where the clip before will end, so that a chain of `by` adds up.
  const bool chains = clip.fades_from && !clip.fields["wave"] && (!clip.fields["from"] || ignores_from(clip));
  const Operand origin = chains ? layer_->last_value(track_->clips()[*clip.fades_from]) : from;
  const Operand step = track_->constant(track_->read(clip.fields["by"], type_).value);
  return track_->compute(type_ == ValueType::quaternion ? compose_formula : sum_formula, {origin, step}, width());
}

void ValueTrack::lower_clip(const ClipView& clip) {
  const Node& fields = clip.fields;
  const Blend blend = definition_.blend.value_or(Blend::of(type_));
  if (const Node& value = fields["set"]) {
    const Operand set = written_end(clip, value, End::from, {});
    layer_->ramp(clip, set, set);
  } else if (fields["keys"]) {
    const auto keys = std::make_shared<const KeysSource>(*track_, fields, type_, blend, definition_.mask);
    const Operand start = keys->needs_start() ? layer_->start_value(clip) : track_->constant(keys->first_value());
    layer_->feed(clip, start, merge(track_->constant(keys->last_key().value), keys->last_key().mask, start), keys);
    detail::cut_into_pieces(*layer_, clip, keys->pieces());
    travels(clip, keys);
  } else {
    const Operand from = from_of(clip);
    const Operand to =
        final_to(clip, from, fields["to"] ? written_end(clip, fields["to"], End::to, from) : moved_by(clip, from));
    if (fields["wave"]) {
      feed_wave(*track_, *layer_, clip, from, to, type_, blend);
      return;
    }
    layer_->feed(clip, from, to, source_between(clip));
    travels(clip, nullptr);
  }
}

}  // namespace cueline::tracks
