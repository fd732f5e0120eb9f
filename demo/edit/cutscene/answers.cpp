#include "edit/cutscene/answers.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "cueline/detail/text.hpp"
#include "edit/cutscene/names.hpp"
#include "edit/cutscene/parts.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/cutscene/variables.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

/// The options of the choices of each name.
using Answers = std::map<std::string, std::set<std::string>>;

Answers answers_of(const YamlBuffer& file) {
  Answers answers;
  for (const Part& part : parts_of(file)) {
    if (!part.value("choose")) continue;
    for (const YamlNode option : one_or_many(part.value("options")))
      answers[std::string(part.text("choose"))].emplace(Part{{}, option}.text("name"));
  }
  return answers;
}

bool is_key(const Step& step, std::string_view word) {
  const auto* key = std::get_if<std::string>(&step);
  return key != nullptr && same_word(*key, word);
}

/// `run` for `!= run`.
std::string tested_option(YamlNode test) {
  std::string_view text = test.text();
  std::ignore = detail::take_comparison(text);
  return std::string(text);
}

void rename_in_tests(YamlBuffer& file, const std::string& choice, const std::string& name,
                     const std::string& new_name) {
  std::vector<Replacement> replacements;
  for (const Path& path : tests_of(file, choice)) {
    const YamlNode test = file.find(path).value();
    const std::string_view sign = test.text().substr(0, test.text().size() - tested_option(test).size());
    if (tested_option(test) == name) replacements.push_back({test, name_node(std::string(sign) + new_name)});
  }
  file.replace_all(replacements);
}

/// A nested step's file that declares the old name had the answer passed down to it.
void pass_on_by_old_name(const Cutscene& scene, YamlBuffer& patched, const std::string& file, const std::string& name,
                         const std::string& new_name) {
  for (const Nesting& nesting : nestings_of(scene)) {
    const Path given = nesting.path / "with" / name;
    if (nesting.outer == file && is_key(nesting.path.steps.front(), "sequence") &&
        knows(scene, nesting.inner, "variables", name) && !patched.find(given)) {
      patched.set(given, '$' + new_name);
    }
  }
}

/// Where the first use of something that is gone is written in `file`, and what that is.
std::optional<std::pair<YamlNode, std::string>> use_of_what_is_gone(const YamlBuffer& file, const Answers& before,
                                                                    const Answers& after) {
  for (const auto& [choice, options] : before) {
    const auto kept = after.find(choice);
    for (const Path& path : tests_of(file, choice)) {
      const YamlNode test = file.find(path).value();
      if (kept == after.end()) return std::pair(test, "the answer to " + detail::quote(choice));
      const std::string option = tested_option(test);
      if (options.contains(option) && !kept->second.contains(option))
        return std::pair(test, "the option " + detail::quote(option));
    }
    if (kept != after.end()) continue;
    if (const std::vector<YamlNode> uses = uses_of_variable(file, choice); !uses.empty())
      return std::pair(uses.front(), "the answer to " + detail::quote(choice));
  }
  return std::nullopt;
}

}  // namespace

bool names_an_answer(const Path& path) {
  const std::vector<Step>& steps = path.steps;
  if (steps.size() < 3 || !is_key(steps.front(), "sequence") ||
      !std::holds_alternative<std::size_t>(steps[steps.size() - 2]))
    return false;
  return is_key(steps.back(), "choose") || (is_key(steps.back(), "name") && is_key(steps[steps.size() - 3], "options"));
}

CutscenePtr with_answer_renamed(const Cutscene& scene, const Location& name, YamlBuffer patched) {
  const std::string old_name = scene.source(name.file).text(name.path);
  const std::string new_name = patched.text(name.path);
  Answers answers = answers_of(patched);
  Patches patches(scene);
  YamlBuffer& file = patches[name.file] = std::move(patched);
  if (!is_key(name.path.steps.back(), "choose")) {
    const std::string choice = file.text(name.path.parent().parent().parent() / "choose");
    if (!answers[choice].contains(old_name)) rename_in_tests(file, choice, old_name, new_name);
  } else if (!answers.contains(old_name)) {
    rename_uses(scene, patches, name.file, old_name, new_name);
    pass_on_by_old_name(scene, file, name.file, old_name, new_name);
  }
  return patches.compile();
}

CutscenePtr with_steps_deleted(const Cutscene& scene, const Cutscene::Sources& patched) {
  if (!scene.has_inputs()) return scene.with_patched(patched);
  for (const auto& [file, buffer] : patched) {
    const auto use = use_of_what_is_gone(buffer, answers_of(scene.source(file)), answers_of(buffer));
    if (!use) continue;
    Diagnostics reasons = failure(use->second + " is still read on this line; change or delete that first");
    reasons.front().file = file;
    reasons.front().line = line_before_patch(use->first.place().line, scene.source(file).bytes(), buffer.bytes());
    throw Refusal(std::move(reasons));
  }
  return with_dollars_as_in(scene, scene.with_patched(patched));
}

}  // namespace cueline::edit
