#include "syntax_errors.hpp"

#include <yaml-cpp/exceptions.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "characters.hpp"
#include "cueline/detail/text.hpp"

namespace cueline::detail {
namespace {

std::string reworded(std::string_view text, std::size_t offset, std::string_view error) {
  namespace said = YAML::ErrorMsg;
  if (error.starts_with(said::UNKNOWN_ANCHOR) && char_at(text, offset) == '*') {
    const std::string_view name = text.substr(offset + 1, end_of_name(text, offset) - offset - 1);
    return "this alias has no anchor " + quote("&" + std::string(name)) +
           " before it; text that starts with \"*\" needs quotes";
  }
  constexpr std::string_view escape =
      R"(a backslash in double quotes starts an escape, and this is none; write "\\" or "/", or use single quotes)";
  constexpr std::string_view separator = "a comma or a closing bracket is missing here, or the text needs quotes";
  const std::array<std::pair<std::string_view, std::string_view>, 13> wordings{{
      {said::END_OF_MAP_FLOW, separator},
      {said::END_OF_SEQ_FLOW, separator},
      {said::END_OF_MAP, "expected a key here, in line with the keys above; check the indentation"},
      {said::END_OF_SEQ, "expected a \"-\" here, in line with the items above; check the indentation"},
      {said::MAP_VALUE, "no key can start here; check the indentation, or put text with a colon in quotes"},
      {said::BLOCK_ENTRY, "no list item can start here; give it a line of its own, outside any brackets"},
      {said::TAB_IN_INDENTATION, "a tab is used as indentation; YAML indents with spaces only"},
      {said::INVALID_ESCAPE, escape},
      {said::INVALID_HEX, escape},
      {said::INVALID_UNICODE, "this escape is not a whole Unicode character"},
      {said::ALIAS_NOT_FOUND, "text that starts with \"*\" needs quotes"},
      {said::ANCHOR_NOT_FOUND, "text that starts with \"&\" needs quotes"},
      {said::BAD_FILE, "lists and maps are nested too deeply for the YAML parser"},
  }};
  const auto* const end = wordings.data() + wordings.size();
  const auto* found =
      std::find_if(wordings.data(), end, [&](const auto& pair) { return error.starts_with(pair.first); });
  return found != end ? std::string(found->second) : "this is not valid YAML: " + std::string(error);
}

}  // namespace

void report_syntax_error(std::string_view text, std::size_t offset, std::string_view error, YamlProblems& problems) {
  offset = std::min(offset, text.size());
  problems.add_consequence(text, offset, reworded(text, offset, error));
}

void check_nothing_follows(std::string_view text, std::size_t end, YamlProblems& problems) {
  const std::size_t first = next_token(text, end);
  std::size_t at = first;
  while (is_document_marker(text, at)) at = next_token(text, at + 3);
  if (at == text.size()) return;
  if (at == first) {
    problems.add_consequence(text, at, "stray text after the end of the document; remove it or check its indentation");
  } else {
    problems.add(first,
                 "a second document starts here, but a file holds one cutscene; remove this line or split the file");
  }
}

}  // namespace cueline::detail
