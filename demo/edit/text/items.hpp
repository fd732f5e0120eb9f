#pragma once

#include <cstddef>

#include "edit/text/buffer.hpp"

// Puts items into the lists of a YamlBuffer, at any place and depth. What cannot be done throws a Refusal.
//
// A list or an item in brackets stays so while it can. It is spread over lines, as an author would, when it gets its
// first nested item or one in block style, unless it lies in brackets itself.
namespace cueline::edit {

/// Adds the list if it is missing. The item is in block style if all the others are, or if it holds a list of maps.
void insert_item(YamlBuffer& buffer, const Path& list, std::size_t index, const Node& item);

/// Puts the text of `item` at `index` of `list` too, with its anchors and comments, and indented to fit. Remove the
/// original afterward to make it a move.
void repeat_item(YamlBuffer& buffer, const Path& item, const Path& list, std::size_t index);

/// Rewrites `- {a: 1, b: 2}` with a line for each key. It leaves alone what cannot be written so.
void spread_item(YamlBuffer& buffer, const Path& item);

/// Whether the way to a value leads through an alias or a merge.
[[nodiscard]] bool is_written_elsewhere(const YamlBuffer& buffer, const Path& path);

/// What a value says, with aliases and merges expanded.
[[nodiscard]] Node plain_data_of(YamlNode node);

}  // namespace cueline::edit
