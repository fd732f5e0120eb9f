#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cueline/node.hpp"
#include "cueline/yaml_document.hpp"
#include "edit/text/emitter.hpp"
#include "edit/text/layout.hpp"
#include "edit/text/listings.hpp"
#include "edit/text/path.hpp"

namespace cueline::edit {

struct Replacement {
  YamlNode node;
  Node value;
};

/// The bytes of one YAML file, patched value by value. Comments, order, indentation, quoting, style, encoding and line
/// ends stay. It knows nothing of cutscenes. A YamlNode lasts until the next change; what cannot be done throws a
/// Refusal.
class YamlBuffer {
 public:
  /// `document`, if given, is what the bytes parse to.
  explicit YamlBuffer(std::string bytes, std::optional<YamlDocument> document = std::nullopt);

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] const YamlDocument& document() const;
  [[nodiscard]] std::optional<YamlNode> find(const Path& path) const;
  /// As `find`, but an alias at the end of the path is not followed.
  [[nodiscard]] std::optional<YamlNode> written(const Path& path) const;
  /// The text of the scalar at `path`; empty if there is no scalar there.
  [[nodiscard]] std::string text(const Path& path) const;
  /// In the order written.
  [[nodiscard]] const std::vector<YamlNode>& aliases() const { return alias_lists().aliases; }
  /// What the aliases stand for, each once.
  [[nodiscard]] const std::vector<YamlNode>& aliased() const { return alias_lists().targets; }

  /// Replaces a value where it is written, which may be at an anchor; or adds it, and the maps above it.
  void set(const Path& path, const Node& value);
  void set(const Path& path, std::string text) { set(path, Node::unquoted(std::move(text))); }
  /// Replaces a value of the present document.
  void replace(YamlNode node, const Node& value) { apply(splices_for(node, value)); }
  /// Sets a key for this one map: it overrides what a merge brings, and an alias becomes a merge.
  void set_own_value(const Path& path, const Node& value);
  void set_own(const Path& path, std::string text) { set_own_value(path, Node::unquoted(std::move(text))); }
  /// Adds a key that is not there yet, and the maps above it. In a block map, so many `levels` of the value are in
  /// block style too, unless the value before it is in flow style. It goes before the first of the keys `before`.
  void insert(const Path& path, const Node& value, int levels, std::span<const std::string_view> before = {});
  /// The item is in the style of the one before it.
  void append(const Path& list, const Node& item) { append_nested(list, item, 0); }
  /// The same, with so many `levels` in block style unless the item before it is in flow style.
  void append_nested(const Path& list, const Node& item, int levels);
  /// Takes an item out, and puts it back so that its index is `to`.
  void move(const Path& item, std::size_t to);
  /// Replaces values or keys of the present document, all at once. None may lie in another.
  void replace_all(const std::vector<Replacement>& replacements);
  /// The copy comes right after the item.
  void duplicate(const Path& item);
  void remove(const Path& path);
  void remove_if_there(const Path& path) {
    if (find(path)) remove(path);
  }
  /// Removes items of lists, by the paths that they have now.
  void remove_all(const std::vector<Path>& items);
  /// Makes many changes for the cost of one. Each sees the text as it was before them all, so none may build on
  /// another. The same change, made twice through an alias, counts once.
  void batch(const std::function<void()>& changes);

 private:
  struct AliasLists {
    std::vector<YamlNode> aliases, targets;
  };

  [[nodiscard]] const AliasLists& alias_lists() const;
  [[nodiscard]] const Emitter& emitter() const;
  [[nodiscard]] YamlNode existing(const Path& path) const;
  [[nodiscard]] std::vector<YamlNode> ancestors_of(YamlNode node) const;
  [[nodiscard]] bool in_flow(YamlNode node) const;
  /// What must be written before a value that fills the place of the empty `node`.
  [[nodiscard]] std::string lead_for_empty(YamlNode node) const;
  void apply(const Splices& splices);
  [[nodiscard]] Splices splices_for(YamlNode node, const Node& value) const;
  /// Writes a list or a map in the place of a missing or empty one.
  void fill(const Path& path, const Node& value, int levels);
  void add_entry(YamlNode map, std::string_view key, const Node& value);

  std::string bytes_;
  mutable std::optional<YamlDocument> document_;  ///< Of the text as it was when it was last needed.
  mutable bool patched_ = false;                  ///< Since then.
  mutable Splices far_apart_;                     ///< The patches since then, if they are the few of one batch.
  mutable std::shared_ptr<Listings> listings_ = std::make_shared<Listings>();  ///< Of `document_`; copies share them.
  mutable std::optional<AliasLists> aliases_;
  mutable std::optional<Emitter> emitter_;
  std::optional<Splices> batch_;
};

}  // namespace cueline::edit
