#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "compile/read/checked_file.hpp"
#include "cueline/compile.hpp"
#include "cueline/outline.hpp"

namespace cueline::detail {

/// A cutscene's files, checked, and all else that it takes to lay them out. It is filled in as the cutscene is loaded.
/// After that it never changes, and players on any threads lay it out for their own inputs.
struct CheckedCutscene {
  CheckedCutscene(const Registry& registry, const Limits& allowed, Resources given);

  Registry kinds;
  Limits limits;
  Resources resources;
  Report report;  ///< The problems of reading, which no layout changes.

  /// By path; null for one that could not be read.
  std::map<std::string, std::unique_ptr<CheckedFile>> files;
  std::map<std::string, std::optional<Catalog>> catalogs;
  const CheckedFile* root = nullptr;
  std::string name;
  std::uint64_t name_bytes = 0;   ///< In the names of the actors that the files declare.
  std::uint64_t fingerprint = 0;  ///< Of all that the files say, but for comments and spacing.

  bool has_inputs = false;    ///< Some file has variables or a `speed`, so players' layouts may differ.
  bool has_speeds = false;    ///< Layouts depend on the base.
  bool has_branches = false;  ///< Some file has a `when` or a choice.

  // What loading found, for every layout to hand on.
  Diagnostics warnings;
  std::vector<Outline::File> mentioned_files;
  std::vector<Outline::Phrase> phrases;

  /// Asks `Resources::sound_length` once for each path.
  Result<Time> sound_length(const std::string& path) const;

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::string, Result<Time>> sound_lengths_;
};

}  // namespace cueline::detail
