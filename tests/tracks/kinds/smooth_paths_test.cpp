// Smooth paths beside the spline's textbook form, measured along a fine chain of chords.
#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <vector>

#include "support_scenes/dice.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

using Spot = std::complex<double>;

/// Barry and Goldman's pyramid, at a share of the way between the two middle points.
Spot centripetal(std::array<Spot, 4> points, double share) {
  std::array<double, 4> knots{};
  for (std::size_t i = 1; i < 4; ++i) knots.at(i) = knots.at(i - 1) + std::sqrt(abs(points.at(i) - points.at(i - 1)));
  const double knot = std::lerp(knots[1], knots[2], share);
  const auto merge = [&](std::size_t i, std::size_t from, std::size_t to) {
    points.at(i) += (points.at(i + 1) - points.at(i)) * ((knot - knots.at(from)) / (knots.at(to) - knots.at(from)));
  };
  for (std::size_t i = 0; i < 3; ++i) merge(i, i, i + 1);
  for (std::size_t i = 0; i < 2; ++i) merge(i, i, i + 2);
  merge(0, 1, 2);
  return points[0];
}

struct Chords {
  explicit Chords(std::vector<Spot> points) : spots{points.front()} {
    constexpr int in_each_leg = 2000;
    points.insert(points.begin(), (2.0 * points[0]) - points[1]);
    points.push_back((2.0 * points.back()) - points[points.size() - 2]);
    for (std::size_t leg = 0; leg + 3 < points.size(); ++leg) {
      for (int i = 1; i <= in_each_leg; ++i) {
        const Spot next =
            centripetal({points[leg], points[leg + 1], points[leg + 2], points[leg + 3]}, i / double{in_each_leg});
        distances.push_back(distances.back() + abs(next - spots.back()));
        spots.push_back(next);
      }
    }
  }

  /// The share is above 0 and below 1.
  [[nodiscard]] Spot at(double share) const {
    const double distance = share * distances.back();
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(distances, distance) - distances.begin());
    return spots[next - 1] + ((spots[next] - spots[next - 1]) *
                              ((distance - distances[next - 1]) / (distances[next] - distances[next - 1])));
  }

  std::vector<Spot> spots;
  std::vector<double> distances{0};
};

TEST(SmoothPaths, KeepTheDocumentedPrecisionThroughSharpTurnsAndUnevenLegs) {
  Dice dice(7);
  for (int round = 0; round < 40; ++round) {
    std::vector<Spot> points{0};
    std::string text;
    double largest = 0;
    while (points.size() < 6) {
      const std::int64_t reach = dice.one_in(4) ? 9 : 400;
      const Spot step{static_cast<double>(dice.whole(-reach, reach)), static_cast<double>(dice.whole(1, reach))};
      const bool turns_back = points.size() > 1 && dice.one_in(4);
      points.push_back(turns_back ? points[points.size() - 2] + (step / 8.0) : points.back() + step);
      text += join({"[", std::to_string(points.back().real()), ", ", std::to_string(points.back().imag()), "], "});
      largest = std::max(largest, abs(points.back()));
    }
    const Chords expected(points);
    Player player(timeline_of(one_track("position", "{duration: 1, smooth: true, path: [" + text + "]}")));
    const Handle<Vec2> position = *player.handle<Vec2>("a.position");
    for (int frame = 1; frame < 400; ++frame) {
      const Vec2 ours = player.value_at(position, at(frame / 400.0));
      ASSERT_LT(abs(Spot(ours.x, ours.y) - expected.at(frame / 400.0)), 1e-5 * largest) << text << frame;
    }
  }
}

}  // namespace
}  // namespace cueline::test
