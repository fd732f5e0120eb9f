#include "cache/stacks.hpp"

#include "mix/mixer.hpp"

namespace cueline::detail {

void Stacks::add(const Program& program, std::uint32_t channel, void* target, Mask mask) {
  const Channel& data = program.channels[channel];
  const std::size_t first = levels_.size();
  make_room(data.layers.count, levels_);
  for (const std::uint32_t index : data.layers.of(program.stacks)) {
    const LayerData& layer = program.layers[index];
    levels_.push_back({.layer = index,
                       .lowest = levels_.size() == first,
                       .nested = program.tracks[layer.track].clock != 0,
                       .blend = layer.blend,
                       .clamped = data.clamped});
  }
  levels_.back().target = target;
  levels_.back().mask = data.type == ValueType::boolean ? 0 : mask;
}

void Stacks::forget_plans() {
  for (Level& level : levels_) level.begin = forever;
}

void Stacks::replan(Evaluator& evaluator, Level& level, Time time) {
  const Program& program = evaluator.program();
  const LayerData& layer = program.layers[level.layer];
  const Value& base = evaluator.base(layer.channel);
  if (layer.observer != none) {
    const Observer::Observation& observed = evaluator.observation(layer);
    level.begin = time;
    level.end = std::max(observed.steady_until, time + Time{1});
    level.form = observed.value ? Plan::Form::still : Plan::Form::idle;
    level.direct = true;
    if (observed.value) level.to = {(*observed.value)[layer.lane]};
    return;
  }

  const std::uint32_t segment = segment_at(program, layer.segments, time);
  const Plan plan = is_plain(program, segment) ? plain_plan(program, layer.feeds, segment)
                                               : work_out_plan(program, layer, segment, time);
  const double weight = evaluator.track_weight(layer.track);
  level.begin = plan.begin;
  level.end = plan.end;
  level.form = weight == 0 ? Plan::Form::idle : plan.form;
  level.index = plan.segment;
  level.direct = false;
  if (level.form != Plan::Form::ramp && level.form != Plan::Form::still) return;

  level.from = evaluator.load(plan.from);
  level.to = evaluator.load(plan.to);
  level.direct = level.lowest && layer.mix == Mix::replace && weight == 1 && layer.snap == 0;
  if (level.direct) {
    level.from = merged(level.from, layer.mask, base);
    level.to = merged(level.to, layer.mask, base);
  }
  level.origin = plan.origin;
  level.length = plan.length;
  level.polynomial = program.polynomials[plan.ease];
  // Between ends that have overflowed a ramp is NaN, where the mixer would hand one of them on untouched.
  if (!are_modest(level.from) || !are_modest(level.to)) {
    level.form = Plan::Form::general;
  } else {
    level.index = plan.ease;
  }
}

Value Stacks::over(Evaluator& evaluator, Level& level, Time playhead, const Value& beneath) {
  const Program& program = evaluator.program();
  const auto layer = [&]() -> const LayerData& { return program.layers[level.layer]; };
  const auto under = [&]() -> const Value& { return level.lowest ? evaluator.base(layer().channel) : beneath; };
  Time time = playhead;
  if (level.nested) {
    evaluator.go_to(playhead);
    const std::optional<Instant> local = evaluator.instant_on(program.tracks[layer().track].clock);
    if (!local) return under();
    time = local->time;
  }
  if (time < level.begin || time >= level.end) {
    evaluator.go_to(playhead);
    replan(evaluator, level, time);
    const bool is_simple =
        level.form == Plan::Form::still || (level.form == Plan::Form::ramp && level.polynomial != nullptr);
    level.whole = is_simple && level.direct && !level.nested && level.target != nullptr && are_modest(level.to);
  }
  if (level.form == Plan::Form::idle) return under();
  if (level.form == Plan::Form::general) return evaluator.over(layer(), {level.index, {time}}, under());

  Value value = level.to;
  if (level.form == Plan::Form::ramp) {
    const double progress = fraction(time - level.origin, level.length);
    value = between(level.blend, level.from, level.to,
                    level.polynomial != nullptr ? (*level.polynomial)(progress) : program.eases[level.index](progress));
  }
  if (level.form == Plan::Form::source) {
    const std::uint32_t clip = program.segments[level.index].actives;
    value = evaluator.clip_value(layer(), {clip, program.styles[program.clip_of(layer().track, clip).style].weight},
                                 {time}, {});
  }
  if (!level.direct) value = apply(layer(), under(), value, evaluator.track_weight(layer().track));
  return level.clamped ? clamped(value) : value;
}

inline void Stacks::store(const Level& level, const Value& value) {
  if (level.mask == 0) *static_cast<bool*>(level.target) = value[0] != 0;
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (has_component(level.mask, i)) static_cast<float*>(level.target)[i] = static_cast<float>(value[i] + 0.0);
  }
}

void Stacks::prefetch() const {
  constexpr std::size_t most = 4;
  for (const Level& level : std::span(levels_).first(std::min(levels_.size(), most))) {
    detail::prefetch(&level.begin);
    detail::prefetch(&level.from);
  }
}

void Stacks::write(Evaluator& evaluator, Time time) {
  prefetch();
  Value beneath{};
  for (Level& level : levels_) {
    if (level.whole && time >= level.begin && time < level.end) {
      const Value value = level.form == Plan::Form::still
                              ? level.to
                              : between(level.blend, level.from, level.to,
                                        (*level.polynomial)(fraction(time - level.origin, level.length)));
      store(level, level.clamped ? clamped(value) : value);
      continue;
    }
    beneath = over(evaluator, level, time, beneath);
    if (level.target == nullptr) continue;
    if (!are_modest(beneath))
      beneath = representable(beneath, evaluator.base(evaluator.program().layers[level.layer].channel));
    store(level, beneath);
  }
}

}  // namespace cueline::detail
