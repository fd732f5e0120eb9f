#include "values/wave_source.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "cueline/detail/math.hpp"
#include "cueline/detail/pieces.hpp"
#include "cueline/detail/text.hpp"
#include "cueline/wave.hpp"

namespace cueline::tracks {
namespace {

/// In the order of WaveShape.
constexpr std::array<std::string_view, 8> shape_names{"saw",      "sine",   "triangle", "bounce",
                                                      "abs_sine", "square", "noise",    "flicker"};

class WaveSource final : public Source, public detail::Pieces {
 public:
  /// One wave serves every component, or each has its own.
  WaveSource(std::span<const Wave> waves, Blend blend)
      : count_(static_cast<unsigned>(waves.size())),
        blend_(blend),
        first_(waves.front()),
        others_(waves.begin() + 1, waves.end()) {
    const auto keeps_step = [&](const Wave& wave) {
      return wave.period == first_.period && wave.phase == first_.phase;
    };
    has_pieces_ = std::ranges::all_of(others_, keeps_step) && detail::is_made_of_ramps(first_, blend);
  }

  [[nodiscard]] std::optional<detail::PieceTable> table_of(const Sample& /*sample*/) const override {
    return has_pieces_ ? std::optional(detail::PieceTable{}) : std::nullopt;
  }
  [[nodiscard]] detail::Piece piece_at(Time time, std::size_t /*passed*/, const Sample& sample, detail::Ends& ends,
                                       detail::Ends& inner) const override {
    return detail::piece_of_wave(first_, count_, blend_, time, sample, ends, inner);
  }
  [[nodiscard]] bool is_ramp() const override { return count_ == 1; }

  [[nodiscard]] Value value(const Sample& sample) const override {
    if (has_pieces_) {
      detail::Ends ends;
      detail::Ends inner;
      const detail::Piece piece = piece_at(sample.elapsed, 0, sample, ends, inner);
      return detail::value_of_piece(piece, blend_, ends, inner, sample.elapsed);
    }
    const auto share = [&](unsigned component) {
      // Running backward, it comes to its end from later times, where it has no seam to step back over.
      const Wave& wave = component == 0 ? first_ : others_[component - 1];
      const bool nearing = sample.ended && !sample.backward && sample.elapsed > Time{};
      const bool leaving = sample.backward && !sample.ended && sample.elapsed == sample.length;
      return nearing || leaving ? wave.before(sample.elapsed, component) : wave(sample.elapsed, component);
    };
    if (count_ == 1) return blend_.between(sample.from, sample.to, share(0));
    Value value = sample.from;
    for (unsigned i = 0; i < count_; ++i) {
      if (sample.from[i] != sample.to[i]) value[i] = detail::ramp(sample.from[i], sample.to[i], share(i));
    }
    return value;
  }

  [[nodiscard]] std::string describe() const override {
    const Wave& wave = first_;
    const std::string name(shape_names.at(static_cast<std::size_t>(wave.shape)));
    if (wave.shape == WaveShape::flicker) return "flicker, seed " + std::to_string(wave.seed);
    std::string text = name + " wave, period " + format_time(wave.period);
    if (wave.phase != 0) text += ", phase " + detail::format_number(wave.phase);
    return wave.shape == WaveShape::noise ? text + ", seed " + std::to_string(wave.seed) : text;
  }

 private:
  unsigned count_;
  Blend blend_;
  bool has_pieces_;
  Wave first_;
  std::vector<Wave> others_;
};

/// How many components may each have a wave of their own. Those of a colour move together.
std::size_t most_waves(ValueType type) {
  if (type == ValueType::hdr_color) return 1;
  return type == ValueType::vector4 ? 4 : 3;
}

/// A list that stops short goes on with its last item.
const Node& item_for(const Node& one_or_list, std::size_t component) {
  const std::span<const Node> items = one_or_list.items();
  return items.empty() ? one_or_list : items[std::min(component, items.size() - 1)];
}

void read_flicker(Lowering& track, const Node& fields, Wave& wave) {
  for (const std::string_view key : {"gap", "blinks", "blink"}) {
    if (fields[key] && wave.shape != WaveShape::flicker)
      track.error(fields[key], detail::quote(key) + " is only for a flicker");
  }
  wave.min_gap = item_for(fields["gap"], 0).time(wave.min_gap);
  wave.max_gap = item_for(fields["gap"], 1).time(wave.max_gap);
  wave.min_blinks = static_cast<int>(item_for(fields["blinks"], 0).number(wave.min_blinks));
  wave.max_blinks = static_cast<int>(item_for(fields["blinks"], 1).number(wave.max_blinks));
  wave.blink = fields["blink"].time(wave.blink);
  if (wave.min_gap > wave.max_gap || wave.min_gap == Time{})
    track.error(fields["gap"], R"("gap" is [min, max], with min above 0 and not above max)");
  if (wave.min_blinks > wave.max_blinks)
    track.error(fields["blinks"], R"("blinks" is [min, max], with min not above max)");
  if (wave.blink == Time{}) track.error(fields["blink"], R"("blink" must be above 0)");
}

Wave read_wave(Lowering& track, const ClipView& clip, std::size_t component) {
  const Node& fields = clip.fields["wave"];
  const auto copy = static_cast<double>(clip.copy);
  Wave wave;
  wave.shape =
      static_cast<WaveShape>(std::ranges::find(shape_names, fields["shape"].text(fields.text())) - shape_names.begin());
  wave.period = item_for(fields["period"], component).time(wave.period);
  wave.phase = item_for(fields["phase"], component).number() + (copy * fields["phase_step"].number());
  wave.rest = fields["rest"].number();
  wave.swings = static_cast<bool>(clip.fields["by"]);
  wave.low = item_for(fields["clamp"], 0).number(wave.low);
  wave.high = item_for(fields["clamp"], 1).number(wave.high);
  wave.seed = static_cast<std::int64_t>(fields["seed"].number() + copy);
  if (wave.period == Time{}) track.error(fields["period"], R"("period" must be above 0)");
  if (wave.rest >= 1) track.error(fields["rest"], R"("rest" must be below 1, or the wave would never move)");
  if (wave.low > wave.high) track.error(fields["clamp"], R"("clamp" is [low, high], with low not above high)");
  read_flicker(track, fields, wave);
  return wave;
}

}  // namespace

Shape wave_shape(ValueType type) {
  const auto each = [type](const Shape& one) {
    return type == ValueType::vector || type == ValueType::vector4 ? one | Shape::list(one, 2, most_waves(type)) : one;
  };
  const auto range = [](const Shape& one) { return one | Shape::list(one, 2, 2); };
  const Shape length = Shape::of(Shape::Scalar::length);
  const Shape names = Shape::word({shape_names.begin(), shape_names.end()});
  return names | Shape::record({
                     {"shape", names, "The form of one period.", true},
                     {"period", each(length), "How long one period lasts. Default 1 s."},
                     {"phase", each(Shape::number()), "How many periods in it starts."},
                     {"phase_step", Shape::number(), "Added to the phase for each copy of the track."},
                     {"rest", Shape::number(0, 1), "The share of each period spent paused around the seam."},
                     {"clamp", Shape::list(Shape::number(), 2, 2), "The lowest and highest that the wave may go."},
                     {"seed", Shape::whole(-1e15, 1e15), "For noise and flicker. Each copy of the track adds 1."},
                     {"gap", range(length),
                      "For flicker: the least and most time between the starts of bursts. Default [1, 3]."},
                     {"blinks", range(Shape::whole(0, 1e6)),
                      "For flicker: the fewest and most blinks in a burst. Default [1, 3]."},
                     {"blink", length, "For flicker: how long it stays at 1, and then at 0. Default 50ms."},
                 });
}

void feed_wave(Lowering& track, Layer& layer, const ClipView& clip, Operand from, Operand to, ValueType type,
               Blend blend) {
  const Node& fields = clip.fields["wave"];
  std::vector<Wave> waves{read_wave(track, clip, 0)};
  const bool differs =
      waves[0].shape == WaveShape::noise || !fields["period"].items().empty() || !fields["phase"].items().empty();
  for (std::size_t i = 1; i < most_waves(type) && differs && blend.rule == Blend::linear; ++i)
    waves.push_back(read_wave(track, clip, i));
  const auto source = std::make_shared<const WaveSource>(waves, blend);
  layer.feed(clip, from, to, source);
  detail::cut_into_pieces(layer, clip, *source);
}

}  // namespace cueline::tracks
