#include "edit/cutscene/variables.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <tuple>
#include <vector>

#include "edit/cutscene/names.hpp"
#include "edit/cutscene/parts.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

constexpr std::string_view variable_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

using TextChange = std::function<std::string(std::string_view)>;

/// `text` with each `$name` as `plain`, and each `${name}` as `braced`.
std::string with_uses_replaced(std::string_view text, std::string_view name, const std::string& plain,
                               const std::string& braced) {
  std::string result;
  for (std::size_t sign = text.find('$'); sign != std::string_view::npos; sign = text.find('$')) {
    result += text.substr(0, sign);
    text.remove_prefix(sign + 1);
    if (text.starts_with('{' + std::string(name) + '}')) {
      result += braced;
      text.remove_prefix(name.size() + 2);
    } else if (text.substr(0, text.find_first_not_of(variable_letters)) == name) {
      result += plain;
      text.remove_prefix(name.size());
    } else {
      const std::size_t doubled = text.starts_with('$') ? 1 : 0;
      result.append(1 + doubled, '$');
      text.remove_prefix(doubled);
    }
  }
  return result.append(text);
}

/// Doubles each dollar sign that would otherwise begin a variable or an escape.
std::string with_dollars_escaped(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char next = i + 1 < text.size() ? text[i + 1] : ' ';
    const bool begins = next == '$' || next == '{' || variable_letters.find(next) < variable_letters.find('0');
    result.append(text[i] == '$' && begins ? 2 : 1, text[i]);
  }
  return result;
}

std::string with_dollars_unescaped(std::string_view text) {
  std::string result(text);
  for (std::size_t at = result.find("$$"); at != std::string::npos; at = result.find("$$", at + 1)) result.erase(at, 1);
  return result;
}

/// The values of a file that hold a dollar sign. What a variable holds is never read for variables, so not those.
std::vector<YamlNode> values_with_dollars(const YamlBuffer& file) {
  const std::optional<YamlNode> defaults = file.find(Path() / "variables");
  std::vector<YamlNode> found;
  for (const YamlNode outer : all_within(file.document().root())) {
    const std::vector<YamlNode> inner = outer.children();
    const std::size_t stride = outer.kind() == YamlNode::Kind::map ? 2 : 1;
    for (std::size_t i = stride - 1; i < inner.size(); i += stride) {
      const bool has_dollar =
          inner[i].kind() == YamlNode::Kind::scalar && inner[i].text().find('$') != std::string_view::npos;
      if (has_dollar && !(defaults && lies_in(inner[i], *defaults))) found.push_back(inner[i]);
    }
  }
  return found;
}

void change_values(YamlBuffer& file, const TextChange& change) {
  std::vector<Replacement> replacements;
  for (const YamlNode value : values_with_dollars(file))
    replacements.push_back({value, name_node(change(value.text()))});
  file.replace_all(replacements);
}

/// A translation is looked up by its words as they are written, so those must change with the file's.
void change_translations(const Cutscene& scene, Patches& patches, const std::string& file, const TextChange& change) {
  for (const YamlNode::Entry& language : entries_of(scene.source(file).find(Path() / "translations"))) {
    const std::string path = path_beside(file, language.value.resolved().text());
    if (const std::string* bytes = scene.files().bytes(path)) patches.overwrite(path, change(*bytes));
  }
}

void remove_test(YamlBuffer& file, const Path& test) {
  Path condition = test.parent();
  if (file.find(condition)->entries().size() > 1) {
    file.remove(test);
    return;
  }
  // A condition with no test always holds, and so does a list with such a condition.
  if (std::holds_alternative<std::size_t>(condition.steps.back())) condition = condition.parent();
  file.remove(condition);
}

bool reads_dollars(const Cutscene& scene) {
  const auto has = [&](const std::string& file, const char* key) {
    return !entries_of(scene.source(file).find(Path() / key)).empty();
  };
  const auto chooses = [](const Part& part) { return part.value("choose").has_value(); };
  return std::ranges::any_of(
             scene.file_and_includes(scene.path()),
             [&](const std::string& file) { return has(file, "variables") || has(file, "translations"); }) ||
         std::ranges::any_of(parts_of(scene.source(scene.path())), chooses);
}

/// The file whose default counts.
std::string file_declaring(const Cutscene& scene, const std::string& name) {
  for (const std::string& file : scene.file_and_includes(scene.path())) {
    if (declares(scene.source(file), "variables", name)) return file;
  }
  throw Refusal('"' + name + R"(" is not declared under "variables")");
}

Node typed_default(const std::string& typed) {
  std::string rest = typed;
  std::ranges::replace_if(rest, [](char c) { return c == '[' || c == ']'; }, ' ');
  Node::List numbers;
  for (std::size_t begin = 0; begin <= rest.size() && typed.find_first_of(",[") != std::string::npos;) {
    const std::size_t comma = std::min(rest.find(',', begin), rest.size());
    const std::optional<double> number = read_number(rest.substr(begin, comma - begin));
    if (!number) return name_node(typed);
    numbers.push_back(Node::unquoted(spell_number(*number)));
    begin = comma + 1;
  }
  return numbers.empty() ? name_node(typed) : Node(numbers);
}

/// A default, to write in another place.
Node copy_of_default(YamlNode value) {
  if (value.kind() != YamlNode::Kind::list) {
    const std::string text = with_dollars_escaped(value.text());
    return value.is_unquoted() ? Node::unquoted(text) : Node(text);
  }
  Node::List items;
  for (const YamlNode item : one_or_many(value)) items.push_back(copy_of_default(item));
  return items;
}

/// Writes the default wherever the variable is used. In a line it must not be read as markup.
void write_out(YamlBuffer& file, const std::string& name, const Node& value) {
  std::vector<YamlNode> lines;
  for (const Part& part : parts_of(file)) {
    if (const std::optional<YamlNode> line = part.value("say")) lines.push_back(*line);
  }
  std::vector<Replacement> replacements;
  for (const YamlNode use : values_with_dollars(file)) {
    const bool is_line = std::ranges::count(lines, use) > 0;
    std::string text;
    for (const char c : value.text()) text.append(c == '[' && is_line ? 2 : 1, c);
    const bool is_whole = !is_line && (use.text() == '$' + name || use.text() == "${" + name + '}');
    replacements.push_back({use, is_whole ? value : name_node(with_uses_replaced(use.text(), name, text, text))});
  }
  file.replace_all(replacements);
}

bool passes_by_name(const Cutscene& scene, const Nesting& nesting, const std::string& name) {
  return knows(scene, nesting.outer, "variables", name) && knows(scene, nesting.inner, "variables", name) &&
         !scene.source(nesting.outer).find(nesting.path / "with" / name);
}

}  // namespace

void escape_dollars(const Cutscene& scene, Patches& patches) {
  if (reads_dollars(scene)) return;
  for (const std::string& file : scene.file_and_includes(scene.path()))
    change_values(patches[file], with_dollars_escaped);
}

CutscenePtr with_dollars_as_in(const Cutscene& before, CutscenePtr after) {
  if (!before.has_inputs() || reads_dollars(*after) || !reads_dollars(before)) return after;
  Patches plain(*after);
  for (const std::string& file : after->file_and_includes(after->path()))
    change_values(plain[file], with_dollars_unescaped);
  return plain.compile();
}

std::vector<Path> tests_of(const YamlBuffer& file, const std::string& name) {
  std::vector<Path> found;
  for (const Part& part : parts_of(file)) {
    const std::optional<YamlNode> when = part.value("when");
    const std::vector<YamlNode> conditions = one_or_many(when);
    for (std::size_t i = 0; i < conditions.size(); ++i) {
      if (std::ranges::none_of(conditions[i].entries(), [&](const auto& test) { return test.key.text() == name; }))
        continue;
      found.push_back((when->kind() == YamlNode::Kind::list ? part.path / "when" / i : part.path / "when") / name);
    }
  }
  return found;
}

std::vector<YamlNode> uses_of_variable(const YamlBuffer& file, const std::string& name) {
  std::vector<YamlNode> uses = values_with_dollars(file);
  std::erase_if(uses, [&](YamlNode value) { return with_uses_replaced(value.text(), name, "", "") == value.text(); });
  return uses;
}

void rename_uses(const Cutscene& scene, Patches& patches, const std::string& file, const std::string& name,
                 const std::string& new_name) {
  const TextChange rename = [&](std::string_view text) {
    return with_uses_replaced(text, name, '$' + new_name, "${" + new_name + '}');
  };
  change_values(patches[file], rename);
  for (const Path& test : tests_of(patches[file], name)) rename_key(patches[file], test.parent(), name, new_name);
  change_translations(scene, patches, file, rename);
}

CutscenePtr with_variable(const Cutscene& scene, const std::string& name, const std::string& typed) {
  Patches patches(scene);
  if (knows(scene, scene.path(), "variables", name)) {
    patches[file_declaring(scene, name)].set(Path() / "variables" / name, typed_default(typed));
    return patches.compile();
  }
  escape_dollars(scene, patches);
  declare(patches[scene.path()], "variables", name, typed_default(typed));
  return patches.compile();
}

CutscenePtr with_variable_renamed(const Cutscene& scene, const std::string& name, const std::string& new_name) {
  std::ignore = file_declaring(scene, name);
  if (new_name == name) return scene.shared_from_this();
  if (knows(scene, scene.path(), "variables", new_name))
    throw Refusal("there is a variable \"" + new_name + "\" already");
  Patches patches(scene);
  const std::vector<std::string> files = files_sharing(scene, "variables", name);
  for (const std::string& file : files) {
    rename_uses(scene, patches, file, name, new_name);
    rename_key(patches[file], Path() / "variables", name, new_name);
  }
  for (const Nesting& nesting : nestings_of(scene)) {
    const bool outer = std::ranges::count(files, nesting.outer) > 0;
    const bool inner = std::ranges::count(files, nesting.inner) > 0;
    if (inner) rename_key(patches[nesting.outer], nesting.path / "with", name, new_name);
    if (outer != inner && passes_by_name(scene, nesting, name))
      patches[nesting.outer].set(nesting.path / "with" / (inner ? new_name : name), '$' + (outer ? new_name : name));
  }
  return with_same_times(scene, patches.compile());
}

CutscenePtr without_variable(const Cutscene& scene, const std::string& name) {
  const Node value =
      copy_of_default(scene.source(file_declaring(scene, name)).find(Path() / "variables" / name).value());
  std::string quoted;  // As a gettext file needs it.
  for (const char c : value.text()) quoted.append(c == '"' || c == '\\' ? 1 : 0, '\\') += c;
  Patches patches(scene);
  const std::vector<std::string> files = files_sharing(scene, "variables", name);
  for (const Nesting& nesting : nestings_of(scene)) {
    const Path given = nesting.path / "with" / name;
    if (std::ranges::count(files, nesting.inner) > 0) {
      if (patches[nesting.outer].find(given)) remove_and_tidy(patches[nesting.outer], given);
    } else if (std::ranges::count(files, nesting.outer) > 0 && passes_by_name(scene, nesting, name)) {
      patches[nesting.outer].set(given, value);
    }
  }
  for (const std::string& path : files) {
    YamlBuffer& file = patches[path];
    for (std::vector<Path> tests = tests_of(file, name); !tests.empty(); tests = tests_of(file, name))
      remove_test(file, tests.back());
    write_out(file, name, value);
    if (declares(file, "variables", name)) remove_and_tidy(file, Path() / "variables" / name);
    change_translations(scene, patches, path,
                        [&](std::string_view text) { return with_uses_replaced(text, name, quoted, quoted); });
  }
  return with_dollars_as_in(scene, patches.compile());
}

}  // namespace cueline::edit
