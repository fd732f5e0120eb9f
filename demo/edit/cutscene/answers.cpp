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

/// The steps that nest a file which declares the name, so that the answer passes down to it.
std::vector<Part> steps_passing_on(const Cutscene& scene, const std::string& path, const YamlBuffer& file,
                                   const std::string& name) {
  std::vector<Part> steps = parts_of(file);
  std::erase_if(steps, [&](const Part& part) {
    return !is_key(part.path.steps.front(), "sequence") || !same_word(part.text("type"), "timeline") ||
           file.find(part.path / "with" / name) ||
           !knows(scene, path_beside(path, part.text("file")), "variables", name);
  });
  return steps;
}

/// The first value that reads the answer to a choice.
std::optional<YamlNode> first_use_of_answer(const Cutscene& scene, const std::string& path, const YamlBuffer& file,
                                            const std::string& choice) {
  if (const std::vector<Path> tests = tests_of(file, choice); !tests.empty()) return file.find(tests.front());
  if (const std::vector<YamlNode> uses = uses_of_variable(file, choice); !uses.empty()) return uses.front();
  const std::vector<Part> nestings = steps_passing_on(scene, path, file, choice);
  return nestings.empty() ? std::nullopt : std::optional(nestings.front().node);
}

/// Where the first use of something that is gone is written in `file`, and what that is.
std::optional<std::pair<YamlNode, std::string>> use_of_what_is_gone(const Cutscene& scene, const std::string& path,
                                                                    const YamlBuffer& file) {
  const Answers after = answers_of(file);
  for (const auto& [choice, options] : answers_of(scene.source(path))) {
    const auto kept = after.find(choice);
    if (kept == after.end()) {
      if (const std::optional<YamlNode> use = first_use_of_answer(scene, path, file, choice))
        return std::pair(*use, "the answer to " + detail::quote(choice));
      continue;
    }
    for (const Path& place : kept->second == options ? std::vector<Path>() : tests_of(file, choice)) {
      const YamlNode test = file.find(place).value();
      const std::string option = tested_option(test);
      if (options.contains(option) && !kept->second.contains(option))
        return std::pair(test, "the option " + detail::quote(option));
    }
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
  const Answers before = answers_of(scene.source(name.file));
  Answers after = answers_of(patched);
  Patches patches(scene);
  YamlBuffer& file = patches[name.file] = std::move(patched);
  if (!is_key(name.path.steps.back(), "choose")) {
    // Aliases may give several choices one list of options.
    for (const auto& [choice, options] : before) {
      if (options.contains(old_name) && !after[choice].contains(old_name))
        rename_in_tests(file, choice, old_name, new_name);
    }
  } else if (!after.contains(old_name)) {
    if (before.contains(new_name) && first_use_of_answer(scene, name.file, file, old_name))
      throw Refusal("there is a choice " + detail::quote(new_name) +
                    " already, whose answer would be read for this one's");
    for (const std::string& part : scene.file_and_includes(name.file))
      rename_uses(scene, patches, part, old_name, new_name);
    for (const Part& step : steps_passing_on(scene, name.file, file, old_name))
      file.set(step.path / "with" / old_name, '$' + new_name);
  }
  return patches.compile();
}

void require_answers_kept(const Cutscene& scene, const std::string& path, const YamlBuffer& patched) {
  const auto use = scene.has_inputs() ? use_of_what_is_gone(scene, path, patched) : std::nullopt;
  if (!use) return;
  Diagnostics reasons = failure(use->second + " is still read on this line; change or delete that first");
  reasons.front().file = path;
  reasons.front().line = line_before_patch(use->first.place().line, scene.source(path).bytes(), patched.bytes());
  throw Refusal(std::move(reasons));
}

}  // namespace cueline::edit
