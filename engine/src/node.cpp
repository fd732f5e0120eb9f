#include "cueline/node.hpp"

#include <utility>

#include "cueline/detail/text.hpp"

namespace cueline {
namespace {

template <class T, class Variant>
T held_or(const Variant& variant, T fallback) {
  const T* held = std::get_if<T>(&variant);
  return held != nullptr ? *held : fallback;
}

}  // namespace

Node::Node() = default;
Node::Node(bool value) : value_(value) {}
Node::Node(double value) : value_(value) {}
Node::Node(Time value) : value_(value) {}
Node::Node(std::string value) : value_(std::move(value)) {}
Node::Node(std::string_view value) : value_(std::string(value)) {}
Node::Node(const char* value) : value_(std::string(value)) {}
Node::Node(List items) : value_(std::move(items)) {}
Node::Node(Map entries) : value_(std::move(entries)) {}

Node Node::unquoted(std::string text) {
  Node node(std::move(text));
  node.unquoted_ = true;
  return node;
}

Node Node::shared(Node node) {
  if (node.kind() < Kind::text || std::holds_alternative<Shared>(node.value_)) return node;
  Node sharer;
  sharer.place_ = node.place_;
  sharer.unquoted_ = node.unquoted_;
  sharer.value_.emplace<Shared>(Shared{std::make_shared<const Node>(std::move(node))});
  return sharer;
}

// In these two, the pointer is null in a node that has been moved from.
Node::Kind Node::shared_kind() const {
  const Shared* shared = std::get_if<Shared>(&value_);
  return shared != nullptr && *shared ? (*shared)->kind() : Kind::null;
}

template <class T>
inline const T* Node::stored() const {
  if (const T* own = std::get_if<T>(&value_)) return own;
  const Shared* shared = std::get_if<Shared>(&value_);
  return shared != nullptr && *shared ? std::get_if<T>(&(*shared)->value_) : nullptr;
}

template <class T>
T* Node::owned() {
  if (std::holds_alternative<Shared>(value_) && stored<T>() != nullptr) value_ = T(*stored<T>());
  return std::get_if<T>(&value_);
}

Node::List* Node::as_list() { return owned<List>(); }
Node::Map* Node::as_map() { return owned<Map>(); }

bool Node::boolean(bool fallback) const { return held_or(value_, fallback); }
double Node::number(double fallback) const { return held_or(value_, fallback); }
Time Node::time(Time fallback) const { return held_or(value_, fallback); }

std::string_view Node::text(std::string_view fallback) const {
  const auto* text = stored<std::string>();
  return text != nullptr ? std::string_view(*text) : fallback;
}

std::span<const Node> Node::items() const {
  const auto* list = stored<List>();
  return list != nullptr ? std::span<const Node>(*list) : std::span<const Node>();
}

std::span<const Node::Entry> Node::entries() const {
  const auto* map = stored<Map>();
  return map != nullptr ? std::span<const Entry>(*map) : std::span<const Entry>();
}

const Node& Node::operator[](std::string_view key) const {
  if (const auto* map = stored<Map>()) {
    for (const Entry& entry : *map) {
      if (detail::same_key(entry.key, key)) return entry.value;
    }
  }
  static const Node missing;
  return missing;
}

}  // namespace cueline
