#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

#include "basics/memory.hpp"
#include "program/range.hpp"

namespace cueline::detail {

/// The path of each of a player's links, and the link that each path leads to. The paths lie end to end, since a
/// string for each would take more memory than the rest of its link.
class LinkPaths {
 public:
  LinkPaths() : in_order_(ByPath{this}) {}
  LinkPaths(const LinkPaths&) = delete;
  LinkPaths& operator=(const LinkPaths&) = delete;

  /// Valid until the next `add`.
  [[nodiscard]] std::string_view operator[](std::uint32_t link) const {
    const std::uint32_t first = link == 0 ? 0 : ends_[link - 1];
    return {text_.data() + first, ends_[link] - first};
  }

  /// Gives the next link its path, which then leads to it. `place` is the path's `lower_bound`.
  void add(std::string_view path, auto place) {
    make_room(1, ends_);
    make_room(path.size(), text_);
    text_.insert(text_.end(), path.begin(), path.end());
    ends_.push_back(static_cast<std::uint32_t>(text_.size()));
    const auto link = static_cast<std::uint32_t>(ends_.size() - 1);
    in_order_.insert(place, {link})->link = link;
  }

  /// Makes its path lead to this link, of those that have it.
  void lead_to(std::uint32_t link) { in_order_.insert({link}).first->link = link; }

  /// `none` if no link has the path.
  [[nodiscard]] std::uint32_t find(std::string_view path) const {
    const auto found = in_order_.find(path);
    return found == in_order_.end() ? none : found->link;
  }

  /// These go through the links that paths lead to, in the order of the paths. `add` leaves an iterator valid.
  [[nodiscard]] auto begin() const { return in_order_.begin(); }
  [[nodiscard]] auto end() const { return in_order_.end(); }
  /// A key is anything that compares with a path.
  [[nodiscard]] auto lower_bound(const auto& key) const { return in_order_.lower_bound(key); }

 private:
  struct Entry {
    mutable std::uint32_t link;  ///< It changes only to another with the same path.
  };

  struct ByPath {
    using is_transparent = void;
    const LinkPaths* paths;

    [[nodiscard]] std::string_view key(Entry entry) const { return (*paths)[entry.link]; }
    [[nodiscard]] static auto key(const auto& other) { return other; }
    bool operator()(const auto& left, const auto& right) const { return key(left) < key(right); }
  };

  std::vector<char> text_;
  std::vector<std::uint32_t> ends_;
  std::set<Entry, ByPath> in_order_;
};

}  // namespace cueline::detail
