#pragma once

#include <algorithm>
#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>

#include "problems.hpp"

namespace cueline::detail {

/// Positions in yaml-cpp are `int`, and text can grow by half as it becomes UTF-8.
inline std::size_t size_limit(const Limits& limits) { return std::min(limits.file_size, std::size_t{1} << 30U); }

/// Calls `work`, which returns a Result, and turns an exception into a failure that names `file`.
template <class Work>
std::invoke_result_t<Work> guarded(std::string_view file, const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return file_failure(file, "there is not enough memory to load the file");
  } catch (const std::exception& error) {
    return file_failure(file, std::string("cannot load the file: ") + error.what());
  } catch (...) {
    return file_failure(file, "cannot load the file: an unknown exception was thrown");
  }
}

}  // namespace cueline::detail
