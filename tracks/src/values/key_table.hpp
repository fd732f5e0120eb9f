#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cueline/detail/pieces.hpp"
#include "cueline/ease.hpp"
#include "cueline/property.hpp"

namespace cueline::tracks {

/// A key as it is written. A colour's slopes are those of the space in which it mixes.
struct ValueKey {
  Time time{};
  Partial value;
  Partial in_slope, out_slope;
  double in_weight, out_weight;
  std::optional<Ease> ease;
};

/// Keys, packed, as the pieces between them. What a key leaves out comes from `start`, the value as its clip starts; so
/// then the slopes must wait until they are needed.
class KeyTable final : public detail::Pieces {
 public:
  /// There is at least one key. `mask` is the layer's. A clip's own ease warps the keys' time.
  KeyTable(std::span<const ValueKey> keys, Blend blend, Mask mask, bool is_eased);

  [[nodiscard]] std::span<const Time> times() const { return times_; }
  [[nodiscard]] bool needs_start() const { return needs_start_; }
  /// How many keys stand at or before `time`.
  [[nodiscard]] std::size_t keys_passed(Time time) const;
  [[nodiscard]] Value value_of(std::size_t key, const Value& start) const;
  [[nodiscard]] bool curves_after(std::size_t key) const { return style_after(key).is_curved; }

  /// Whether the keys' times are those of the pass.
  [[nodiscard]] bool keeps_time(const Sample& sample) const { return !is_eased_ && sample.length == times_.back(); }
  [[nodiscard]] std::optional<detail::PieceTable> table_of(const Sample& sample) const override;
  [[nodiscard]] detail::Piece piece_at(Time time, std::size_t passed, const Sample& sample, detail::Ends& ends,
                                       detail::Ends& inner) const override;
  [[nodiscard]] Value value_at(Time time, const Sample& sample) const;

 private:
  /// How the way from one key to the next goes. Most share theirs.
  struct Style {
    const detail::Polynomial* polynomial = nullptr;
    double out_weight = 0, in_weight = 0;
    bool is_curved = false;
    Ease ease{};  ///< For a curve, what makes its parameter of the share of the time.

    friend bool operator==(const Style&, const Style&) = default;
  };

  void add_style(const ValueKey& first, const ValueKey& second);
  void pack(std::span<const ValueKey> keys, Mask mask);
  [[nodiscard]] const Style& style_after(std::size_t key) const {
    return has_one_style_ ? only_style_ : styles_[style_of_[key]];
  }
  /// The numbers of a key's record, from `offset` on.
  [[nodiscard]] Value read(std::size_t key, std::size_t offset) const;
  /// What the curves run through: a key's value, which is encoded in `space` if there is one.
  [[nodiscard]] Value curved_value(std::size_t key, const Value& start, std::optional<ColorSpace> space) const;
  /// `slope`, with the automatic one for each number that is NaN.
  [[nodiscard]] Value filled_slope(std::size_t key, Value slope, const Value& start,
                                   std::optional<ColorSpace> space) const;
  /// As if every way had this style.
  [[nodiscard]] detail::PieceTable table_in(const Style& style) const;
  /// Fills the numbers of the curve after `key`, whatever is still to be worked out.
  void shape_curve(std::size_t key, const Value& start, std::optional<ColorSpace> space, detail::Ends& ends,
                   detail::Ends& handles) const;
  /// The piece after `key`, but for the kernel.
  [[nodiscard]] detail::Piece piece_after(std::size_t key) const;
  /// For a piece that needs more than its two records as they stand.
  [[nodiscard]] detail::Piece work_out_piece(Time time, std::size_t passed, const Value& start, detail::Ends& ends,
                                             detail::Ends& inner) const;

  // What a new piece reads comes first.
  std::uint8_t width_ = 4;
  std::uint8_t stride_ = 0;
  std::uint8_t out_slope_ = 0;  ///< Its place in a record.
  Blend blend_;
  bool needs_start_ = false;
  bool has_slopes_ = false;  ///< All are known, and a colour's alpha stays above 0.
  bool has_one_style_ = false;
  std::vector<Time> times_;
  /// A record for each key: its value; if any way is curved, its slope in and, unless that is always the same, out; and
  /// for orientations, the `squared_arc` to the next. NaN stands for what is not known yet.
  std::vector<float> floats_;
  Style only_style_;                     ///< With no polynomial, if there are several.
  std::vector<double> doubles_;          ///< In place of the floats, if those would change a value.
  std::vector<std::uint32_t> style_of_;  ///< By the first key of the way. Both are empty if there is only one style.
  std::vector<Style> styles_;
  bool is_eased_;
};

}  // namespace cueline::tracks
