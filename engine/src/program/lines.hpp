#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cueline/events.hpp"
#include "cueline/outline.hpp"
#include "dialogue/markup.hpp"

namespace cueline::detail {

/// The words of a line and its options. The views point into the rest, so it stays where it is made.
struct LineWords {
  TypedText typed;
  std::vector<Line::Span> spans;
  std::vector<Outline::Choice::Option> options;
  std::vector<Line::Option> offered;
};

struct LineData {
  std::shared_ptr<const LineWords> words;
  Time start{};  ///< On the playhead, in the first pass.
  Time reach{};  ///< On the playhead: neither this line nor an earlier one is shown from then on.
  Time talk{};   ///< How long after its start it is whole and its voice has ended.
  Time linger{};
  std::uint32_t track = 0, clip = 0;
  std::uint32_t speaker = 0, mood = 0;  ///< Texts.
  std::uint32_t data = 0;
  bool waits = false;
};

}  // namespace cueline::detail
