#include <optional>
#include <utility>

#include "cueline/yaml_document.hpp"
#include "guarded.hpp"
#include "tree.hpp"

namespace cueline {

YamlNode::Kind YamlNode::kind() const { return tree_->items[index_].kind; }
YamlNode::Style YamlNode::style() const { return tree_->items[index_].style; }
std::size_t YamlNode::begin() const { return tree_->items[index_].begin; }
std::size_t YamlNode::end() const { return tree_->items[index_].end; }
Place YamlNode::place() const { return tree_->items[index_].place; }
std::string_view YamlNode::text() const { return tree_->scalar(index_); }
YamlNode YamlNode::resolved() const { return {tree_, tree_->resolved(index_)}; }

std::string_view YamlNode::anchor() const { return tree_->property(tree_->anchors, index_); }
std::string_view YamlNode::tag() const { return tree_->property(tree_->tags, index_); }
bool YamlNode::is_unquoted() const { return tree_->is_unquoted(tree_->resolved(index_)); }

std::vector<YamlNode> YamlNode::children() const {
  std::vector<YamlNode> nodes;
  nodes.reserve(tree_->count_children(index_));
  for (std::uint32_t child = index_ + 1; child < tree_->after(index_); child = tree_->after(child))
    nodes.push_back({tree_, child});
  return nodes;
}

std::vector<YamlNode::Entry> YamlNode::entries() const {
  std::vector<Entry> found;
  if (kind() != Kind::map) return found;
  found.reserve(tree_->count_children(index_) / 2);
  tree_->visit_entries(
      index_, [&](std::uint32_t key, std::uint32_t value) { found.push_back({{tree_, key}, {tree_, value}}); });
  return found;
}

Result<YamlDocument> YamlDocument::parse(std::string_view bytes, std::string_view name, const Limits& limits) {
  return detail::guarded(name, [&]() -> Result<YamlDocument> {
    if (bytes.size() > detail::size_limit(limits)) return detail::file_too_large(name, detail::size_limit(limits));
    detail::YamlProblems problems;
    detail::YamlTree tree = detail::read_tree(bytes, limits, problems);
    if (problems.has_errors()) return problems.errors(name, tree.text);
    tree.warnings = problems.warnings(name, tree.text);
    return YamlDocument(std::make_shared<const detail::YamlTree>(std::move(tree)));
  });
}

Result<YamlDocument> YamlDocument::reparse(std::string_view bytes, std::string_view name) const {
  return detail::guarded(name, [&]() -> Result<YamlDocument> {
    std::optional<detail::YamlTree> tree;
    if (bytes.size() <= detail::size_limit(tree_->limits)) tree = detail::reread_tree(*tree_, bytes);
    if (!tree) return parse(bytes, name, tree_->limits);
    return YamlDocument(std::make_shared<const detail::YamlTree>(std::move(*tree)));
  });
}

Description YamlDocument::describe(std::string file) const {
  return {std::move(file), tree_->text, detail::to_node(*tree_), tree_->warnings};
}

std::string_view YamlDocument::text() const { return tree_->text; }
YamlNode YamlDocument::root() const { return {tree_.get(), 0}; }

}  // namespace cueline
