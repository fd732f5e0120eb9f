#include "builder/cast_list.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>

namespace cueline::detail {
namespace {

bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }

/// The name in lower case, then the same with each letter dropped in turn. Names that share one of these differ by
/// case, or by one letter added, changed or swapped. Only letters in runs of three or more are dropped, so that
/// `card_a`, `cardB` and `card_3` are never taken for each other.
std::vector<std::string> near_spellings(std::string_view name) {
  std::string folded(name);
  for (char& c : folded) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  std::vector<std::string> spellings{folded};
  for (std::size_t start = 0, end = 0; start < name.size(); start = end + 1) {
    for (end = start; end < name.size() && is_small_letter(name[end]);) ++end;
    if (end - start < 3 || name.size() < 4) continue;
    for (std::size_t at = start; at < end; ++at) spellings.push_back(std::string(folded).erase(at, 1));
  }
  return spellings;
}

/// `ball_3` where `ball` has a `count`, or `sparks/ember`.
bool is_declared_elsewhere(const std::string& name, const NameTable& actors) {
  if (name.find('/') != std::string::npos) return true;
  const std::size_t mark = name.find_last_not_of("0123456789");
  if (mark == std::string::npos || mark + 1 == name.size() || name[mark] != '_') return false;
  const auto family = actors.places.find(name.substr(0, mark));
  return family != actors.places.end() && actors.entries[family->second].value["count"];
}

}  // namespace

Node::Map cast_list(NameTable actors, const std::vector<bool>& declared) {
  if (std::ranges::find(declared, false) == declared.end()) return std::move(actors.entries);

  std::unordered_set<std::string> taken;
  for (std::size_t index = 0; index < declared.size(); ++index) {
    if (!declared[index]) continue;
    for (std::string& spelling : near_spellings(actors.entries[index].key)) taken.insert(std::move(spelling));
  }
  std::vector<bool> kept = declared;
  for (std::size_t index = 0; index < declared.size(); ++index) {
    const std::string& name = actors.entries[index].key;
    if (declared[index] || is_declared_elsewhere(name, actors)) continue;
    const std::vector<std::string> spellings = near_spellings(name);
    kept[index] = std::ranges::none_of(spellings, [&](const std::string& one) { return taken.contains(one); });
    if (kept[index]) taken.insert(spellings.begin(), spellings.end());
  }

  Node::Map cast;
  for (std::size_t index = 0; index < kept.size(); ++index) {
    if (kept[index]) cast.push_back(std::move(actors.entries[index]));
  }
  return cast;
}

}  // namespace cueline::detail
