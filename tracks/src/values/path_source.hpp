#pragma once

#include <vector>

#include "cueline/property.hpp"
#include "values/motion.hpp"
#include "values/path_leg.hpp"

namespace cueline::tracks {

/// A clip's `path`: from the sample's `from` through each point, at a constant speed. The table holds the points that
/// are actor targets, as its operands, then the legs if they are curved, and then the distance to the end of each leg,
/// since all depend on the base.
class PathSource final : public Motion {
 public:
  struct Point {
    Partial written{};
    std::optional<std::size_t> operand{};  ///< In place of `written`: its place among the table's operands.
  };
  struct Form {
    bool smooth = false;
    bool closed = false;  ///< It goes on from the last point back to its start.
    bool ping_pong = false;
  };

  PathSource(std::vector<Point> points, Form form);

  [[nodiscard]] Value value(const Sample& sample) const override;
  [[nodiscard]] Value value_and_way(const Sample& sample, Value& way) const override;
  [[nodiscard]] Travel travel(const Sample& sample, Steering steering) const override;
  [[nodiscard]] std::string describe() const override;
  [[nodiscard]] std::size_t table_size() const override { return distances_at() + points_.size(); }
  void fill_table(const Value& from, std::span<double> table) const override;
  [[nodiscard]] std::optional<double> path_length(std::span<const double> table) const override { return table.back(); }

 private:
  struct Spot {
    std::size_t index;
    Leg leg;
    double u;
  };

  /// Point 0 is the start. These two read only the sample's `from` and the operands in its table.
  [[nodiscard]] Value point(std::size_t index, const Sample& sample) const;
  /// The point before or after point `index`, for the spline's tangent there.
  [[nodiscard]] Value neighbour(std::size_t index, bool after, const Sample& sample) const;
  /// Where these lie in the table.
  [[nodiscard]] std::size_t leg_at(std::size_t index) const { return operand_numbers_ + (index * Leg::stored_size); }
  [[nodiscard]] std::size_t distances_at() const { return leg_at(form_.smooth ? points_.size() : 0); }
  /// At a corner, `earlier` chooses the leg before it.
  [[nodiscard]] Spot spot(const Sample& sample, double share, bool earlier) const;
  [[nodiscard]] std::optional<Heading> latest_heading(const Sample& sample, Steering steering, std::size_t index) const;

  std::vector<Point> points_;
  Form form_;
  std::size_t operand_numbers_ = 0;  ///< At the head of the table.
};

}  // namespace cueline::tracks
