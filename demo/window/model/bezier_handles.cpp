#include "window/model/bezier_handles.hpp"

#include <algorithm>
#include <cstddef>
#include <string>

#include "edit/cutscene/spelling.hpp"

namespace cueline::window {

BezierHandles handles_of(const Ease& ease) {
  const std::string name = ease.name();
  if (!name.starts_with("cubic-bezier(")) {
    BezierHandles fitted = edit::fitted_handles(ease);
    // The nearest to a spring or a bounce would lie far outside the graph.
    for (double& number : fitted) number = std::clamp(number, -0.5, 1.5);
    return fitted;
  }
  BezierHandles handles{};
  std::size_t begin = name.find('(') + 1;
  for (double& number : handles) {
    const std::size_t end = name.find_first_of(",)", begin);
    number = edit::read_number(name.substr(begin, end - begin)).value_or(0);
    begin = end + 1;
  }
  return handles;
}

}  // namespace cueline::window
