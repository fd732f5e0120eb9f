#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compile/read/checked_cutscene.hpp"

namespace cueline::detail {

/// Reads and checks the files of a cutscene as its first layout comes to them. Problems go to the cutscene's report.
class Loader {
 public:
  Loader(CheckedCutscene& cutscene, const Describer& describe, bool takes_fingerprint)
      : cutscene_(&cutscene), describe_(&describe), takes_fingerprint_(takes_fingerprint) {}

  [[nodiscard]] CheckedCutscene& cutscene() const { return *cutscene_; }

  /// Null if nothing could be made of it.
  const CheckedFile* read(const std::string& path, Description description, SourcePlace nested_at);
  const CheckedFile* read_nested(const std::string& path, SourcePlace nested_at);

  /// Merges the files that an unchecked document includes into it, and takes out its `include`.
  void merge_includes(Node& document, const SourceReport& report);
  /// Null if the gettext file cannot be read.
  const Catalog* catalog(const Node& path, const SourceReport& report);

  /// Reports a limit that has been passed. Going on would take the memory that it guards.
  void give_up(const SourceReport& report, const Node& at, std::string cause);
  /// Counts the bytes of actors' names against `Limits::names`.
  void count_names(const SourceReport& report, const Node& at, double bytes);
  [[nodiscard]] bool stopped() const { return given_up_ || cutscene_->report.full(); }

 private:
  /// Adds the description to the report's sources and to the fingerprint.
  SourceReport take_in(Description& description, SourcePlace named_at, bool is_included);
  /// The keys that a file shares, with those of the files that it includes. Null if it cannot be read.
  const Node* shared_keys(const Node& path, const SourceReport& includer);

  CheckedCutscene* cutscene_;
  const Describer* describe_;
  bool takes_fingerprint_;
  std::map<std::string, std::optional<Node>> included_;  ///< Nothing while the file is being read.
  std::size_t include_depth_ = 0;
  bool given_up_ = false;
};

/// The keys of a document that `include` brings in.
[[nodiscard]] bool is_shared_key(std::string_view key);

}  // namespace cueline::detail
