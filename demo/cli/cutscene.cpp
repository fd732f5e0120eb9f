#include "cli/cutscene.hpp"

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cli/spelling.hpp"
#include "cueline/yaml.hpp"
#include "stage/paths.hpp"

namespace cueline::cli {
namespace {

template <class T>
std::function<AnyValue()> reader_as(Player& player, const std::string& path) {
  return [&player, handle = require(player.handle<T>(path), Exit::failed)] { return AnyValue(player.value(handle)); };
}

std::function<AnyValue()> reader_of(Player& player, const Outline::Property& property) {
  switch (property.type) {
    case ValueType::number: return reader_as<float>(player, property.path);
    case ValueType::boolean: return reader_as<bool>(player, property.path);
    case ValueType::vector: return reader_as<Vec3>(player, property.path);
    case ValueType::color: return reader_as<Color>(player, property.path);
    case ValueType::quaternion: return reader_as<Quat>(player, property.path);
    case ValueType::text: break;
  }
  return reader_as<std::string>(player, property.path);
}

}  // namespace

Player open_cutscene(const CutsceneOptions& options) {
  Player player(require(load_file(stage::path_of(options.file)), Exit::failed));
  report(player.timeline().warnings());
  require(apply_bases(player, options.bases), Exit::wrong_call);
  return player;
}

DrivenValues::DrivenValues(Player& player, const Outline& outline) {
  for (const Outline::Property& property : outline.properties) {
    if (!property.driven) continue;
    columns_.push_back({json_string(property.path), reader_of(player, property)});
    csv_header_ += ',' + csv_headings(property.path, property.type);
  }
}

std::string DrivenValues::json() const {
  std::string members;
  for (const Column& column : columns_) {
    if (!members.empty()) members += ',';
    members += column.json_key + ':' + json_value(column.read());
  }
  return '{' + members + '}';
}

std::string DrivenValues::csv_row() const {
  std::string row;
  for (const Column& column : columns_) row += ',' + csv_cells(column.read());
  return row;
}

}  // namespace cueline::cli
