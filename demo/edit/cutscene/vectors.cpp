#include "edit/cutscene/vectors.hpp"

#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "edit/cutscene/cutscene.hpp"
#include "edit/cutscene/spelling.hpp"

namespace cueline::edit {
namespace {

constexpr std::array<float Vec3::*, 3> axes{&Vec3::x, &Vec3::y, &Vec3::z};

Step component_step(YamlNode vector, std::size_t axis) {
  return vector.resolved().kind() == YamlNode::Kind::list ? Step(axis) : Step(std::string(1, "xyz"[axis]));
}

}  // namespace

Node vector_node(Vec3 value) {
  Node::List list;
  for (const auto axis : axes) {
    const double rounded = std::round(static_cast<double>(value.*axis) * 1000) / 1000;
    if (axis != &Vec3::z || rounded != 0) list.push_back(Node::unquoted(spell_number(rounded)));
  }
  return list;
}

Vec3 read_vector(YamlNode node, Vec3 rest) {
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const std::optional<YamlNode> component = child_of(node, component_step(node, axis));
    if (component) rest.*axes[axis] = static_cast<float>(read_number(component->text()).value_or(0));
  }
  return rest;
}

void write_vector(YamlBuffer& buffer, const Path& path, Vec3 value) {
  require_literal(buffer, path);
  if (!buffer.find(path)) {
    Node::List list{Node::unquoted(spell_float(value.x)), Node::unquoted(spell_float(value.y))};
    if (value.z != 0) list.push_back(Node::unquoted(spell_float(value.z)));
    buffer.set(path, list);
    return;
  }
  const YamlNode vector = buffer.find(path).value();
  const Vec3 old = read_vector(vector, value);
  buffer.batch([&] {
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      if (old.*axes[axis] != value.*axes[axis])
        buffer.set(path / component_step(vector, axis), spell_float(value.*axes[axis]));
    }
  });
}

void add_to_vector(YamlBuffer& buffer, const Path& path, Vec3 change) {
  const std::optional<YamlNode> old = buffer.find(path);
  Vec3 value = old ? read_vector(*old) : Vec3();
  for (const auto axis : axes) {
    if (std::abs(change.*axis) < 5e-4F) continue;
    value.*axis = static_cast<float>(std::round((static_cast<double>(value.*axis) + change.*axis) * 1000) / 1000);
  }
  if (old || value != Vec3()) write_vector(buffer, path, value);
}

}  // namespace cueline::edit
