#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cueline/time.hpp"
#include "cueline/values.hpp"

// New values in the spelling of the old ones, in any locale.
namespace cueline::edit {

[[nodiscard]] std::optional<double> read_number(std::string_view text);
/// Spells a number to twelve significant digits, which hides the noise of adding decimals.
[[nodiscard]] std::string spell_number(double number);
/// Rounds to three significant digits, or to a whole number if that is finer.
[[nodiscard]] double to_three_digits(double number);
[[nodiscard]] double with_decimals(double number, int decimals);
/// The shortest text that reads back as the same float.
[[nodiscard]] std::string spell_float(float number);

/// Exactly, in the unit of `model`: `1.5`, `1.5s`, `250ms`, `36f` or `1:30.5`. With no model: seconds, or frames where
/// they are whole and milliseconds are not. Zero is always `0`, which as a model therefore names no unit.
[[nodiscard]] std::string spell_time(Time time, std::string_view model, FrameRate rate);

/// The time itself if it is a whole number of frames, and else the nearest tenth of a millisecond, which is short to
/// write.
[[nodiscard]] Time tidy_time(Time time, FrameRate rate);

/// A time, or an anchor with an optional offset, moved by `shift`. `is_name` says that all of `text` is a marker's
/// name, as `act-1` may be. No text counts as 0.
[[nodiscard]] std::string shift_time(std::string_view text, Time shift, FrameRate rate, bool is_name = false);

/// As `rgb(...)` if `model` is, or else in hex, in the model's case and as short as it if that is exact.
[[nodiscard]] std::string spell_color(Color color, std::string_view model);

}  // namespace cueline::edit
