#include "edit/cutscene/ease_parts.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "edit/cutscene/bezier_fit.hpp"
#include "edit/cutscene/components.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

/// A part of an ease, scaled to run from 0 to 1 on both axes.
struct EasePart {
  const Ease* ease;
  double from, to;

  [[nodiscard]] double rise() const { return (*ease)(to) - (*ease)(from); }
  [[nodiscard]] double value(double share) const {
    return ((*ease)(std::lerp(from, to, share)) - (*ease)(from)) / rise();
  }
  [[nodiscard]] double slope(double share) const {
    const double before = std::max(share - 1e-6, 0.0);
    const double after = std::min(share + 1e-6, 1.0);
    return (value(after) - value(before)) / (after - before);
  }

  /// Whether one cubic with the slopes at both ends is near enough in between.
  [[nodiscard]] bool is_cubic(double left, double right) const {
    const double near_handle = value(left) + slope(left) * (right - left) / 3;
    const double far_handle = value(right) - slope(right) * (right - left) / 3;
    for (int step = 1; step < 32; ++step) {
      const double t = step / 32.0;
      const double u = 1 - t;
      const double cubic =
          u * u * (u * value(left) + 3 * t * near_handle) + t * t * (3 * u * far_handle + t * value(right));
      if (std::abs((cubic - value(std::lerp(left, right, t))) * rise()) > 0.002) return false;
    }
    return true;
  }

  /// How far another ease strays from it at most, as a share of the whole ease's way.
  [[nodiscard]] double distance_to(const Ease& other) const {
    double distance = 0;
    for (int step = 1; step < 64; ++step)
      distance = std::max(distance, std::abs(other(step / 64.0) - value(step / 64.0)));
    return distance * std::abs(rise());
  }
};

/// Each half of `sine_in_out` has a name, for example, and so has any start of `quad_in`.
std::optional<Ease> named_ease_like(const EasePart& part) {
  for (int name = Ease::linear; name < Ease::step; ++name) {
    if (Ease named(static_cast<Ease::Name>(name)); part.distance_to(named) < 1e-4) return named;
  }
  return std::nullopt;
}

/// With its handles at the thirds if that will do, and with the fewest decimals that keep its shape.
std::optional<std::string> bezier_like(const EasePart& part) {
  constexpr double tolerance = 0.005;
  BezierHandles exact{1.0 / 3, part.slope(0) / 3, 2.0 / 3, 1 - part.slope(1) / 3};
  if (!part.is_cubic(0, 1)) exact = fitted_handles([&part](double share) { return part.value(share); });
  const double allowed = std::clamp(part.distance_to(bezier_ease(exact)) + 0.001, 0.003, tolerance);
  for (int decimals = 2; decimals <= 4; ++decimals) {
    const BezierHandles handles = rounded_handles(exact, decimals);
    if (part.distance_to(bezier_ease(handles)) < allowed) return bezier_text(handles);
  }
  return std::nullopt;
}

}  // namespace

Node part_of_ease(const Ease& ease, double from, double to) {
  if (ease == Ease::linear || ease == Ease::step) return Node::unquoted(ease.name());
  const EasePart part{&ease, from, to};
  const std::string unfit = "its ease, " + ease.name() + ", cannot be cut there";
  if (std::abs(part.rise()) < 1e-9) throw Refusal(unfit);
  if (const std::optional<Ease> named = named_ease_like(part)) return Node::unquoted(named->name());
  if (const std::optional<std::string> bezier = bezier_like(part)) return *bezier;
  // Each key is as far on as one cubic reaches, in hundredths.
  Node::List keys;
  for (int hundredths = 0, next = 0;; hundredths = next) {
    const double share = hundredths / 100.0;
    keys.emplace_back(Node::Map{{"time", short_number(share)},
                                {"value", short_number(with_decimals(part.value(share), 3))},
                                {"slope", short_number(to_three_digits(with_decimals(part.slope(share), 2)))}});
    if (hundredths == 100) break;
    for (next = 100; next > hundredths + 1 && !part.is_cubic(share, next / 100.0);) --next;
  }
  if (keys.size() > 24) throw Refusal(unfit);
  return keys;
}

}  // namespace cueline::edit
