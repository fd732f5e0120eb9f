#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <exception>
#include <istream>
#include <string>
#include <utility>

#include "characters.hpp"
#include "collection_checks.hpp"
#include "encoding.hpp"
#include "parser_input.hpp"
#include "prescan.hpp"
#include "syntax_errors.hpp"
#include "tags.hpp"
#include "tree.hpp"
#include "value_checks.hpp"

namespace cueline::detail {
namespace {

/// The only way to stop yaml-cpp from inside a handler. The handler adds the reason to the problems first.
struct StopParsing : std::exception {};

/// Builds the tree from yaml-cpp's events. They say where a node starts, so its end is found in the text.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(YamlTree& tree, const ParserInput& input, const Limits& limits, YamlProblems& problems)
      : tree_(tree), text_(tree.text), input_(input), limits_(limits), problems_(problems), places_(tree.text) {}

  void OnDocumentStart(const YAML::Mark& mark) override { cursor_ = offset_of(mark); }
  void OnDocumentEnd() override { check_nothing_follows(text_, cursor_, problems_); }

  // The mark of an empty value with no anchor is that of whatever comes after it.
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add_empty(mark, read_properties(mark, anchor, untagged));
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t begin = offset_of(mark);
    const Anchored target = anchored_.at(anchor);
    if (target.extent.nodes == 0) {
      problems_.add_fatal(begin, "this alias is inside the value that it stands for, which would hold itself");
      throw StopParsing();
    }
    cursor_ = end_of_name(text_, begin);
    start(Properties(), begin, Kind::alias, Style::plain, places_.at(begin)).link = target.node;
    finish(YAML::NullAnchor, target.extent);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const Properties properties = read_properties(mark, anchor, tag);
    const std::size_t begin = properties.content;
    const Style style = style_of_scalar(char_at(text_, begin), tag);
    // yaml-cpp reports a tag with no value as empty text.
    if (properties.tag != Tag::none && value.empty() && !may_be_empty_text(begin)) {
      add_empty(mark, properties);
      return;
    }
    const auto node = static_cast<Index>(tree_.items.size());
    std::string said = value;
    if (style == Style::plain) {
      said.erase(said.find_last_not_of(" \t") + 1);
      cursor_ = retrace(begin, said);
    } else if (style == Style::block) {
      const std::size_t header_end = end_of_name(text_, begin);
      const bool blank = said.find_first_not_of(" \t\n") == std::string::npos;
      cursor_ = blank ? header_end : retrace(end_of_line(text_, begin), said);
      if (!blank && is_one_of('+', text_.substr(begin, header_end - begin))) restore_kept_line_ends(said);
    } else {
      std::erase(said, ParserInput::hidden);
      cursor_ = std::min(end_of_quoted(text_, begin), text_.size());
    }
    YamlTree::Item& item = start(properties, begin, Kind::scalar, style, places_.at(begin));
    if (style == Style::block || tree_.scalar(node) != said) {
      tree_.decoded.push_back(std::move(said));
      item.link = static_cast<Index>(tree_.decoded.size());
    }
    check_tag(tree_, node, problems_);
    if (style == Style::plain && !open_.empty()) check_cut_by_comment(tree_, node, open_.back().node, problems_);
    finish(anchor, {1 + value.size() / YamlTree::text_per_node, 0});
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(read_properties(mark, anchor, tag), Kind::list, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(read_properties(mark, anchor, tag), Kind::map, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  using Index = YamlTree::Index;
  using Kind = YamlTree::Kind;
  using Style = YamlTree::Style;

  /// What yaml-cpp gives as the tag of a plain scalar, a list or a map that has none.
  static constexpr std::string_view untagged = "?";

  /// The anchor and the tag that are written before a node, and their offsets.
  struct Properties {
    YAML::anchor_t anchor = YAML::NullAnchor;
    Tag tag = Tag::none;
    std::size_t anchor_at = 0, tag_at = 0;
    std::size_t end = 0;      ///< Of the last of them; 0 if there is none.
    std::size_t content = 0;  ///< Where the node itself starts.
  };
  /// A node's size and depth with its aliases expanded.
  struct Extent {
    std::size_t nodes = 1;
    std::size_t depth = 0;
  };
  struct Anchored {
    Index node = 0;
    Extent extent{0, 0};  ///< No nodes until it is finished.
  };
  struct Open {
    Index node;
    YAML::anchor_t anchor;
    std::size_t nodes_before;
    std::size_t depth = 0;  ///< Of its deepest child.
    std::size_t children = 0;
    Index latest = 0;
    std::size_t entry_from = 0;  ///< In a map, the end of what comes before the latest key.
  };

  static Style style_of_scalar(char first, std::string_view tag) {
    if (tag == untagged) return Style::plain;
    if (first == '"') return Style::double_quoted;
    if (first == '\'') return Style::single_quoted;
    return first == '|' || first == '>' ? Style::block : Style::plain;
  }

  [[nodiscard]] bool may_be_empty_text(std::size_t at) const {
    const std::string_view opening = text_.substr(at, 2);
    return opening == "''" || opening == R"("")" || opening == R"("\)" || is_one_of(char_at(text_, at), "|>");
  }

  [[nodiscard]] std::size_t offset_of(const YAML::Mark& mark) const {
    return std::min(input_.offset_of(mark.pos), text_.size());
  }

  /// Reads only the properties that yaml-cpp reports, since any further ones belong to a block map's first key.
  [[nodiscard]] Properties read_properties(const YAML::Mark& mark, YAML::anchor_t anchor, std::string_view tag) const {
    Properties read{.anchor = anchor, .content = offset_of(mark)};
    for (bool anchor_due = anchor != YAML::NullAnchor, tag_due = tag != untagged;;) {
      const char first = char_at(text_, read.content);
      bool& due = first == '&' ? anchor_due : tag_due;
      if (!is_one_of(first, "&!") || !std::exchange(due, false)) break;
      (first == '&' ? read.anchor_at : read.tag_at) = read.content;
      read.end = end_of_name(text_, read.content);
      if (first == '!') read.tag = find_tag(text_.substr(read.tag_at, read.end - read.tag_at)).value_or(Tag::none);
      read.content = next_token(text_, read.end);
    }
    return read;
  }

  [[nodiscard]] bool has_announced_key(const Open& map) const {
    const std::size_t at = next_token(text_, map.entry_from);
    return is_key_indicator(text_, char_at(text_, at) == ',' ? next_token(text_, at + 1) : at);
  }

  void add_empty(const YAML::Mark& mark, const Properties& properties) {
    Place place{1, 1};
    bool lacks_colon = false;
    if (!open_.empty()) {
      const Open& parent = open_.back();
      const bool in_map = tree_.items[parent.node].kind == Kind::map;
      const bool is_value = in_map && parent.children % 2 == 1;
      const std::size_t next = next_token(text_, cursor_);
      // In block style, a colon with no space after it begins the next key.
      const bool is_indicator = tree_.items[parent.node].style != Style::block || ends_word(char_at(text_, next + 1));
      if (in_map && !is_value) {
        cursor_ = std::max(cursor_, offset_of(mark));
      } else if (char_at(text_, next) == (in_map ? ':' : '-') && is_indicator) {
        cursor_ = next + 1;
      } else {
        lacks_colon = is_value && !has_announced_key(parent);
      }
      place = is_value ? tree_.items[parent.latest].place : places_.at(std::min(next, cursor_));
    }
    if (properties.end != 0) cursor_ = properties.end;
    const auto node = static_cast<Index>(tree_.items.size());
    start(properties, cursor_, Kind::empty, Style::plain, place).lacks_colon = lacks_colon;
    check_tag(tree_, node, problems_);
    finish(properties.anchor, {});
  }

  /// Follows a scalar that has no escapes through the text, where only its white space differs. Puts back what was
  /// hidden, and returns the scalar's end.
  std::size_t retrace(std::size_t at, std::string& said) const {
    for (char& c : said) {
      if (ends_word(c)) continue;
      while (at < text_.size() && ends_word(text_[at])) ++at;
      if (at < text_.size()) c = text_[at++];
    }
    return at;
  }

  /// yaml-cpp folds away one of the last line ends of a `>+` scalar. The cursor is after the scalar's last word.
  void restore_kept_line_ends(std::string& said) const {
    const std::size_t next = std::min(text_.find_first_not_of(" \t\n", cursor_), text_.size());
    const auto written = std::ranges::count(text_.substr(cursor_, next - cursor_), '\n');
    const auto kept = std::ranges::count(std::string_view(said).substr(said.find_last_not_of(" \t\n")), '\n');
    if (kept < written) said.append(static_cast<std::size_t>(written - kept), '\n');
  }

  /// Adds a node that reaches from `begin` to the cursor.
  YamlTree::Item& start(const Properties& properties, std::size_t begin, Kind kind, Style style, Place place) {
    const auto node = static_cast<Index>(tree_.items.size());
    if (!open_.empty()) open_.back().latest = node;
    if (const YAML::anchor_t anchor = properties.anchor; anchor != YAML::NullAnchor) {
      anchored_.resize(std::max(anchored_.size(), anchor + 1));
      anchored_[anchor].node = node;
      tree_.anchors.push_back({node, static_cast<std::uint32_t>(properties.anchor_at)});
    }
    if (properties.tag != Tag::none) tree_.tags.push_back({node, static_cast<std::uint32_t>(properties.tag_at)});
    tree_.items.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(cursor_), place, 0, kind,
                           style, properties.tag});
    return tree_.items.back();
  }

  void finish(YAML::anchor_t anchor, Extent extent) {
    if (anchor != YAML::NullAnchor) anchored_[anchor].extent = extent;
    nodes_ += extent.nodes;
    check_limits(tree_.items.back().begin, open_.size() + extent.depth);
    tree_.weight = nodes_;
    if (open_.empty()) return;
    Open& parent = open_.back();
    parent.depth = std::max(parent.depth, extent.depth);
    if (parent.children++ % 2 == 0 && tree_.is_merge_key(parent.latest)) tree_.items[parent.node].merges = true;
    if (parent.children % 2 == 0) parent.entry_from = cursor_;
  }

  void check_limits(std::size_t offset, std::size_t depth) {
    if (nodes_ <= limits_.nodes && depth <= limits_.nesting) return;
    nodes_ > limits_.nodes ? problems_.too_many_nodes(offset, limits_) : problems_.too_deep(offset, limits_);
    throw StopParsing();
  }

  void open(const Properties& properties, Kind kind, YAML::EmitterStyle::value written) {
    const std::size_t begin = properties.content;
    Style style = Style::block;
    if (written != YAML::EmitterStyle::Block) {
      style = char_at(text_, begin) == (kind == Kind::list ? '[' : '{') ? Style::flow : Style::pair;
    }
    cursor_ = style == Style::flow ? begin + 1 : begin;
    const auto node = static_cast<Index>(tree_.items.size());
    start(properties, begin, kind, style, places_.at(begin));
    check_tag(tree_, node, problems_);
    open_.push_back({.node = node, .anchor = properties.anchor, .nodes_before = nodes_++, .entry_from = cursor_});
    check_limits(begin, open_.size());
  }

  void close() {
    const Open closed = open_.back();
    open_.pop_back();
    YamlTree::Item& item = tree_.items[closed.node];
    if (item.style == Style::flow) {
      cursor_ = next_token(text_, cursor_);
      if (char_at(text_, cursor_) == ',') cursor_ = next_token(text_, cursor_ + 1);
      cursor_ = std::min(cursor_ + 1, text_.size());
    }
    item.end = static_cast<std::uint32_t>(cursor_);
    item.link = static_cast<Index>(tree_.items.size());
    if (item.kind == Kind::map) {
      check_map(tree_, closed.node, problems_);
    } else if (item.style == Style::flow) {
      check_flow_list(tree_, closed.node, problems_);
    }
    finish(closed.anchor, {std::exchange(nodes_, closed.nodes_before) - closed.nodes_before, closed.depth + 1});
  }

  YamlTree& tree_;
  std::string_view text_;
  const ParserInput& input_;
  const Limits& limits_;
  YamlProblems& problems_;

  PlaceCounter places_;
  std::size_t cursor_ = 0;  ///< The end of what has been accounted for.
  std::size_t nodes_ = 0;   ///< So far, with aliases expanded.
  std::vector<Open> open_;
  std::vector<Anchored> anchored_;  ///< By yaml-cpp's number for the anchor.
};

void parse_input(YamlTree& tree, ParserInput& input, const Limits& limits, YamlProblems& problems) {
  input.open();
  std::istream stream(&input);
  TreeBuilder builder(tree, input, limits, problems);
  try {
    if (!YAML::Parser(stream).HandleNextDocument(builder)) tree.items.push_back({0, 0, {1, 1}});
  } catch (const YAML::Exception& error) {
    report_syntax_error(tree.text, input.offset_of(error.mark.pos), error.msg, problems);
  } catch (const StopParsing&) {
    tree.items.clear();
  }
}

}  // namespace

YamlTree read_tree(std::string_view bytes, const Limits& limits, YamlProblems& problems) {
  YamlTree tree;
  tree.limits = limits;
  tree.text = decode_text(bytes, problems);
  if (problems.fatal()) return tree;
  ParserInput input(tree.text);
  const std::size_t nodes = prescan(tree.text, limits, input, problems);
  if (problems.fatal()) return tree;
  // The prescan leaves out lists and maps in block style. Room that stays unused is never touched.
  tree.items.reserve(2 * nodes);
  parse_input(tree, input, limits, problems);
  return tree;
}

}  // namespace cueline::detail
