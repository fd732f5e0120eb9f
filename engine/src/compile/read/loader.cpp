#include "compile/read/loader.hpp"

#include <memory>
#include <utility>

#include "compile/read/file_reader.hpp"
#include "compile/read/tree_hash.hpp"

namespace cueline::detail {

SourceReport Loader::take_in(Description& description, SourcePlace named_at, bool is_included) {
  Report& report = cutscene_->report;
  if (takes_fingerprint_) cutscene_->fingerprint = hash_tree(cutscene_->fingerprint, description.root);
  const std::uint32_t source =
      report.add_source(std::move(description.file), std::move(description.text), named_at, is_included);
  for (Diagnostic& warning : description.warnings)
    report.warn({source, {warning.line, warning.column}}, std::move(warning.message));
  return {&report, source};
}

const CheckedFile* Loader::read(const std::string& path, Description description, SourcePlace nested_at) {
  auto file = std::make_unique<CheckedFile>();
  const SourceReport report = take_in(description, nested_at, false);
  file->source = report.source;
  file->document = std::move(description.root);
  if (!CheckedFileReader(*this, *file, report).read()) file.reset();
  return (cutscene_->files[path] = std::move(file)).get();
}

const CheckedFile* Loader::read_nested(const std::string& path, SourcePlace nested_at) {
  Result<Description> description = *describe_ ? (*describe_)(path) : failure("no way to read nested files was given");
  if (description) return read(path, std::move(*description), nested_at);
  cutscene_->report.unreadable(nested_at, description.error(), "nest");
  return (cutscene_->files[path] = nullptr).get();
}

const Catalog* Loader::catalog(const Node& path, const SourceReport& report) {
  const auto [known, is_new] = cutscene_->catalogs.try_emplace(std::string(path.text()));
  if (is_new) {
    const auto& read_bytes = cutscene_->resources.read_translation;
    const Result<std::string> bytes =
        read_bytes ? read_bytes(known->first) : failure("no way to read gettext files was given");
    Result<Catalog> catalog = bytes ? read_catalog(*bytes, known->first) : bytes.error();
    if (catalog) {
      known->second = std::move(*catalog);
    } else {
      report.report->unreadable({report.source, path.place()}, catalog.error(), "read");
    }
  }
  return known->second ? &*known->second : nullptr;
}

void Loader::count_names(const SourceReport& report, const Node& at, double bytes) {
  const std::size_t limit = cutscene_->limits.names;
  if (static_cast<double>(cutscene_->name_bytes) + bytes > static_cast<double>(limit)) {
    give_up(report, at, over_names_limit(limit));
  } else {
    cutscene_->name_bytes += static_cast<std::uint64_t>(bytes);
  }
}

void Loader::give_up(const SourceReport& report, const Node& at, std::string cause) {
  if (!std::exchange(given_up_, true)) report.error(at, std::move(cause));
}

}  // namespace cueline::detail
