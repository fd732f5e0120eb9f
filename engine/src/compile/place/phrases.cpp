#include "compile/place/phrases.hpp"

#include <algorithm>
#include <vector>

#include "cueline/detail/text.hpp"

namespace cueline::detail {
namespace {

Result<std::string> fill_text(std::string_view words, const Scope::View& values) {
  const Result<std::vector<TextPart>> parts = values.split(words);
  return parts ? Result<std::string>(values.join(*parts)) : parts.error();
}

Result<TypedText> fill_and_type(std::string_view words, const Scope::View& values, double typing, FrameRate rate,
                                CharacterTimes times) {
  const Result<std::vector<TextPart>> parts = values.split(words);
  if (!parts) return parts.error();
  std::vector<std::string> spelt;
  spelt.reserve(parts->size());
  std::vector<TextPiece> pieces;
  for (const TextPart& part : *parts) {
    if (part.variable) spelt.push_back(spell_value(values.value(*part.variable)));
    pieces.push_back({part.variable ? spelt.back() : part.text, part.variable.has_value()});
  }
  return type_text(pieces, typing, rate, times);
}

std::vector<std::uint32_t> variables_in(std::string_view words, const Scope::View& values) {
  std::vector<std::uint32_t> found;
  for (const TextPart& part : values.split(words).value_or({})) {
    if (part.variable && std::ranges::count(found, *part.variable) == 0) found.push_back(*part.variable);
  }
  std::ranges::sort(found);
  return found;
}

/// What is wrong with a phrase's translation; or nothing.
template <class Fill>
std::string translation_fault(const Catalog::Entry* entry, std::string_view words, const Scope::View& values,
                              bool has_markup, Fill fill) {
  if (entry == nullptr) return "is missing";
  const std::string where = "on line " + std::to_string(entry->line) + " of its file ";
  if (entry->text.empty()) return where + "is empty";
  if (entry->fuzzy) return where + "is marked fuzzy";
  if (const auto filled = fill(entry->text); !filled) return where + "is not used: " + filled.error().front().message;
  if (variables_in(entry->text, values) != variables_in(words, values)) return where + "has other variables";
  return has_markup && markup_tags(entry->text) != markup_tags(words) ? where + "has other markup" : "";
}

/// As the cutscene is loaded: lists the phrase for translators, and tries it in every language.
template <class Fill>
void review_phrase(Build& build, const Composition& composition, const WrittenPhrase& phrase, const Scope::View& values,
                   bool has_markup, Fill fill) {
  const std::string_view words = phrase.words->text();
  const SourcePlace place = build.report.locate({composition.report.source, phrase.words->place()});
  if (!build.reviewed_phrases.emplace(place, words).second) return;
  // A variable alone, as in `display_name: $player`, has nothing to translate.
  if (const std::vector<TextPart> parts = values.split(words).value_or({}); parts.size() == 1 && parts.front().variable)
    return;
  build.phrases.push_back({std::string(words), std::string(phrase.context), std::string(phrase.speaker),
                           build.report.name_of(place.source), place.place.line});
  if (const auto original = fill(words); !original)
    composition.report.error(*phrase.words, original.error().front().message);
  if (build.cutscene->resources.translate) return;
  for (const std::string_view language : composition.scope.languages()) {
    const Catalog::Entry* entry = composition.scope.entry_for(language, phrase.context, words);
    if (const std::string fault = translation_fault(entry, words, values, has_markup, fill); !fault.empty())
      composition.report.warn(*phrase.words,
                              "the " + quote(language) + " translation of " + quote(words) + " " + fault);
  }
}

template <class Fill>
auto put_into_words(Build& build, const Composition& composition, const WrittenPhrase& phrase,
                    const Scope::View& values, bool has_markup, Fill fill) {
  const std::string_view words = phrase.words->text();
  if (build.request->rigor == Rigor::strict && composition.scope.translates() && !words.empty())
    review_phrase(build, composition, phrase, values, has_markup, fill);
  if (const std::optional<std::string> translation = composition.scope.translation(values, phrase.context, words)) {
    if (auto filled = fill(*translation)) return std::move(*filled);
  }
  auto filled = fill(words);
  if (filled) return std::move(*filled);
  composition.report.error(*phrase.words, filled.error().front().message);
  return filled.value_or({});
}

}  // namespace

std::string plain_phrase(Build& build, const Composition& composition, const WrittenPhrase& phrase,
                         const Scope::View& values) {
  return put_into_words(build, composition, phrase, values, false,
                        [&](std::string_view words) { return fill_text(words, values); });
}

TypedText typed_phrase(Build& build, const Composition& composition, const WrittenPhrase& phrase,
                       const Scope::View& values, double typing) {
  return put_into_words(build, composition, phrase, values, true, [&](std::string_view words) {
    return fill_and_type(words, values, typing, composition.file->rate,
                         build.is_sketch ? CharacterTimes::left_out : CharacterTimes::listed);
  });
}

const Node* with_phrases(Build& build, Composition& composition, const TrackKind& kind, const Node* clip,
                         const Scope::View& values, std::string_view speaker) {
  if (!composition.scope.translates() && !values.declared().replaces_dollars) return clip;
  const Node& fields = *clip;
  Node* copy = nullptr;
  for (const Field& field : kind.clip_fields) {
    if (!field.translated || fields[field.name].kind() != Node::Kind::text) continue;
    const Node& written = fields[field.name];
    Node words = plain_phrase(build, composition, {&written, fields["id"].text(), speaker}, values);
    if (words.text() == written.text()) continue;
    if (copy == nullptr) copy = &composition.scope.keep(fields);
    words.set_place(written.place());
    std::ranges::find(*copy->as_map(), field.name, &Node::Entry::key)->value = std::move(words);
  }
  return copy != nullptr ? copy : clip;
}

}  // namespace cueline::detail
