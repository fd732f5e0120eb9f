// `include`. The files are merged before they are checked, so the result is checked as if it were one file.

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "compile/read/file_reader.hpp"
#include "compile/read/loader.hpp"
#include "cueline/detail/text.hpp"
#include "describe/newer_fields.hpp"

namespace cueline::detail {
namespace {

/// How the maps under a key are merged, level by level. Below the last level, the later file's value wins whole.
enum class Keys : std::uint8_t { of_the_format, of_the_author };

std::span<const Keys> levels_under(std::string_view key) {
  static constexpr std::array levels{Keys::of_the_author, Keys::of_the_format};
  if (key == "actors") return levels;
  return std::span(levels).subspan(key == "stage" || key == "dialogue" ? 1 : 0, 1);
}

/// Lays `upper` over `lower`. An entry that both have stays where `lower` has it, so actors keep their order.
void merge_over(Node& lower, Node upper, std::span<const Keys> levels) {
  const bool is_empty = !upper || (upper.is_unquoted() && is_null_word(upper.text()));
  if (!levels.empty() && is_empty && lower.kind() == Node::Kind::map) return;
  if (levels.empty() || lower.kind() != Node::Kind::map || upper.kind() != Node::Kind::map) {
    lower = std::move(upper);
    return;
  }
  const auto spelling = [&](const std::string& key) {
    return levels.front() == Keys::of_the_format ? canonical_word(key) : key;
  };
  Node::Map& entries = *lower.as_map();
  std::unordered_map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < entries.size(); ++i) places.emplace(spelling(entries[i].key), i);
  for (Node::Entry& entry : *upper.as_map()) {
    // Each is matched once, so a key that `upper` has twice is still there for the checker to refuse.
    if (const auto same = places.extract(spelling(entry.key))) {
      entries[same.mapped()].place = entry.place;
      merge_over(entries[same.mapped()].value, std::move(entry.value), levels.subspan(1));
    } else {
      entries.push_back(std::move(entry));
    }
  }
  lower.set_place(upper.place());
}

void merge_documents(Node::Map& lower, Node::Map upper) {
  std::size_t unmatched = lower.size();
  for (Node::Entry& entry : upper) {
    const std::string key = canonical_word(entry.key);
    const auto first = lower.begin();
    const auto same = std::ranges::find(first, first + static_cast<std::ptrdiff_t>(unmatched), key, &Node::Entry::key);
    if (same == first + static_cast<std::ptrdiff_t>(unmatched)) {
      lower.push_back(std::move(entry));
      continue;
    }
    same->place = entry.place;
    merge_over(same->value, std::move(entry.value), levels_under(key));
    std::iter_swap(same, first + static_cast<std::ptrdiff_t>(--unmatched));
  }
}

/// Calls `change` with the place of every node and key in a tree, and puts back what it returns.
template <class Change>
void change_places(Node& root, Change change) {
  std::vector<Node*> pending{&root};
  while (!pending.empty()) {
    Node& node = *pending.back();
    pending.pop_back();
    node.set_place(change(node.place()));
    if (Node::List* items = node.as_list()) {
      for (Node& item : *items) pending.push_back(&item);
    } else if (Node::Map* entries = node.as_map()) {
      for (Node::Entry& entry : *entries) {
        entry.place = change(entry.place);
        pending.push_back(&entry.value);
      }
    }
  }
}

void move_lines_apart(Node& root, const SourceReport& report) {
  std::uint32_t lines = 0;
  change_places(root, [&](Place place) {
    lines = std::max(lines, place.line);
    return place;
  });
  const std::uint32_t shift = report.report->move_lines(report.source, lines);
  change_places(root, [&](Place place) { return Place{place.line + shift, place.column}; });
}

/// Drops the keys that are the included file's own business. One that no file may have is kept, to be refused.
void keep_shared_keys(Node::Map& entries, const Shape& document) {
  for (Node::Entry& entry : entries) entry.key = canonical_word(entry.key);
  std::erase_if(entries, [&](const Node::Entry& entry) {
    return !is_shared_key(entry.key) && std::ranges::count(document.fields, entry.key, &Field::name) > 0;
  });
}

}  // namespace

bool is_shared_key(std::string_view key) {
  constexpr std::array<std::string_view, 6> keys{"actors", "variables", "curves", "stage", "dialogue", "translations"};
  return std::ranges::find(keys, key) != keys.end();
}

const Node* Loader::shared_keys(const Node& path, const SourceReport& includer) {
  const auto [known, is_new] = included_.try_emplace(std::string(path.text()));
  if (!is_new && !known->second) {
    includer.error(path, quote(path.text()) + " includes itself, directly or through a circle of files");
  }
  if (!is_new) return known->second && *known->second ? &*known->second : nullptr;

  const SourcePlace named_at{includer.source, path.place()};
  Result<Description> description =
      *describe_ ? (*describe_)(known->first) : failure("no way to read included files was given");
  Node root;
  if (!description) {
    cutscene_->report.unreadable(named_at, description.error(), "include");
  } else if (include_depth_ >= cutscene_->limits.timeline_depth) {
    give_up(includer, path, over_limit(cutscene_->limits.timeline_depth, "files that include each other"));
  } else if (const SourceReport report = take_in(*description, named_at, true);
             is_readable(description->root, report)) {
    root = std::move(description->root);
    move_lines_apart(root, report);
    ++include_depth_;
    merge_includes(root, report);
    --include_depth_;
    keep_shared_keys(*root.as_map(), shapes_of(cutscene_->kinds).document);
  }
  known->second = std::move(root);
  return *known->second ? &*known->second : nullptr;
}

void Loader::merge_includes(Node& document, const SourceReport& report) {
  const FormatShapes& shapes = shapes_of(cutscene_->kinds);
  if (!has_built_in(shapes.document, "include")) return;
  std::optional<Node> paths = take_word(document, "include");
  if (!paths) return;
  const Shape& shape = std::ranges::find(shapes.document.fields, "include", &Field::name)->shape;
  if (!Checker(report, cutscene_->limits, shapes.curve).check(*paths, shape, Mention::of_key("include"))) return;

  Node::Map merged;
  for (const Node& path : paths->kind() == Node::Kind::list ? paths->items() : std::span(&*paths, 1)) {
    const Node* shared = stopped() ? nullptr : shared_keys(path, report);
    if (shared != nullptr) merge_documents(merged, {shared->entries().begin(), shared->entries().end()});
  }
  merge_documents(merged, std::move(*document.as_map()));
  *document.as_map() = std::move(merged);
}

}  // namespace cueline::detail
