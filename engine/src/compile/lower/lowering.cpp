// What any kind may ask: actors, the reading of fields, and sharing among copies.
#include "cueline/lowering.hpp"

#include <algorithm>
#include <utility>

#include "compile/lower/context.hpp"
#include "compile/place/eases.hpp"
#include "cueline/detail/math.hpp"
#include "cueline/detail/text.hpp"

namespace cueline {
namespace {

/// A number, or text that spells one.
double number_in(const Node& node) {
  return node.kind() == Node::Kind::text ? detail::parse_number(node.text()).value_or(0.0) : node.number();
}

/// Empty for anything but a number or a boolean.
std::string spelling_of_scalar(const Node& node) {
  if (node.kind() == Node::Kind::boolean) return node.boolean() ? "true" : "false";
  return node.kind() == Node::Kind::number ? detail::format_number(node.number()) : std::string();
}

/// A property's values are floats, whether they come from text or from a program.
double as_float(const Node& number) { return static_cast<float>(number_in(number)); }

Partial read_numbers(const Node& node, std::size_t width) {
  Partial read;
  const auto take = [&read](std::size_t component, const Node& number) {
    if (!number) return;
    read.value.at(component) = as_float(number);
    read.mask = static_cast<Mask>(read.mask | (1U << component));
  };
  const Node::Kind kind = node.kind();
  const std::span<const Node> items = node.items();
  for (std::size_t i = 0; i < width; ++i) {
    if (kind == Node::Kind::map) {
      take(i, node[std::string_view("xyzw").substr(i, 1)]);
    } else if (kind != Node::Kind::list) {
      take(i, node);
    } else if (i < items.size()) {
      take(i, items[i]);
    }
  }
  return read;
}

/// From text, from a list that may leave the alpha out, or from one number for red, green and blue.
Value read_color(const Node& node) {
  if (node.kind() == Node::Kind::text && !detail::parse_number(node.text())) {
    const Color color = parse_color(node.text()).value_or(Color{});
    return {color.r, color.g, color.b, color.a};
  }
  const Partial written = read_numbers(node, node.kind() == Node::Kind::list ? 4 : 3);
  return merged(written.value, written.mask, {1, 1, 1, 1});
}

Result<Value> read_quaternion(const Node& node) {
  const Value listed = read_numbers(node.kind() == Node::Kind::list ? node
                                    : node["axis"]                  ? node["axis"]
                                                                    : node["euler"],
                                    4)
                           .value;
  const bool has_length = listed != Value{};
  if (node.kind() == Node::Kind::list) {
    return has_length ? Result<Value>(detail::normalized(listed))
                      : failure("a quaternion cannot be all zeros; no turn is [0, 0, 0, 1]");
  }
  if (node["euler"] && node.entries().size() == 1) return detail::euler(listed[0], listed[1], listed[2]);
  if (!node["axis"] || !node["angle"] || node["euler"])
    return failure(R"(an orientation takes "axis" with "angle", or "euler" alone)");
  if (!has_length) return failure("an axis cannot be all zeros");
  return detail::axis_angle(listed[0], listed[1], listed[2], as_float(node["angle"]));
}

}  // namespace

const Node& Lowering::fields() const { return *context_->subject.fields; }
const Node& Lowering::document() const { return context_->composition().document; }
ActorId Lowering::actor() const { return ActorId{context_->subject.actor}; }
std::size_t Lowering::copy() const { return context_->subject.copy; }

void Lowering::error(const Node& at, std::string cause) {
  context_->composition().report.error(at.place().line != 0 ? at : fields(), std::move(cause));
}

void Lowering::warn(const Node& at, std::string cause) {
  context_->composition().report.warn(at.place().line != 0 ? at : fields(), std::move(cause));
}

std::optional<ActorId> Lowering::find_actor(const Node& name) {
  const std::optional<detail::Range> actors = context_->build->find_actors(context_->composition(), name);
  if (!actors) return std::nullopt;
  if (actors->count == 1) return ActorId{context_->subject.instance->actors[actors->first]};
  error(name, detail::quote(name.text()) + " names " + std::to_string(actors->count) +
                  " actors; write one of them, such as " +
                  detail::quote(context_->composition().actors[actors->first].name));
  return std::nullopt;
}

std::string_view Lowering::name_of(ActorId actor) const {
  return context_->build->program.actors[static_cast<std::size_t>(actor)].name;
}

std::optional<ActorId> Lowering::parent_of(ActorId actor) const {
  const std::uint32_t parent = context_->build->program.actors[static_cast<std::size_t>(actor)].parent;
  return parent == detail::none ? std::nullopt : std::optional(ActorId{parent});
}

const Node& Lowering::declaration_of(ActorId actor) const {
  return *context_->build->actors[static_cast<std::size_t>(actor)].fields;
}

std::shared_ptr<const void>* Lowering::shared_place(const Node& written, const void* call_site) {
  return context_->subject.repeats() ? &context_->build->shared[{&written, call_site}] : nullptr;
}

Partial Lowering::read(const Node& value, ValueType type) {
  if (!value) return {};
  if (type == ValueType::boolean)
    return {{detail::parse_boolean(value.text()).value_or(value.boolean()) ? 1.0 : 0.0}, 1};
  if (type == ValueType::text) {
    const std::string spelling = value.kind() == Node::Kind::text ? std::string() : spelling_of_scalar(value);
    const std::string_view text = value.text(spelling);
    std::size_t& longest = context_->build->program.room.text;
    longest = std::max(longest, text.size());
    return {{static_cast<double>(context_->build->text(text))}, all_components};
  }
  if (type == ValueType::whole) return {{number_in(value)}, 1};
  if (type == ValueType::hdr_color) return {read_color(value), all_components};
  if (type != ValueType::quaternion) return read_numbers(value, detail::width_of(type));
  const Result<Value> quaternion = read_quaternion(value);
  if (!quaternion) error(value, quaternion.error().front().message);
  return {quaternion.value_or(detail::no_turn), all_components};
}

Ease Lowering::ease(const Node& ease) {
  const std::uint32_t index = read_ease(*context_->build, context_->composition(), ease);
  return context_->build->program.eases[index];
}

Curve Lowering::curve(const Node& keys) { return read_curve(*context_->build, context_->composition(), keys); }

}  // namespace cueline
