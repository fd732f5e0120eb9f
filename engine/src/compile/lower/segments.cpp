// Cuts each layer into the stretches in which its inputs stay the same, and works out what `rest` is made of in each.
#include <algorithm>
#include <bit>

#include "compile/lower/context.hpp"
#include "compile/lower/shown_clips.hpp"
#include "mix/mixer.hpp"
#include "mix/progress.hpp"

namespace cueline::detail {
namespace {

class Segmenter {
 public:
  Segmenter(Build& build, LayerDraft& draft, std::uint32_t layer)
      : build_(&build),
        program_(&build.program),
        draft_(&draft),
        index_(layer),
        layer_(&build.program.layers[layer]),
        clips_(build.program.tracks[layer_->track].clips.of(build.program.clips)),
        width_(static_cast<std::uint8_t>(std::bit_width(layer_->mask | 1U))) {}

  /// Stops at a clip that is one too many to be active at once, and returns it.
  [[nodiscard]] std::optional<std::uint32_t> run() {
    if (const std::optional<Value>& rest = draft_->definition.rest) {
      held_ = build_->terms.constant(*rest);
      beneath_ = 0;
    }
    const auto start_of = [this](std::uint32_t clip) { return clips_[clip].start; };
    const std::vector<std::uint32_t> order = order_by(clips_.size(), start_of);

    layer_->segments.first = count_of(program_->segments);
    add_segment(Time::min());
    for (std::span<const std::uint32_t> coming = order;;) {
      Time time = coming.empty() ? forever : start_of(coming.front());
      for (const std::uint32_t clip : active_) time = std::min(time, next_edge(clips_[clip]));
      time = std::min(time, shown_.next_change());
      if (time >= never) break;
      std::size_t starting = 0;
      while (starting < coming.size() && start_of(coming[starting]) == time) ++starting;
      pass(time, coming.first(starting));
      if (active_.size() > build_->limits.active_clips) return active_[build_->limits.active_clips];
      coming = coming.subspan(starting);
    }
    layer_->segments.count = count_of(program_->segments) - layer_->segments.first;
    for (std::uint32_t clip = 0; clip < clips_.size(); ++clip) define_last_value(clip);
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_fed(std::uint32_t clip) const { return draft_->parts[clip].source != ClipValues::absent; }

  /// When an active clip next ends a segment. Orientations choose their hemispheres as a segment starts, so each blend
  /// of theirs has segments of its own.
  [[nodiscard]] Time next_edge(const Clip& clip) const {
    if (layer_->blend.rule != Blend::quaternion) return clip.end;
    const ClipStyle& style = program_->styles[clip.style];
    Time next = clip.end;
    for (const Time edge : {clip.start + style.blend_in, clip.end == forever ? forever : clip.end - style.blend_out}) {
      if (edge > program_->segment_starts.back()) next = std::min(next, edge);
    }
    return next;
  }

  /// First the clips that end, then those of length 0 one at a time, then those that start.
  void pass(Time time, std::span<const std::uint32_t> starting) {
    ending_.clear();
    for (const std::uint32_t clip : active_) {
      if (clips_[clip].end == time) ending_.push_back(clip);
    }
    std::erase_if(active_, [&](std::uint32_t clip) { return clips_[clip].end == time; });
    hold(ending_);
    for (const std::uint32_t clip : starting) {
      if (clips_[clip].end != time) continue;
      define_start_value(clip);
      add_segment(time);
      if (!is_fed(clip)) continue;
      hold({&clip, 1});
      shown_.pass_instant_clip(clip);
    }
    for (const std::uint32_t clip : starting) {
      if (clips_[clip].end != time) define_start_value(clip);
    }
    for (const std::uint32_t clip : starting) {
      if (clips_[clip].end != time && is_fed(clip)) active_.push_back(clip);
    }
    add_segment(time);
  }

  void add_segment(Time start) {
    program_->segment_starts.push_back(start);
    const std::span<const std::uint32_t> shown = shown_.at(start, active_);
    const bool alone = shown.size() == 1;
    Segment segment{.actives = alone ? shown.front() : count_of(program_->actives),
                    .count = static_cast<std::uint16_t>(shown.size())};
    if (beneath_ == 0) {
      segment.rest = Segment::all_held;
    } else if (beneath_ != 1) {
      segment.rest = Segment::partly_held;
      program_->partial_rests.push_back({count_of(program_->segments), beneath_});
    }
    program_->segments.push_back(segment);
    build_->segment_helds.push_back(held_);
    if (!alone) program_->actives.insert(program_->actives.end(), shown.begin(), shown.end());
    program_->room.inputs = std::max(program_->room.inputs, count_of(shown));
  }

  /// The mixer's rule 4. The shares depend on no value, so only the values are left for each player to work out.
  void hold(std::span<const std::uint32_t> ended) {
    inputs_.assign(first_clip_input, {});
    for (const std::uint32_t clip : ended) {
      const double weight = program_->styles[clips_[clip].style].holds ? last_weight(*program_, clips_[clip]) : 0;
      if (weight > 0) inputs_.push_back({.clip = clip, .weight = weight});
    }
    if (inputs_.size() == first_clip_input) return;
    share_out(layer_->blend, beneath_, inputs_);
    const double beneath = inputs_[beneath_input].share;
    const auto terms =
        std::count_if(inputs_.begin() + held_input, inputs_.end(), [](const Input& input) { return input.share != 0; });
    double held_share = 0;
    for (const Input& input : std::span(inputs_).subspan(held_input)) held_share += input.share;
    pairs_.clear();
    for (std::size_t i = held_input; i < inputs_.size(); ++i) {
      if (inputs_[i].share == 0) continue;
      if (terms > 1) pairs_.push_back(build_->terms.constant({inputs_[i].share / held_share}));
      pairs_.push_back(i == held_input ? held_ : last_value(inputs_[i].clip));
    }
    if (terms > 0) held_ = terms == 1 ? pairs_.front() : build_->terms.held(index_, pairs_, width_);
    beneath_ = static_cast<float>(beneath);
  }

  /// In the segment that is added next.
  void define_start_value(std::uint32_t clip) {
    const std::optional<Operand> term = draft_->parts[clip].start_value;
    if (!term) return;
    if (active_.empty() && beneath_ == 0) {
      build_->terms.alias(*term, held_);
    } else if (active_.empty() && beneath_ == 1 && layer_->mix != Mix::replace) {
      build_->terms.alias(*term, build_->terms.constant(merged(first_rest(*layer_, {}), layer_->mask, {})));
    } else {
      build_->terms.define(*term, Calculation::Kind::start_value, width_, index_, clip, count_of(program_->segments));
    }
  }

  /// The end of a ramp that the clip finishes on, if it is one.
  [[nodiscard]] std::optional<Operand> plain_last_value(std::uint32_t clip) const {
    const LayerDraft::Part& part = draft_->parts[clip];
    if (part.source != ClipValues::ramp) return std::nullopt;
    if (part.from == part.to) return part.to;
    const Progress end = progress_at(*program_, clips_[clip], {clips_[clip].end});
    if (program_->styles[clips_[clip].style].mode == LoopMode::accumulate && end.phase.pass > 0) return std::nullopt;
    if (end.eased == 1) return part.to;
    return end.eased == 0 ? std::optional(part.from) : std::nullopt;
  }

  Operand last_value(std::uint32_t clip) {
    if (const std::optional<Operand> plain = plain_last_value(clip)) return *plain;
    std::optional<Operand>& term = draft_->parts[clip].last_value;
    if (!term) term = build_->terms.placeholder();
    return *term;
  }

  void define_last_value(std::uint32_t clip) {
    const std::optional<Operand> term = draft_->parts[clip].last_value;
    if (!term || !is_fed(clip) || clips_[clip].end == forever) return;
    if (const std::optional<Operand> plain = plain_last_value(clip)) {
      build_->terms.alias(*term, *plain);
    } else {
      build_->terms.define(*term, Calculation::Kind::last_value, width_, index_, clip);
    }
  }

  Build* build_;
  Program* program_;
  LayerDraft* draft_;
  std::uint32_t index_;
  LayerData* layer_;
  std::span<const Clip> clips_;
  std::uint8_t width_;
  ShownClips shown_{*program_, clips_};

  Operand held_ = Terms::zero();
  float beneath_ = 1;
  std::vector<std::uint32_t> active_, ending_;
  std::vector<Input> inputs_;
  std::vector<Operand> pairs_;
};

std::uint32_t stack_layer(LoweringContext& context, const LayerData& layer) {
  Build& build = *context.build;
  Channel& channel = build.program.channels[layer.channel];
  // One component of another space may be any of the channel's own, as under a parent that is turned.
  channel.driven |= layer.space != none && layer.mask != 0 ? all_components : layer.mask;
  if (!layer.is_lead_in && ++build.channels[layer.channel].layers > build.limits.tracks_per_property) {
    build.give_up(
        context.composition().report, *context.subject.fields,
        over_limit(build.limits.tracks_per_property, "tracks on one property with copies and nested timelines"));
  }
  return append(build.program.layers, layer);
}

void add_layer(LoweringContext& context, LayerDraft& draft, bool is_lead_in = false) {
  Build& build = *context.build;
  Program& program = build.program;
  const LayerDef& definition = draft.definition;
  const auto channel = static_cast<std::uint32_t>(definition.channel);
  const ValueType type = program.channels[channel].type;
  const LayerData layer{.snap = definition.snap,
                        .channel = channel,
                        .track = context.subject.track,
                        .clip_values = count_of(program.clip_values),
                        .space = definition.space
                                     ? append(program.spaces, {*definition.space, build.reads(definition.space_reads)})
                                     : none,
                        .mix = definition.mix,
                        .mask = static_cast<Mask>(definition.mask & first_components(width_of(type))),
                        .blend = definition.blend.value_or(Blend::of(type)),
                        .is_lead_in = is_lead_in};
  bool& reads = program.channels[channel].reads;
  reads = reads || !definition.space_reads.empty();
  for (const LayerDraft::Part& part : draft.parts) {
    program.clip_values.push_back({.source = part.source});
    build.clip_ends.push_back({part.from, part.to});
    reads = reads || (part.source < ClipValues::absent && program.sources[part.source].reads.count > 0);
  }
  const std::uint32_t index = stack_layer(context, layer);
  if (const std::optional<std::uint32_t> excess = Segmenter(build, draft, index).run()) {
    build.give_up(context.composition().report, context.clips[*excess].fields,
                  over_limit(build.limits.active_clips, "clips active at once on one track"));
  }

  for (LayerDraft::Watch& watch : draft.watches) {
    const Range operands{count_of(build.listed_operands), count_of(watch.operands)};
    build.listed_operands.insert(build.listed_operands.end(), watch.operands.begin(), watch.operands.end());
    const std::uint32_t observer =
        append(program.observers, {std::move(watch.observer), index, operands, watch.animation});
    for (std::size_t lane = 0; lane < watch.channels.size(); ++lane) {
      stack_layer(context, {.channel = static_cast<std::uint32_t>(watch.channels[lane]),
                            .track = layer.track,
                            .observer = observer,
                            .lane = static_cast<std::uint8_t>(lane),
                            .mask = 1});
    }
  }
  build.tracks[layer.track].may_idle |= definition.may_idle || definition.rest.has_value();
}

bool starts_late(const Program& program, std::uint32_t clock) {
  while (clock != 0 && program.clocks[clock].loop.start == Time{}) clock = program.clocks[clock].parent;
  return clock != 0;
}

}  // namespace

void add_layers(LoweringContext& context) {
  Program& program = context.build->program;
  const std::uint32_t first = count_of(program.layers);
  for (LayerDraft& draft : context.layers) add_layer(context, draft);
  program.tracks[context.subject.track].layers = {first, count_of(program.layers) - first};

  if (!starts_late(program, program.tracks[context.subject.track].clock)) return;
  for (const LayerDraft& draft : context.layers) {
    if (!draft.definition.rest) continue;
    LayerDraft lead_in{draft.definition, std::vector<LayerDraft::Part>(draft.parts.size())};
    add_layer(context, lead_in, true);
  }
}

}  // namespace cueline::detail
