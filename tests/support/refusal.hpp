#pragma once

#include <string>

#include "cueline/result.hpp"

namespace cueline::test {

/// The cause that a failed Result gives first, or a word that no test expects.
template <class T>
std::string refusal(const Result<T>& result) {
  return result ? "(accepted)" : result.error().front().message;
}

}  // namespace cueline::test
