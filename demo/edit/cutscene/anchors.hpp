#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edit/cutscene/cutscene.hpp"

// Anchors, such as `arrive + 1` and `climb.end`, and what becomes of them when the thing that they name changes.
namespace cueline::edit {

/// One anchor as it is written. Its text is `name`, `edge` and `offset` in turn.
struct WrittenAnchor {
  YamlNode node;
  std::string_view name;
  std::string_view edge;    ///< `.start` or `.end`; empty for a marker.
  std::string_view offset;  ///< With its sign and spaces; may be empty.

  [[nodiscard]] Replacement renamed(std::string_view new_name) const;
  /// Puts a time or another anchor in the place of what it names. `is_name` is as for `shift_time`.
  [[nodiscard]] Replacement based_on(const std::string& base, FrameRate rate, bool is_name = false) const;
  [[noreturn]] void refuse_to_lose_name() const;
};

/// Reads and shifts the times of one file, which it borrows.
class WrittenTimes {
 public:
  explicit WrittenTimes(const YamlBuffer& file);

  [[nodiscard]] FrameRate rate() const { return rate_; }
  /// What each marker says, by its name.
  [[nodiscard]] const std::map<std::string_view, YamlNode>& markers() const { return markers_; }
  /// Nothing for a plain time, or a value that is no scalar.
  [[nodiscard]] std::optional<WrittenAnchor> anchor_in(YamlNode time) const;
  /// The text of a time or an anchor, moved by `shift`.
  [[nodiscard]] std::string shifted(std::string_view text, Time shift) const;

 private:
  [[nodiscard]] std::size_t before_offset(std::string_view text) const;

  FrameRate rate_;
  std::map<std::string_view, YamlNode> markers_;
};

[[nodiscard]] std::vector<WrittenAnchor> anchors_of(const YamlBuffer& file);

/// The time of a marker or of a clip's edge in a timeline, as it would be written there.
[[nodiscard]] std::string time_text_of(const Timeline& timeline, const std::string& anchor);

/// `patched` is a version of one of the scene's files. An anchor to a clip that the patch renames takes the new name,
/// and one to a clip that it removes becomes the time that it had.
void mend_anchors(const Cutscene& scene, const std::string& file, YamlBuffer& patched);

}  // namespace cueline::edit
