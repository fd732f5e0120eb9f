#pragma once

#include <memory>
#include <string_view>

#include "cueline/result.hpp"
#include "cueline/time.hpp"

namespace cueline {

namespace detail {
struct Program;
struct Access;
}  // namespace detail

/// A compiled cutscene. It never changes and holds no playhead, so any number of players on any number of threads may
/// share one. Copies are cheap and share the same data, which lives as long as any copy or player does.
class Timeline {
 public:
  /// A timeline with nothing in it.
  Timeline();

  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] FrameRate frame_rate() const;

  /// The length of one pass, or `forever`.
  [[nodiscard]] Time duration() const;

  /// Reads a time as a file would: `1.5`, `36f`, `arrive`, `climb.end - 0.2`.
  Result<Time> time_of(std::string_view anchor) const;

  /// What is allowed but probably not meant.
  [[nodiscard]] const Diagnostics& warnings() const;

 private:
  friend struct detail::Access;
  explicit Timeline(std::shared_ptr<const detail::Program> program);

  std::shared_ptr<const detail::Program> program_;
};

}  // namespace cueline
