#include "values/path_source.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cueline/detail/inlining.hpp"

namespace cueline::tracks {

PathSource::PathSource(std::vector<Point> points, Form form) : points_(std::move(points)), form_(form) {
  for (const Point& point : points_) operand_numbers_ += point.operand ? Value().size() : 0;
  if (form.closed) points_.emplace_back();  // With no components of its own, it is the start.
}

std::string PathSource::describe() const {
  const std::size_t written = points_.size() - (form_.closed ? 1 : 0);
  return std::string(form_.smooth ? "smooth" : "straight") + (form_.closed ? " closed" : "") + " path through " +
         std::to_string(written) + (written == 1 ? " point" : " points");
}

Value PathSource::point(std::size_t index, const Sample& sample) const {
  if (index == 0) return sample.from;
  const auto& [written, operand] = points_[index - 1];
  if (!operand) return merged(written.value, written.mask, sample.from);
  const std::span<const double> numbers = sample.table.subspan(*operand * Value().size());
  return {numbers[0], numbers[1], numbers[2]};
}

Value PathSource::neighbour(std::size_t index, bool after, const Sample& sample) const {
  const std::size_t count = points_.size();
  if (!form_.closed || point(index, sample) != sample.from)
    return point(after ? std::min(index + 1, count) : std::max<std::size_t>(index, 1) - 1, sample);
  // The start may also be written as the first or the last point, and must not make a corner for that.
  for (std::size_t step = 1; step < count; ++step) {
    const Value found = point((after ? index + step : index + count - step) % count, sample);
    if (found != sample.from) return found;
  }
  return sample.from;
}

void PathSource::fill_table(const Value& from, std::span<double> table) const {
  const Sample sample{.from = from, .table = table};
  const std::span<double> distances = table.subspan(distances_at());
  double distance = 0;
  for (std::size_t index = 0; index < points_.size(); ++index) {
    const Value start = point(index, sample);
    const Value end = point(index + 1, sample);
    if (!form_.smooth) {
      distances[index] = distance += distance_between(start, end);
      continue;
    }
    const Leg leg = Leg::curved(neighbour(index, false, sample), start, end, neighbour(index + 1, true, sample));
    distances[index] = distance = leg.store(table.subspan(leg_at(index)).first<Leg::stored_size>(), distance);
  }
}

CUELINE_ALWAYS_INLINE PathSource::Spot PathSource::spot(const Sample& sample, double share, bool earlier) const {
  const std::span<const double> distances = sample.table.subspan(distances_at());
  const double distance = share * distances.back();
  const bool from_behind = share >= 1 || (earlier && distance > 0);
  const std::size_t index = first_beyond(distances, from_behind ? std::nextafter(distance, -1.0) : distance);
  const double start = index == 0 ? 0 : distances[index - 1];
  if (!form_.smooth) {
    const double length = distances[index] - start;
    return {index, Leg::straight(point(index, sample), point(index + 1, sample)),
            length > 0 ? (distance - start) / length : 0};
  }
  const Leg::Stored stored = sample.table.subspan(leg_at(index)).first<Leg::stored_size>();
  return {index, Leg::load(stored), Leg::parameter_at(stored, start, distance)};
}

/// An ease that overshoots carries on along the tangent at that end.
Value PathSource::value(const Sample& sample) const {
  if (sample.eased == 0 || !(sample.table.back() > 0)) return sample.from;
  if (sample.eased == 1) return point(points_.size(), sample);
  const double share = std::clamp(sample.eased, 0.0, 1.0);
  const Spot found = spot(sample, share, false);
  if (share == sample.eased) return found.leg.at(found.u);
  Value value = found.leg.at(found.u);
  const Value tangent = found.leg.tangent(found.u);
  const double speed = distance_between({}, tangent);
  for (std::size_t i = 0; i < 3 && speed > 0; ++i)
    value[i] += tangent[i] / speed * (sample.eased - share) * sample.table.back();
  return value;
}

Value PathSource::value_and_way(const Sample& sample, Value& way) const {
  const bool is_under_way = !sample.ended && sample.eased > 0 && sample.eased < 1 && sample.table.back() > 0;
  if (!is_under_way) return Motion::value_and_way(sample, way);
  const Spot found = spot(sample, sample.eased, false);
  // Running backward, the heading at a corner is that of the leg before it.
  const bool is_at_corner =
      found.index > 0 && sample.eased * sample.table.back() == sample.table[distances_at() + found.index - 1];
  const double sign = sample.backward ? (is_at_corner ? 0 : -1) : 1;
  const Value tangent = found.leg.tangent(found.u);
  way = {sign * tangent[0], sign * tangent[1], sign * tangent[2]};
  return found.leg.at(found.u);
}

/// For a leg that runs straight out of the plane: looks back along the way that the clip has come, into the pass before
/// if need be. How long ago that was is taken as if there were no ease.
std::optional<Heading> PathSource::latest_heading(const Sample& sample, Steering steering, std::size_t index) const {
  const auto share_at = [&](std::size_t knot) {
    return knot == 0 ? 0 : sample.table[distances_at() + knot - 1] / sample.table.back();
  };
  bool backward = sample.backward;
  double from = std::clamp(sample.eased, 0.0, 1.0);
  double ago = 0;
  std::size_t knot = backward ? index + 1 : index;
  for (std::int64_t pass = sample.pass; pass >= std::max<std::int64_t>(sample.pass - 1, 0); --pass) {
    for (const std::size_t first = backward ? points_.size() : 0; knot != first; backward ? ++knot : --knot) {
      const Value start = point(backward ? knot + 1 : knot - 1, sample);
      const Value end = point(knot, sample);
      if (const std::optional<Heading> heading = heading_between(start, end, steering)) {
        ago += std::abs(from - share_at(knot));
        return Heading{heading->x, heading->y, heading->z, to_time(sample.length * ago), false};
      }
    }
    ago += backward ? 1 - from : from;
    backward = backward != form_.ping_pong;
    from = backward ? 0 : 1;
    knot = backward ? 0 : points_.size();
  }
  return std::nullopt;
}

Motion::Travel PathSource::travel(const Sample& sample, Steering steering) const {
  if (!(sample.table.back() > 0)) return {std::nullopt, true};
  const Spot found = spot(sample, std::clamp(sample.eased, 0.0, 1.0), sample.backward != sample.ended);
  const std::optional<Heading> heading = heading_along(found.leg.tangent(found.u), steering, sample.backward);
  return {heading ? heading : latest_heading(sample, steering, found.index)};
}

}  // namespace cueline::tracks
