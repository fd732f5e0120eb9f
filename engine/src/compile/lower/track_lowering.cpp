// What a kind may ask for a track: operands, layers, cues and sounds.
#include <algorithm>
#include <utility>

#include "compile/lower/context.hpp"
#include "cueline/lowering.hpp"
#include "program/access.hpp"

namespace cueline {

detail::LoweringContext::LoweringContext(Build& owner, const Subject& about) : build(&owner), subject(about) {
  if (subject.source == nullptr) return;
  clips.reserve(subject.source->clips.size());
  for (const PlacedClip& written : subject.source->clips) {
    const Clip& clip = owner.program.clip_of(subject.track, count_of(clips));
    const bool is_step = written.detail != nullptr && written.detail->step != nullptr;
    const auto fades_from = written.fades_from == none ? std::nullopt : std::optional<std::size_t>(written.fades_from);
    clips.push_back({*written.fields, clips.size(), clip.start, clip.end, owner.program.loop_of(clip).pass, fades_from,
                     is_step ? written.detail->copy : subject.copy});
  }
}

std::span<const ClipView> TrackLowering::clips() const { return context().clips; }

Operand TrackLowering::constant(const Value& value) { return context().build->terms.constant(value); }

Operand TrackLowering::compute(Formula formula, std::span<const Operand> arguments, std::size_t width) {
  return context().build->terms.computed(formula, arguments,
                                         static_cast<std::uint8_t>(std::clamp<std::size_t>(width, 1, 4)));
}

Operand TrackLowering::compute(Formula formula, std::initializer_list<Operand> arguments, std::size_t width) {
  return compute(formula, std::span(arguments), width);
}

Operand TrackLowering::sample(const ClipView& clip, ChannelId channel, Time time, Instant instant) {
  if (clip.start >= detail::never) return detail::Terms::zero();
  detail::Build& build = *context().build;
  const detail::Track& track = build.program.tracks[context().subject.track];
  const detail::Side side = instant == Instant::as_seen ? detail::Side::at : detail::Side::before_starts;
  const std::uint32_t moment =
      detail::append(build.program.moments, {track.clock, {std::clamp(time, Time{}, detail::horizon), side}});
  const Operand term = build.terms.placeholder();
  build.terms.define(term, detail::Calculation::Kind::sample, detail::width_of(type_of(channel)),
                     static_cast<std::uint32_t>(channel), moment,
                     track.clips.first + static_cast<std::uint32_t>(clip.index));
  return term;
}

Layer TrackLowering::layer(const LayerDef& definition) {
  context().layers.push_back({definition, std::vector<detail::LayerDraft::Part>(context().clips.size())});
  return {context(), context().layers.size() - 1};
}

void TrackLowering::cue(const ClipView& clip, const CueDef& definition) {
  detail::Build& build = *context().build;
  detail::Instance& instance = *context().subject.instance;
  const bool at_last_tick = definition.at_last_tick && clip.end > clip.start;
  if (definition.waits && clip.end == forever) error(clip.fields, "an endless clip cannot wait; give it a duration");
  if (definition.waits && definition.name == "true") {
    warn(clip.fields, R"("wait" takes a name for the game to hear, and this one is "true"; try "wait: line")");
  }
  if (context().muted() || clip.start >= detail::never || (at_last_tick && clip.end == forever)) return;
  if (definition.waits && !at_last_tick) instance.waits.emplace(clip.start, &clip.fields);
  if (build.is_sketch) return;
  const auto [shared, is_new] = build.cue_data.try_emplace(definition.data, 0);
  if (is_new && definition.data != nullptr) shared->second = build.data(*definition.data);
  build.program.cues.push_back({.time = at_last_tick ? clip.end : clip.start,
                                .length = at_last_tick || !definition.waits ? Time{} : clip.end - clip.start,
                                .name = build.text(definition.name),
                                .data = shared->second,
                                .track = context().subject.track,
                                .clip = static_cast<std::uint32_t>(clip.index),
                                .column = clip.fields.place().column,
                                .waits = definition.waits,
                                .once = definition.once,
                                .backward = definition.backward,
                                .cosmetic = definition.cosmetic,
                                .just_before = at_last_tick});
}

void TrackLowering::sound(const ClipView& clip, SoundDef definition) {
  // A `when` mutes a track in some layouts only. Its sounds keep their places in the list, so that the others have the
  // same ids in every layout.
  detail::Build& build = *context().build;
  if (context().muted() && !build.has_inputs) return;
  build.program.sounds.push_back({std::move(definition.volume), definition.clip_in, build.text(definition.file),
                                  context().subject.track, static_cast<std::uint32_t>(clip.index), definition.free_run,
                                  definition.repeats, context().muted() ? Time{} : forever});
}

const Node* TrackLowering::wait_at(Time time) const {
  const std::map<Time, const Node*>& waits = context().subject.instance->waits;
  const auto found = waits.find(time);
  return found == waits.end() ? nullptr : found->second;
}

void TrackLowering::defer(std::function<void(TrackLowering&)> check) {
  context().build->deferred.emplace_back(context().subject, std::move(check));
}

Operand Layer::start_value(const ClipView& clip) {
  std::optional<Operand>& term = context_->layers[index_].parts[clip.index].start_value;
  if (!term) term = context_->build->terms.placeholder();
  return *term;
}

Operand Layer::last_value(const ClipView& clip) {
  std::optional<Operand>& term = context_->layers[index_].parts[clip.index].last_value;
  if (!term) term = context_->build->terms.placeholder();
  return *term;
}

void Layer::ramp(const ClipView& clip, Operand from, Operand to) { feed(clip, from, to, nullptr); }

void Layer::feed(const ClipView& clip, Operand from, Operand to, std::shared_ptr<const Source> source,
                 std::span<const ChannelId> reads) {
  // Orientations blend in another way on a channel that reads others, and no mute or answer may change that.
  detail::Channel& channel =
      context_->build->program.channels[static_cast<std::size_t>(context_->layers[index_].definition.channel)];
  if (source && !reads.empty() && channel.type == ValueType::quaternion) channel.reads = true;
  if (clip.start >= detail::never) return;
  detail::LayerDraft::Part& part = context_->layers[index_].parts[clip.index];
  part.from = from;
  part.to = to;
  part.source = detail::ClipValues::ramp;
  if (!source || context_->muted()) return;
  part.source = detail::append(context_->build->program.sources, {std::move(source), context_->build->reads(reads)});
}

void Layer::prefill(const ClipView& clip, std::span<const Operand> operands) {
  const std::uint32_t source = context_->layers[index_].parts[clip.index].source;
  if (source >= detail::ClipValues::absent) return;
  detail::SourceUse& use = context_->build->program.sources[source];
  operands = operands.first(std::min(operands.size(), use.source->table_size() / Value().size()));
  std::vector<Operand>& listed = context_->build->listed_operands;
  use.operands = {detail::count_of(listed), static_cast<std::uint32_t>(operands.size())};
  listed.insert(listed.end(), operands.begin(), operands.end());
}

namespace detail {
namespace {

/// Null if the clip has been left out.
SourceUse* source_fed_to(const Layer& layer, const ClipView& clip) {
  LoweringContext& context = Access::context(layer);
  const std::uint32_t source = context.layers[Access::index(layer)].parts[clip.index].source;
  return source < ClipValues::absent ? &context.build->program.sources[source] : nullptr;
}

}  // namespace

void cut_into_pieces(Layer& layer, const ClipView& clip, const Pieces& pieces) {
  if (SourceUse* use = source_fed_to(layer, clip)) use->pieces = &pieces;
}

void mark_as_animator(Layer& layer, Animation animation) {
  Access::context(layer).layers[Access::index(layer)].watches.back().animation = animation;
}

void mark_as_motion(Layer& layer, const ClipView& clip, const Motion& motion) {
  if (SourceUse* use = source_fed_to(layer, clip)) use->motion = &motion;
}

}  // namespace detail

void Layer::observe(std::span<const ChannelId> channels, std::shared_ptr<const Observer> observer,
                    std::span<const Operand> operands) {
  channels = channels.first(std::min(channels.size(), Value().size()));
  context_->layers[index_].watches.push_back(
      {{channels.begin(), channels.end()}, std::move(observer), {operands.begin(), operands.end()}});
}

}  // namespace cueline
