#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cueline/time.hpp"

namespace cueline {

/// Where something was written: a line and a column in characters, both from 1. Zero means unknown.
struct Place {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  friend auto operator<=>(const Place&, const Place&) = default;
};

/// Plain data in the manner of JSON, with times: a signal's data, and the form in which a file or a builder describes a
/// timeline. A node owns what is in it. Reading never fails: a missing key gives a null node, and asking for the wrong
/// kind gives the fallback.
class Node {
 public:
  enum class Kind : std::uint8_t { null, boolean, number, time, text, list, map };
  struct Entry;
  using List = std::vector<Node>;
  using Map = std::vector<Entry>;  ///< In the order written.

  Node();
  Node(bool value);
  template <std::integral Whole>
  Node(Whole value);
  Node(double value);
  Node(Time value);
  Node(std::string value);
  Node(std::string_view value);
  Node(const char* value);
  Node(List items);
  Node(Map entries);

  /// Text that was written without quotes. In a signal's data it becomes the number, boolean or null that it spells.
  [[nodiscard]] static Node unquoted(std::string text);
  /// The same value, kept so that the copies of the node share its text, list or map until one of them is changed.
  [[nodiscard]] static Node shared(Node node);

  [[nodiscard]] Kind kind() const {
    return std::holds_alternative<Shared>(value_) ? shared_kind() : static_cast<Kind>(value_.index());
  }
  [[nodiscard]] bool is_unquoted() const { return unquoted_; }
  /// Whether there is a value; use `boolean()` for its truth.
  explicit operator bool() const { return kind() != Kind::null; }

  [[nodiscard]] bool boolean(bool fallback = false) const;
  [[nodiscard]] double number(double fallback = 0) const;
  [[nodiscard]] Time time(Time fallback = {}) const;
  [[nodiscard]] std::string_view text(std::string_view fallback = {}) const;
  [[nodiscard]] std::span<const Node> items() const;
  [[nodiscard]] std::span<const Entry> entries() const;
  [[nodiscard]] const Node& operator[](std::string_view key) const;

  /// The list or map to change, or null if the node is of another kind. A shared node first takes a copy of its own,
  /// so ask for its items or entries again afterward.
  [[nodiscard]] List* as_list();
  [[nodiscard]] Map* as_map();

  [[nodiscard]] Place place() const { return place_; }
  void set_place(Place place) { place_ = place; }

 private:
  /// A type of its own, since libstdc++ 12 takes a variant of only standard types to have a value always, and destroys
  /// one that is not there if a copy runs out of memory.
  struct Shared : std::shared_ptr<const Node> {};

  [[nodiscard]] Kind shared_kind() const;
  template <class T>
  [[nodiscard]] const T* stored() const;
  template <class T>
  [[nodiscard]] T* owned();

  std::variant<std::monostate, bool, double, Time, std::string, List, Map, Shared> value_;
  Place place_;
  bool unquoted_ = false;
};

struct Node::Entry {
  std::string key{};
  Node value{};
  Place place{};  ///< Of the key.
};

template <std::integral Whole>
Node::Node(Whole value) : Node(static_cast<double>(value)) {}

}  // namespace cueline
