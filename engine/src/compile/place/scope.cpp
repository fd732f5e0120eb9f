#include "compile/place/scope.hpp"

#include <algorithm>

#include "cueline/detail/text.hpp"
#include "describe/checker.hpp"

namespace cueline::detail {
namespace {

/// `with` is checked as data, where a quoted number is text. The variable's kind says what was meant.
Node as_kind_of(const Variable& variable, const Node& given) {
  if (given.kind() != Node::Kind::text) return given;
  if (const Result<double> number = parse_number(given.text()); number && variable.value.kind() == Node::Kind::number)
    return *number;
  const std::optional<bool> truth = parse_boolean(given.text());
  return truth && variable.value.kind() == Node::Kind::boolean ? Node(*truth) : given;
}

}  // namespace

Scope::Scope(const CheckedCutscene& cutscene, const Inputs& inputs, Report& report)
    : cutscene_(&cutscene), inputs_(&inputs), report_(&report), file_(cutscene.root) {
  for (const Variable& variable : file_->variables.all)
    bindings_.push_back({&variable.value, variable.is_answer() ? none : static_cast<std::uint32_t>(bindings_.size())});
  find_language();
}

Scope::Scope(const CheckedFile& file, const View& host, const Node& clip, const Node* with)
    : cutscene_(host.scope().cutscene_),
      inputs_(host.scope().inputs_),
      report_(host.scope().report_),
      file_(&file),
      host_(&host.scope()),
      start_version_(host.version()) {
  const SourceReport report{report_, host_->file_->source};
  for (const Variable& variable : file.variables.all) {
    Binding& binding = bindings_.emplace_back(Binding{&variable.value});
    const auto same = host.declared().by_name.find(variable.name);
    if (same == host.declared().by_name.end() || variable.is_answer() || (with != nullptr && (*with)[variable.name]))
      continue;
    const Variable& outer = host.declared().all[same->second];
    if (outer.value.kind() != variable.value.kind()) {
      report.error(clip, "the variable " + quote(variable.name) + " holds " + std::string(kind_of_value(outer.value)) +
                             " here, but " + std::string(kind_of_value(variable.value)) +
                             R"( in the nested timeline; rename one, or give it a value under "with")");
    } else if (!outer.is_answer() || host.reads_answers()) {
      binding = host_->bindings_[same->second];
    }
  }
  if (with != nullptr) take_with(*with, report);
  find_language();
}

void Scope::take_with(const Node& with, const SourceReport& report) {
  for (const Node::Entry& entry : with.entries()) {
    const auto known = file_->variables.by_name.find(entry.key);
    if (known == file_->variables.by_name.end()) {
      report.error(entry.place, "the nested timeline has no variable " + quote(entry.key) +
                                    suggestion(entry.key, candidates(file_->variables.all, &Variable::name)));
      continue;
    }
    const Variable& variable = file_->variables.all[known->second];
    Result<Node> value = fit_value(variable, as_kind_of(variable, entry.value));
    if (value) {
      bindings_[known->second] = {&keep(std::move(*value))};
    } else {
      const bool wants_text = variable.value.kind() == Node::Kind::text && !variable.is_answer();
      report.error(entry.place, value.error().front().message + (wants_text ? "; put it in quotes" : ""));
    }
  }
}

void Scope::find_language() {
  const auto own = file_->variables.by_name.find("language");
  if (own != file_->variables.by_name.end()) {
    language_ = bindings_[own->second];
  } else if (host_ != nullptr) {
    language_ = host_->language_;
  }
  translates_ = cutscene_->resources.translate || !file_->translations.empty() || (host_ && host_->translates_);
}

const Node& Scope::value_of(const Binding& binding, std::uint32_t version) const {
  const Node::List& given = inputs_->variables[version];
  return binding.input < given.size() && given[binding.input] ? given[binding.input] : *binding.value;
}

Scope::View Scope::seen_by(StepKey key, bool in_sequence) const {
  const auto seen = inputs_->versions_seen.find(key);
  const auto latest = static_cast<std::uint32_t>(inputs_->variables.size() - 1);
  return {*this, seen == inputs_->versions_seen.end() ? latest : seen->second, in_sequence};
}

const Node& Scope::fill_in(const Node* checked, const NodeTemplate& source, const View& values) {
  const auto has_default = [&](std::uint32_t use) { return &values.value(use) == &file_->variables.all[use].value; };
  if (!source.written || std::ranges::all_of(source.uses, has_default)) return *checked;
  Checker checker({report_, file_->source}, cutscene_->limits, shapes_of(cutscene_->kinds).curve);
  checker.set_frame_rate(file_->rate);
  checker.set_variables(&values);
  Node& filled = keep(source.written);
  return checker.check(filled, *source.shape, {"this"}) ? filled : *checked;
}

std::string_view Scope::language(const View& values) const {
  return language_.value == nullptr ? std::string_view() : value_of(language_, values.version()).text();
}

std::vector<std::string_view> Scope::languages() const {
  std::vector<std::string_view> all = host_ != nullptr ? host_->languages() : std::vector<std::string_view>();
  for (const Translation& translation : file_->translations) {
    if (std::ranges::count(all, translation.language) == 0) all.emplace_back(translation.language);
  }
  return all;
}

const Catalog::Entry* Scope::entry_for(std::string_view language, std::string_view context,
                                       std::string_view words) const {
  for (const Translation& translation : file_->translations) {
    if (translation.language != language || translation.catalog == nullptr) continue;
    if (const Catalog::Entry* entry = translation.catalog->find(context, words)) return entry;
  }
  return host_ != nullptr ? host_->entry_for(language, context, words) : nullptr;
}

std::optional<std::string> Scope::translation(const View& values, std::string_view context,
                                              std::string_view words) const {
  if (!translates_ || words.empty()) return std::nullopt;
  if (const Translator& translate = cutscene_->resources.translate) {
    std::optional<std::string> text = translate(language(values), context, words);
    return text && !text->empty() ? std::move(text) : std::nullopt;
  }
  const Catalog::Entry* entry = entry_for(language(values), context, words);
  return entry != nullptr && !entry->fuzzy && !entry->text.empty() ? std::optional(entry->text) : std::nullopt;
}

}  // namespace cueline::detail
