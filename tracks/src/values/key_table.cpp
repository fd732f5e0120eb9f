#include "values/key_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "cueline/detail/math.hpp"

namespace cueline::tracks {
namespace {

using detail::hermite_weight;
using detail::Kernel;

constexpr double not_known = std::numeric_limits<double>::quiet_NaN();

Value known_part(const Partial& written) {
  return merged(written.value, written.mask, {not_known, not_known, not_known, not_known});
}

bool is_same_slope(const Partial& first, const Partial& second) {
  return first.mask == second.mask && first.value == second.value;
}

double float_or_zero(double number) {
  return std::abs(number) > std::numeric_limits<float>::max() ? 0.0 : static_cast<float>(number);
}

Value value_to_store(const Partial& written, Blend blend, bool needs_start) {
  Value value = needs_start ? known_part(written) : written.value;
  if (blend.rule == Blend::quaternion) std::ranges::transform(value, value.begin(), float_or_zero);
  return value;
}

bool may_be_invisible(const ValueKey& key) {
  return !(key.value.value[3] > 0) || has_component(key.in_slope.mask | key.out_slope.mask, 3);
}

}  // namespace

KeyTable::KeyTable(std::span<const ValueKey> keys, Blend blend, Mask mask, bool is_eased)
    : blend_(blend), is_eased_(is_eased) {
  if (blend.rule == Blend::linear) width_ = static_cast<std::uint8_t>(std::bit_width(mask | 1U));
  times_.reserve(keys.size());
  style_of_.reserve(keys.size());
  for (std::size_t key = 0; key < keys.size(); ++key) {
    times_.push_back(keys[key].time);
    needs_start_ = needs_start_ || (mask & ~keys[key].value.mask) != 0;
    if (key > 0) add_style(keys[key - 1], keys[key]);
  }
  pack(keys, mask);
  if (styles_.size() != 1) return;
  has_one_style_ = true;
  only_style_ = styles_.front();
  style_of_ = std::vector<std::uint32_t>();
  styles_ = std::vector<Style>();
}

void KeyTable::add_style(const ValueKey& first, const ValueKey& second) {
  Style style{.ease = second.ease.value_or(Ease())};
  if (!second.ease) {
    style = {.out_weight = first.out_weight, .in_weight = second.in_weight, .is_curved = true};
    if (style.out_weight != hermite_weight || style.in_weight != hermite_weight)
      style.ease = Ease::cubic_bezier(style.out_weight, hermite_weight, 1 - style.in_weight, 1 - hermite_weight);
  }
  style.polynomial = detail::polynomial_of(style.ease);
  // Looking no further keeps a clip whose keys all differ from taking their number squared.
  constexpr std::size_t most_compared = 16;
  const auto recent = styles_.end() - static_cast<std::ptrdiff_t>(std::min(styles_.size(), most_compared));
  const auto found = std::find(recent, styles_.end(), style);
  style_of_.push_back(static_cast<std::uint32_t>(found - styles_.begin()));
  if (found == styles_.end()) styles_.push_back(style);
}

void KeyTable::pack(std::span<const ValueKey> keys, Mask mask) {
  const bool is_curved = std::ranges::any_of(styles_, &Style::is_curved);
  const bool is_smooth =
      std::ranges::all_of(keys, [](const ValueKey& key) { return is_same_slope(key.in_slope, key.out_slope); });
  const bool has_arcs = blend_.rule == Blend::quaternion && !std::ranges::all_of(styles_, &Style::is_curved);
  out_slope_ = static_cast<std::uint8_t>(width_ * (is_smooth ? 1 : 2));
  stride_ = static_cast<std::uint8_t>((is_curved ? out_slope_ + width_ : width_) + (has_arcs ? 1 : 0));
  doubles_.resize(keys.size() * stride_);
  const auto write = [this](std::size_t key, std::size_t offset, const Value& value) {
    std::copy_n(value.begin(), width_, &doubles_[(key * stride_) + offset]);
  };
  for (std::size_t key = 0; key < keys.size(); ++key)
    write(key, 0, value_to_store(keys[key].value, blend_, needs_start_));
  bool fits_floats =
      std::ranges::none_of(doubles_, [&](double number) { return std::abs(number - float_or_zero(number)) > 0; });

  has_slopes_ = !needs_start_ && (blend_.rule != Blend::color || std::ranges::none_of(keys, may_be_invisible));
  const auto slope = [&](std::size_t key, const Partial& written) {
    Value known = merged(known_part(written), mask, {});
    if (has_slopes_)
      known = filled_slope(key, known, {}, blend_.rule == Blend::color ? std::optional(blend_.space) : std::nullopt);
    fits_floats = fits_floats && std::ranges::none_of(known, [](double number) {
                    return std::abs(number) > std::numeric_limits<float>::max();
                  });
    return known;
  };
  for (std::size_t key = 0; key < keys.size(); ++key) {
    if (is_curved) write(key, width_, slope(key, keys[key].in_slope));
    if (is_curved && !is_smooth) write(key, out_slope_, slope(key, keys[key].out_slope));
    if (has_arcs && key > 0)
      doubles_[(key * stride_) - 1] = detail::squared_arc(value_of(key - 1, {}), value_of(key, {}));
  }
  if (!fits_floats) return;
  floats_.reserve(doubles_.size() + detail::PieceTable::padding);
  for (const double number : doubles_) floats_.push_back(static_cast<float>(number));
  floats_.resize(floats_.size() + detail::PieceTable::padding);
  doubles_ = std::vector<double>();
}

CUELINE_ALWAYS_INLINE Value KeyTable::read(std::size_t key, std::size_t offset) const {
  const auto read_from = [&](const auto* stored) CUELINE_ALWAYS_INLINE_LAMBDA {
    return Value{stored[0], width_ > 1 ? stored[1] : 0, width_ > 2 ? stored[2] : 0, width_ > 3 ? stored[3] : 0};
  };
  return floats_.empty() ? read_from(&doubles_[(key * stride_) + offset])
                         : read_from(&floats_[(key * stride_) + offset]);
}

CUELINE_ALWAYS_INLINE detail::PieceTable KeyTable::table_in(const Style& style) const {
  const bool turns = blend_.rule == Blend::quaternion;
  const Kernel curve = turns ? Kernel::unit_curve : Kernel::curve;
  const bool is_stored = !floats_.empty() && !needs_start_ && blend_.rule <= Blend::quaternion;
  return {times_.data(),
          is_stored ? floats_.data() : nullptr,
          style.polynomial,
          static_cast<std::uint32_t>(times_.size()),
          style.is_curved ? curve : (turns ? Kernel::arc : Kernel::line),
          stride_,
          width_,
          out_slope_};
}

/// Keys that differ in style, or whose style takes more than a polynomial, go through `piece_at`.
std::optional<detail::PieceTable> KeyTable::table_of(const Sample& sample) const {
  if (!keeps_time(sample)) return std::nullopt;
  detail::PieceTable table = table_in(only_style_);
  if (only_style_.polynomial == nullptr) table.records = nullptr;
  return table;
}

/// The search has no branch to mispredict.
std::size_t KeyTable::keys_passed(Time time) const {
  const Time* first = times_.data();
  for (std::size_t left = times_.size(); left > 1; left -= left / 2) first += first[left / 2] <= time ? left / 2 : 0;
  return static_cast<std::size_t>(first - times_.data()) + (*first <= time ? 1 : 0);
}

Value KeyTable::value_of(std::size_t key, const Value& start) const {
  Value value = read(key, 0);
  for (std::size_t i = 0; needs_start_ && i < value.size(); ++i) value[i] = std::isnan(value[i]) ? start[i] : value[i];
  return value;
}

Value KeyTable::curved_value(std::size_t key, const Value& start, std::optional<ColorSpace> space) const {
  return space ? detail::encode_color(value_of(key, start), *space) : value_of(key, start);
}

Value KeyTable::filled_slope(std::size_t key, Value slope, const Value& start, std::optional<ColorSpace> space) const {
  // At an end a key is its own neighbour, which gives a slope of 0.
  const std::array keys{key == 0 ? key : key - 1, key, key + 1 == times_.size() ? key : key + 1};
  const std::array values{curved_value(keys[0], start, space), curved_value(key, start, space),
                          curved_value(keys[2], start, space)};
  for (std::size_t i = 0; i < slope.size(); ++i) {
    if (!std::isnan(slope[i])) continue;
    const auto knot = [&](std::size_t at) {
      return detail::Knot{to_seconds(times_[keys[at]] - times_[key]), values[at][i]};
    };
    const std::array neighbours{knot(0), knot(2)};
    slope[i] = detail::automatic_slope(&neighbours.front(), knot(1), &neighbours.back());
  }
  return slope;
}

void KeyTable::shape_curve(std::size_t key, const Value& start, std::optional<ColorSpace> space, detail::Ends& ends,
                           detail::Ends& handles) const {
  if (space) ends = {detail::encode_color(ends.from, *space), detail::encode_color(ends.to, *space)};
  const auto slope = [&](std::size_t at, std::size_t offset) {
    return has_slopes_ ? read(at, offset) : filled_slope(at, read(at, offset), start, space);
  };
  const double seconds = detail::seconds_between(times_[key], times_[key + 1]);
  const Value out = slope(key, out_slope_);
  const Value in = slope(key + 1, width_);
  for (std::size_t i = 0; i < out.size(); ++i) {
    handles.from[i] = out[i] * (style_after(key).out_weight * seconds);
    handles.to[i] = detail::second_handle(ends.from[i], ends.to[i], in[i], style_after(key).in_weight * seconds);
  }
}

CUELINE_ALWAYS_INLINE detail::Piece KeyTable::piece_after(std::size_t key) const {
  const Style& style = style_after(key);
  const Time begin = times_[key];
  const Time end = times_[key + 1];
  if (style.polynomial != nullptr) return {Kernel::asked, begin, end, begin, end - begin, style.polynomial};
  return {Kernel::asked, begin, end, begin, end - begin, &detail::straight, &style.ease};
}

detail::Piece KeyTable::piece_at(Time time, std::size_t passed, const Sample& sample, detail::Ends& ends,
                                 detail::Ends& inner) const {
  const std::size_t key = passed - 1;
  if (key >= times_.size() - 1) return work_out_piece(time, passed, sample.from, ends, inner);
  const Style& style = style_after(key);
  const detail::PieceTable table = table_in(style);
  detail::Piece piece = piece_after(key);
  // Some eases start with a jump, which comes after the key's own instant.
  if (table.records == nullptr || (piece.ease != nullptr && piece.begin++ == time))
    return work_out_piece(time, passed, sample.from, ends, inner);
  piece.kernel = detail::piece_in(table, key, style.out_weight, style.in_weight, ends, inner).kernel;
  return piece;
}

CUELINE_NEVER_INLINE detail::Piece KeyTable::work_out_piece(Time time, std::size_t passed, const Value& start,
                                                            detail::Ends& ends, detail::Ends& inner) const {
  ends.to = ends.from = value_of(passed == 0 ? 0 : passed - 1, start);
  if (passed == 0) return {Kernel::still, Time::min(), times_.front()};
  if (passed == times_.size()) return {Kernel::still, times_.back(), forever};
  const std::size_t key = passed - 1;
  const bool is_curved = style_after(key).is_curved;
  detail::Piece piece = piece_after(key);
  // A colour does not come back from its space to the bit.
  if ((piece.ease != nullptr || (is_curved && blend_.rule == Blend::color)) && piece.begin++ == time)
    return {Kernel::still, time, piece.begin};
  ends.to = value_of(passed, start);
  if (!is_curved) {
    piece.kernel = detail::prepare_ramp(blend_, ends, inner);
  } else if (blend_.rule != Blend::color) {
    shape_curve(key, start, std::nullopt, ends, inner);
    piece.kernel = blend_.rule == Blend::quaternion ? Kernel::unit_curve : Kernel::curve;
  } else {
    shape_curve(key, start, blend_.space, ends, inner);
    // A curve lies within its handles.
    const double lowest =
        std::min({ends.from[3], ends.to[3], ends.from[3] + inner.from[3], ends.from[3] + inner.to[3]});
    piece.kernel = lowest > 0 ? Kernel::color_curve : Kernel::asked;
  }
  return piece;
}

/// Where a colour's curve has no alpha left, its components run through curves of their own.
Value KeyTable::value_at(Time time, const Sample& sample) const {
  const Value& start = sample.from;
  detail::Ends ends;
  detail::Ends inner;
  detail::Piece piece = piece_at(time, keys_passed(time), sample, ends, inner);
  if (piece.kernel == Kernel::asked) {
    piece.kernel = Kernel::curve;
    const Value mixed = detail::value_of_piece(piece, blend_, ends, inner, time);
    if (mixed[3] > 0) return detail::decode_color(mixed, blend_.space);
    const std::size_t key = keys_passed(time) - 1;
    ends = {value_of(key, start), value_of(key + 1, start)};
    shape_curve(key, start, std::nullopt, ends, inner);
  }
  return detail::value_of_piece(piece, blend_, ends, inner, time);
}

}  // namespace cueline::tracks
