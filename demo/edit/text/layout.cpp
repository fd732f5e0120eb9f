#include "edit/text/layout.hpp"

#include <algorithm>
#include <optional>

#include "edit/text/emitter.hpp"
#include "edit/text/path.hpp"

namespace cueline::edit {
namespace {

/// The `|` or `>` scalar with which a value ends, if it does.
std::optional<YamlNode> last_block_in(YamlNode value) {
  for (; value.style() == YamlNode::Style::block; value = value.children().back()) {
    if (value.kind() == YamlNode::Kind::scalar) return value;
  }
  return std::nullopt;
}

bool keeps_blank_lines(std::string_view text, YamlNode block) {
  return text.substr(block.begin(), 3).find('+') != std::string_view::npos;
}

}  // namespace

Layout::Layout(const YamlDocument& document, YamlNode collection)
    : document_(document), text_(document.text()), collection_(collection) {
  const std::vector<YamlNode> children = collection.children();
  const std::size_t stride = collection.kind() == YamlNode::Kind::map ? 2 : 1;
  std::size_t reached = collection.begin() + (collection.style() == YamlNode::Style::flow ? 1 : 0);
  for (std::size_t last = stride - 1; last < children.size(); last += stride) {
    elements_.push_back({next_sign(reached), children[last].end()});
    values_.push_back(children[last]);
    if (const std::optional<YamlNode> block = last_block_in(values_.back()))
      elements_.back().end = end_of_block(*block);
    reached = with_comma(elements_.back());
  }
}

/// A block's range stops at its last word, but the blank lines after that may be a part of what it says.
std::size_t Layout::end_of_block(YamlNode block) const {
  const std::string_view said = block.text();
  const std::size_t words = said.find_last_not_of(" \t\n") + 1;
  std::size_t end = block.end();
  for (auto lines = std::ranges::count(said.substr(words), '\n') - (words > 0 ? 1 : 0); lines > 0; --lines)
    end = line_end(line_end(end) + 1);
  return line_end(end);
}

Splices Layout::insert_line_after(std::size_t index, const std::string& element) const {
  const std::size_t end = line_end(elements_[index].end);
  Splices splices{{end, end, '\n' + indent_of(elements_[index].begin) + element}};
  const std::optional<YamlNode> block = last_block_in(values_[index]);
  if (!block || end < text_.size() || block->text().ends_with('\n')) return splices;
  // The file ends in the block with no line end. The block must not gain the one that comes now.
  const std::size_t begin = block->begin() + 1;
  const std::size_t header_end = text_.find_first_not_of("+-123456789", begin);
  std::string header(text_.substr(begin, header_end - begin));
  std::erase_if(header, [](char c) { return c == '+' || c == '-'; });
  splices.insert(splices.begin(), {begin, begin + std::min(header_end - begin, text_.size() - begin), header + '-'});
  return splices;
}

/// Also removes the blank lines and indented comments after the element that would else become a part of `block`.
Splice Layout::remove_after_block(std::size_t index, YamlNode block) const {
  const Range element = elements_[index];
  const std::size_t column = element.begin - line_start(element.begin);
  Splice splice{line_start(element.begin), std::min(line_end(element.end) + 1, text_.size())};
  for (std::size_t line = splice.end; line < text_.size(); line = line_end(line) + 1) {
    const std::size_t first = std::min(text_.find_first_not_of(' ', line), text_.size());
    const bool is_blank = first == line_end(line);
    if (!is_blank && (text_[first] != '#' || first - line <= column)) break;
    if (keeps_blank_lines(text_, block) || first - line > column)
      splice.end = std::min(line_end(line) + 1, text_.size());
  }
  return splice;
}

std::size_t Layout::line_start(std::size_t offset) const { return text_.substr(0, offset).rfind('\n') + 1; }

std::size_t Layout::line_end(std::size_t offset) const { return std::min(text_.find('\n', offset), text_.size()); }

/// The next character that is not white space or in a comment.
std::size_t Layout::next_sign(std::size_t offset) const {
  offset = text_.find_first_not_of(" \t\n", offset);
  if (offset == std::string_view::npos) return text_.size();
  while (offset < text_.size() && text_[offset] == '#') {
    offset = std::min(text_.find_first_not_of(" \t\n", line_end(offset)), text_.size());
  }
  return offset;
}

/// The end of an element and the comma after it, if there is one.
std::size_t Layout::with_comma(Range element) const {
  const std::size_t next = next_sign(element.end);
  return collection_.style() == YamlNode::Style::flow && text_.substr(next, 1) == "," ? next + 1 : element.end;
}

bool Layout::has_own_lines(Range element) const {
  return text_.find_first_not_of(" \t", line_start(element.begin)) == element.begin &&
         with_comma(element) <= line_end(element.end) && next_sign(with_comma(element)) >= line_end(element.end);
}

bool Layout::has_comment(std::size_t begin, std::size_t end) const {
  return text_.substr(begin, end - begin).find('#') != std::string_view::npos;
}

std::string Layout::indent_of(std::size_t offset) const {
  std::string indent(text_.substr(line_start(offset), offset - line_start(offset)));
  std::ranges::replace_if(indent, [](char c) { return c != '\t'; }, ' ');
  return indent;
}

std::string Layout::copy_of(std::size_t index) const {
  const Range element = elements_.at(index);
  std::string copy;
  std::size_t copied = element.begin;
  for (const YamlNode node : all_within(collection_.children().at(index))) {
    const std::string_view anchor = node.anchor();
    if (anchor.empty()) continue;
    const auto begin = static_cast<std::size_t>(anchor.data() - text_.data());
    copy += text_.substr(copied, begin - copied);
    copied = std::min(text_.find_first_not_of(' ', begin + anchor.size()), element.end);
    if (copied == line_end(copied) && copy.ends_with(' ')) copy.pop_back();
  }
  return copy.append(text_.substr(copied, element.end - copied));
}

Splices Layout::insert_after(std::size_t index, const std::string& element) const {
  if (elements_.empty()) return {{collection_.begin() + 1, collection_.begin() + 1, element}};
  const Range before = elements_.at(index);
  const std::size_t end_of_line = line_end(before.end);
  if (collection_.style() == YamlNode::Style::block) return insert_line_after(index, element);
  if (collection_.style() == YamlNode::Style::flow && has_own_lines(before)) {
    const std::string line = '\n' + indent_of(before.begin) + element;
    if (with_comma(before) != before.end) return {{end_of_line, end_of_line, line + ','}};
    return {{before.end, before.end, ","}, {end_of_line, end_of_line, line}};
  }
  const std::string added = std::string(Emitter(document_).comma()) + element;
  if (collection_.style() == YamlNode::Style::flow) return {{before.end, before.end, added}};
  return {{before.begin, before.begin, "{"}, {before.end, before.end, added + '}'}};
}

Splices Layout::insert_first(const std::string& element) const {
  if (elements_.empty()) return insert_after(0, element);
  const Range first = elements_.front();
  const std::string new_line = '\n' + indent_of(first.begin);
  if (collection_.style() == YamlNode::Style::block) return {{first.begin, first.begin, element + new_line}};
  const std::string lead = element + (has_own_lines(first) ? ',' + new_line : std::string(Emitter(document_).comma()));
  if (collection_.style() == YamlNode::Style::flow) return {{first.begin, first.begin, lead}};
  return {{first.begin, first.begin, '{' + lead}, {first.end, first.end, "}"}};
}

Layout::Range Layout::with_comments(Range element) const {
  if (collection_.style() != YamlNode::Style::block) return element;
  element.end = line_end(element.end);
  while (text_.find_first_not_of(' ', line_start(element.begin)) == element.begin && line_start(element.begin) > 0) {
    const std::size_t above = text_.find_first_not_of(' ', line_start(line_start(element.begin) - 1));
    if (text_[above] != '#' || indent_of(above) != indent_of(element.begin)) break;
    element.begin = above;
  }
  return element;
}

Splices Layout::move(std::size_t from, std::size_t to) const {
  Splices splices;
  for (std::size_t place = std::min(from, to); place <= std::max(from, to); ++place) {
    const Range slot = with_comments(elements_.at(place));
    const Range moved = with_comments(elements_.at(place == to ? from : from < to ? place + 1 : place - 1));
    splices.push_back({slot.begin, slot.end, std::string(text_.substr(moved.begin, moved.end - moved.begin))});
  }
  return splices;
}

bool Layout::is_spaced_at(std::size_t index) const {
  if (size() < 2) return false;
  const std::optional<YamlNode> block = index > 0 ? last_block_in(values_[index - 1]) : std::nullopt;
  if (block && (keeps_blank_lines(text_, *block) || elements_[index - 1].end == text_.size())) return false;
  index = std::clamp<std::size_t>(index, 1, size() - 1);
  return text_.substr(0, elements_[index].begin).find("\n\n", elements_[index - 1].end) != std::string_view::npos;
}

Splice Layout::remove_lines(Range element) const {
  const std::size_t begin = line_start(element.begin);
  const std::size_t end = line_end(element.end);
  if (end < text_.size()) return {begin, end + 1};
  return {begin - std::min<std::size_t>(begin, 1), end};
}

/// Where the line that leads to the first element ends, less any comment. Nothing if a `#` there may lie in quotes.
std::optional<std::size_t> Layout::end_of_key_above(Range element) const {
  for (std::size_t end = line_start(element.begin); end > 0; end = line_start(end - 1)) {
    const std::size_t begin = line_start(end - 1);
    const std::string_view line = text_.substr(begin, end - 1 - begin);
    if (next_sign(begin) >= end) continue;
    const std::string_view key = line.substr(0, std::min(line.find(" #"), line.find("\t#")));
    if (key.size() < line.size() && key.find_first_of("\"'") != std::string_view::npos) break;
    return begin + key.find_last_not_of(" \t") + 1;
  }
  return std::nullopt;
}

Splices Layout::remove_only_element() const {
  const Range element = elements_.front();
  const std::string nothing = collection_.kind() == YamlNode::Kind::list ? "[]" : "{}";
  if (!has_own_lines(element)) return {{element.begin, line_end(element.end), nothing}};
  const std::optional<std::size_t> key_end = end_of_key_above(element);
  // A block list may be in line with its key, but brackets may not.
  if (!key_end) return {{element.begin, line_end(element.end), "  " + nothing}};
  // A comment keeps its column if there is room.
  const bool has_room = text_.substr(*key_end).starts_with("    ");
  return {{*key_end, *key_end + (has_room ? 3 : 0), ' ' + nothing}, remove_lines(element)};
}

Splices Layout::remove_from_block(std::size_t index) const {
  if (size() == 1) return remove_only_element();
  const Range element = elements_[index];
  if (const std::optional<YamlNode> block = index > 0 ? last_block_in(values_[index - 1]) : std::nullopt)
    return {remove_after_block(index, *block)};
  if (has_own_lines(element)) {
    // One of the empty lines that set it apart goes with it.
    Splice lines = remove_lines(element);
    const bool gap_above = text_.substr(0, lines.begin).ends_with("\n\n");
    if (text_.substr(lines.end).starts_with('\n') && (gap_above || index == 0)) {
      ++lines.end;
    } else if (lines.end == text_.size() && gap_above) {
      --lines.begin;
    }
    return {lines};
  }
  // It shares its line with a dash, which the next element takes over.
  const std::size_t next = elements_.at(index + 1).begin;
  return {{element.begin, has_comment(line_end(element.end), next) ? line_end(element.end) : next}};
}

Splices Layout::remove(std::size_t index) const {
  const Range element = elements_.at(index);
  if (collection_.style() == YamlNode::Style::block) return remove_from_block(index);
  if (collection_.style() == YamlNode::Style::pair) return {{element.begin, element.end, "{}"}};
  const std::size_t end = with_comma(element);
  const bool own_lines = has_own_lines(element);
  if (end != element.end || index == 0) {
    const std::size_t next = text_.find_first_not_of(' ', end);
    return {own_lines ? remove_lines(element) : Splice{element.begin, text_[next] == '#' ? end : next}};
  }
  // The last one takes the comma before it along, which JSON needs.
  const Range before = elements_[index - 1];
  if (!own_lines && !has_comment(before.end, element.begin)) return {{before.end, end}};
  return {{with_comma(before) - 1, with_comma(before)}, own_lines ? remove_lines(element) : Splice{element.begin, end}};
}

}  // namespace cueline::edit
