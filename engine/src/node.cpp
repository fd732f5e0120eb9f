#include "cueline/node.hpp"

#include <utility>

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

bool Node::boolean(bool fallback) const { return held_or(value_, fallback); }
double Node::number(double fallback) const { return held_or(value_, fallback); }
Time Node::time(Time fallback) const { return held_or(value_, fallback); }

std::string_view Node::text(std::string_view fallback) const {
  const auto* text = std::get_if<std::string>(&value_);
  return text != nullptr ? std::string_view(*text) : fallback;
}

std::span<const Node> Node::items() const {
  const auto* list = std::get_if<List>(&value_);
  return list != nullptr ? std::span<const Node>(*list) : std::span<const Node>();
}

std::span<const Node::Entry> Node::entries() const {
  const auto* map = std::get_if<Map>(&value_);
  return map != nullptr ? std::span<const Entry>(*map) : std::span<const Entry>();
}

const Node& Node::operator[](std::string_view key) const {
  static const Node missing;
  for (const Entry& entry : entries()) {
    if (entry.key == key) return entry.value;
  }
  return missing;
}

}  // namespace cueline
