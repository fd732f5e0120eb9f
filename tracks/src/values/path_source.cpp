#include "values/path_source.hpp"

#include <algorithm>
#include <utility>

namespace cueline::tracks {
namespace {

constexpr std::size_t pieces_of_a_curve = 8;
constexpr int refinements = 4;

double norm_of(const Value& vector) { return distance_between({}, vector); }

/// The velocity of a centripetal Catmull-Rom spline at `at`, for a leg whose own knot interval is `interval`.
Value spline_velocity(const Value& before, const Value& at, const Value& after, double interval) {
  const double in = std::sqrt(distance_between(before, at));
  const double out = std::sqrt(distance_between(at, after));
  Value velocity{};
  for (std::size_t i = 0; i < 3; ++i) {
    const double slope_in = in > 0 ? (at[i] - before[i]) / in : 0;
    const double slope_out = out > 0 ? (after[i] - at[i]) / out : 0;
    // At an end of the path, or a point that is repeated, it heads straight along the one leg that there is.
    const double slope = in > 0 && out > 0 ? ((slope_in * out) + (slope_out * in)) / (in + out) : slope_in + slope_out;
    velocity[i] = slope * interval;
  }
  return velocity;
}

}  // namespace

Value PathSource::Leg::at(double u) const {
  Value value{};
  for (std::size_t i = 0; i < 3; ++i)
    value[i] = terms[0][i] + (u * (terms[1][i] + (u * (terms[2][i] + (u * terms[3][i])))));
  return value;
}

Value PathSource::Leg::tangent(double u) const {
  Value value{};
  for (std::size_t i = 0; i < 3; ++i) value[i] = terms[1][i] + (u * ((2 * terms[2][i]) + (3 * u * terms[3][i])));
  return value;
}

/// By five-point Gauss-Legendre quadrature.
double PathSource::Leg::length(double from, double to) const {
  const double middle = (from + to) / 2;
  const double half = (to - from) / 2;
  const auto pair = [&](double offset) {
    return norm_of(tangent(middle - (half * offset))) + norm_of(tangent(middle + (half * offset)));
  };
  return half * ((0.5688888888888889 * norm_of(tangent(middle))) + (0.4786286704993665 * pair(0.5384693101056831)) +
                 (0.2369268850561891 * pair(0.9061798459386640)));
}

PathSource::PathSource(std::vector<Partial> points, bool smooth, bool ping_pong)
    : points_(std::move(points)), smooth_(smooth), ping_pong_(ping_pong), pieces_(smooth ? pieces_of_a_curve : 1) {}

std::string PathSource::describe() const {
  return std::string(smooth_ ? "smooth" : "straight") + " path through " + std::to_string(points_.size()) +
         (points_.size() == 1 ? " point" : " points");
}

Value PathSource::point(std::size_t index, const Value& from) const {
  return index == 0 ? from : merged(points_[index - 1].value, points_[index - 1].mask, from);
}

PathSource::Leg PathSource::leg(std::size_t index, const Value& from) const {
  const Value start = point(index, from);
  const Value end = point(index + 1, from);
  Leg leg{{start}};
  for (std::size_t i = 0; i < 3; ++i) leg.terms[1][i] = end[i] - start[i];
  if (!smooth_) return leg;
  const double interval = std::sqrt(distance_between(start, end));
  const Value leaving = spline_velocity(point(index == 0 ? 0 : index - 1, from), start, end, interval);
  const Value arriving = spline_velocity(start, end, point(std::min(index + 2, points_.size()), from), interval);
  for (std::size_t i = 0; i < 3; ++i) {
    const double way = std::exchange(leg.terms[1][i], leaving[i]);
    leg.terms[2][i] = (3 * way) - (2 * leaving[i]) - arriving[i];
    leg.terms[3][i] = leaving[i] + arriving[i] - (2 * way);
  }
  return leg;
}

void PathSource::fill_table(const Value& from, std::span<double> table) const {
  const double step = 1.0 / static_cast<double>(pieces_);
  double distance = 0;
  for (std::size_t index = 0; index < points_.size(); ++index) {
    const Leg way = leg(index, from);
    for (std::size_t piece = 0; piece < pieces_; ++piece) {
      const double u = static_cast<double>(piece) * step;
      distance += smooth_ ? way.length(u, u + step) : norm_of(way.terms[1]);
      table[(index * pieces_) + piece] = distance;
    }
  }
}

PathSource::Spot PathSource::spot(const Sample& sample, double share, bool earlier) const {
  const std::span<const double> table = sample.table;
  const double distance = share * table.back();
  const bool from_behind = share >= 1 || (earlier && distance > 0);
  const auto found =
      from_behind ? std::ranges::lower_bound(table, distance) : std::ranges::upper_bound(table, distance);
  const std::size_t piece = std::min(static_cast<std::size_t>(found - table.begin()), table.size() - 1);
  const double before = piece == 0 ? 0 : table[piece - 1];
  const double step = 1.0 / static_cast<double>(pieces_);
  const double first = static_cast<double>(piece % pieces_) * step;
  Spot spot{piece / pieces_, leg(piece / pieces_, sample.from), first};
  if (table[piece] > before) spot.u += step * (distance - before) / (table[piece] - before);
  for (int i = 0; smooth_ && i < refinements; ++i) {
    const double speed = norm_of(spot.leg.tangent(spot.u));
    if (speed > 0)
      spot.u = std::clamp(spot.u - ((before + spot.leg.length(first, spot.u) - distance) / speed), first, first + step);
  }
  return spot;
}

/// An ease that overshoots carries on along the tangent at that end.
Value PathSource::value(const Sample& sample) const {
  if (sample.eased == 0 || !(sample.table.back() > 0)) return sample.from;
  if (sample.eased == 1) return point(points_.size(), sample.from);
  const double share = std::clamp(sample.eased, 0.0, 1.0);
  const Spot found = spot(sample, share, false);
  Value value = found.leg.at(found.u);
  if (share == sample.eased) return value;
  const Value tangent = found.leg.tangent(found.u);
  const double speed = norm_of(tangent);
  for (std::size_t i = 0; i < 3 && speed > 0; ++i)
    value[i] += tangent[i] / speed * (sample.eased - share) * sample.table.back();
  return value;
}

/// For a leg that runs along z alone: looks back along the way that the clip has come, into the pass before if need be.
/// How long ago that was is taken as if there were no ease.
std::optional<Heading> PathSource::latest_heading(const Sample& sample, std::size_t index) const {
  const auto share_at = [&](std::size_t knot) {
    return knot == 0 ? 0 : sample.table[(knot * pieces_) - 1] / sample.table.back();
  };
  bool backward = sample.backward;
  double from = std::clamp(sample.eased, 0.0, 1.0);
  double ago = 0;
  std::size_t knot = backward ? index + 1 : index;
  for (std::int64_t pass = sample.pass; pass >= std::max<std::int64_t>(sample.pass - 1, 0); --pass) {
    for (const std::size_t first = backward ? points_.size() : 0; knot != first; backward ? ++knot : --knot) {
      const Value start = point(backward ? knot + 1 : knot - 1, sample.from);
      const Value end = point(knot, sample.from);
      if (const std::optional<Heading> heading = heading_along(end[0] - start[0], end[1] - start[1])) {
        ago += std::abs(from - share_at(knot));
        return Heading{heading->x, heading->y, to_time(sample.length * ago), false};
      }
    }
    ago += backward ? 1 - from : from;
    backward = backward != ping_pong_;
    from = backward ? 0 : 1;
    knot = backward ? 0 : points_.size();
  }
  return std::nullopt;
}

Motion::Travel PathSource::travel(const Sample& sample) const {
  if (!(sample.table.back() > 0)) return {std::nullopt, true};
  const Spot found = spot(sample, std::clamp(sample.eased, 0.0, 1.0), sample.backward != sample.ended);
  const Value tangent = found.leg.tangent(found.u);
  const std::optional<Heading> heading = heading_along(tangent[0], tangent[1], sample.backward);
  return {heading ? heading : latest_heading(sample, found.index)};
}

}  // namespace cueline::tracks
