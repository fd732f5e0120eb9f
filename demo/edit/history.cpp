#include "edit/history.hpp"

#include <algorithm>
#include <utility>

namespace cueline::edit {

Change Change::between(std::string file, std::string_view before, std::string_view after) {
  const auto offset = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  before.remove_prefix(offset);
  after.remove_prefix(offset);
  while (!before.empty() && after.ends_with(before.back())) {
    before.remove_suffix(1);
    after.remove_suffix(1);
  }
  return {std::move(file), offset, std::string(before), std::string(after)};
}

}  // namespace cueline::edit
