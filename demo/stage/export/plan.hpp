#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cueline/timeline.hpp"

namespace cueline::stage {

/// What was asked for, as it was typed. An empty string was left out.
struct Request {
  std::string output, at, from, to, fps;
  double scale = 1;
};

/// A file name with a place for a frame's number.
struct Numbering {
  std::string before, after;
  int digits = 0;

  [[nodiscard]] std::string name(std::int64_t frame) const;
};

/// A request that has been understood.
struct Plan {
  enum class Kind : std::uint8_t { still, contact_sheet, numbered, gif, mp4, webm };

  Kind kind = Kind::still;
  std::string output;
  Numbering numbering;  ///< For numbered PNGs, without the folder.
  double scale = 1;
  Time from, to;
  FrameRate rate;
  /// Frames count from the timeline's start, so ranges that are rendered apart join up.
  std::int64_t first_frame = 0, frames = 0;
  std::vector<Time> tiles;  ///< Of a contact sheet.
};

/// `last_edge` is the Outline's. A failure is a wrong call, and names the flag.
Result<Plan> plan_render(const Request& request, const Timeline& timeline, Time last_edge);

}  // namespace cueline::stage
