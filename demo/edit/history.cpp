#include "edit/history.hpp"

#include <algorithm>
#include <utility>

namespace cueline::edit {

Change Change::between(std::string file, std::string_view before, std::string_view after) {
  const auto offset = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  before.remove_prefix(offset);
  after.remove_prefix(offset);
  const auto tail = static_cast<std::size_t>(
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin());
  before.remove_suffix(tail);
  after.remove_suffix(tail);
  return {std::move(file), offset, std::string(before), std::string(after)};
}

}  // namespace cueline::edit
