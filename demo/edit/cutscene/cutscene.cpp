#include "edit/cutscene/cutscene.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "cueline/yaml.hpp"
#include "edit/cutscene/anchors.hpp"
#include "edit/cutscene/screenplay.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/refusal.hpp"
#include "edit/side_by_side.hpp"
#include "edit/text/items.hpp"
#include "program_kinds.hpp"

namespace cueline::edit {
namespace {

Path path_of_step(const YamlBuffer& file, std::span<const std::size_t> places) {
  Path path;
  const auto has = [&](const char* key) { return !path.steps.empty() && file.find(path / key).has_value(); };
  for (const std::size_t place : places) {
    const char* list = has("options") ? "options" : has("together") ? "together" : "sequence";
    path = std::move(path) / list / place;
  }
  return path;
}

Result<YamlDocument> parsed_from(const Cutscene::Sources& earlier, const std::string& file, const std::string& bytes) {
  const auto found = earlier.find(file);
  if (found == earlier.end()) return YamlDocument::parse(bytes, file);
  if (found->second.bytes() == bytes) return found->second.document();
  return found->second.document().reparse(bytes, file);
}

Cutscene::Texts texts_of(const Cutscene::Sources& sources) {
  Cutscene::Texts texts;
  for (const auto& [file, buffer] : sources) texts[file] = buffer.bytes();
  return texts;
}

/// A file with nothing to play loads only if it has neither list.
void drop_lists_if_all_are_empty(YamlBuffer& file) {
  const std::array lists{Path() / "sequence", Path() / "tracks"};
  const auto has_items = [&file](const Path& list) {
    const std::optional<YamlNode> items = file.find(list);
    return items && !items->children().empty();
  };
  if (std::ranges::any_of(lists, has_items)) return;
  for (const Path& list : lists) file.remove_if_there(list);
}

void add_uses_of_variables(const Node& value, std::set<std::string>& uses) {
  if (value.text().find('$') != std::string_view::npos) uses.emplace(value.text());
  for (const Node& item : value.items()) add_uses_of_variables(item, uses);
  for (const Node::Entry& entry : value.entries()) add_uses_of_variables(entry.value, uses);
}

bool depends_on_inputs(const Outline& outline) {
  const auto is_worked_out = [](const Outline::Clip& clip) { return !clip.length_from.empty(); };
  return !outline.variables.empty() || !outline.choices.empty() ||
         std::ranges::any_of(outline.tracks,
                             [&](const auto& track) { return std::ranges::any_of(track.clips, is_worked_out); });
}

}  // namespace

Cutscene::Cutscene(std::string path, OpenFiles files, detail::Layouts layouts, std::shared_ptr<LoadContext> context,
                   Sources sources)
    : path_(std::move(path)),
      files_(std::move(files)),
      context_(std::move(context)),
      declared_(std::move(layouts.declared)),
      timeline_(layouts.for_inputs.value_or(declared_)),
      sources_(std::move(sources)) {
  if (layouts.for_inputs) {
    input_problems_ = context_->before_drag->input_problems_;
  } else if (detail::has_inputs(declared_) && context_->set_inputs) {
    Player player(declared_);
    input_problems_ = context_->set_inputs(player).error();
    timeline_ = player.timeline();
  }
  outline_ = outline_of(timeline_);
  has_inputs_ = depends_on_inputs(outline_);
}

CutscenePtr Cutscene::load(const std::string& path, OpenFiles& files, const std::shared_ptr<LoadContext>& context,
                           const Sources& earlier) {
  LoadOptions options{.kinds = &program_kinds()};
  options.read = [&](const std::string& file, std::size_t /*max_size*/) { return files.read(file); };
  options.sound_length = context->sounds.measurer();
  Sources sources;
  const Describer describe = [&](const std::string& file) -> Result<Description> {
    const Result<std::string> bytes = files.read(file);
    const Result<YamlDocument> document = bytes ? parsed_from(earlier, file, *bytes) : bytes.error();
    if (!document) return file_describer(options)(file);
    sources.try_emplace(file, *bytes, *document);
    return document->describe(file);
  };
  const std::filesystem::path location(std::u8string(path.begin(), path.end()));
  const std::u8string name = location.generic_u8string();
  Result<Description> description = describe({name.begin(), name.end()});
  const Resources resources{[&files](const std::string& file) { return files.read(file); }, options.sound_length};
  // Where the YAML has errors, `load_file` goes on to find the cutscene's too.
  if (!description) {
    const Result<Timeline> loaded = load_file(location, options);
    throw Refusal(loaded ? description.error() : loaded.error());
  }
  const Cutscene* before = context->before_drag;
  const Timeline* before_drag = before != nullptr && before->path_ == path ? &before->timeline_ : nullptr;
  detail::Layouts layouts = or_refuse(detail::compile_side_by_side(
      side_by_side, std::move(*description), program_kinds(), {}, describe, resources, before_drag));
  return std::make_shared<Cutscene>(path, files, std::move(layouts), context, std::move(sources));
}

CutscenePtr Cutscene::laid_out_again() const {
  return has_inputs_
             ? std::make_shared<Cutscene>(path_, files_, detail::Layouts{declared_, std::nullopt}, context_, sources_)
             : shared_from_this();
}

PreparedPlayer Cutscene::prepared_player() const {
  PreparedPlayer prepared{Player(timeline_), input_problems_};
  if (!context_->set_inputs) return prepared;
  detail::keep_variables_and_answers(prepared.player, true);
  const Result<void> given = context_->set_inputs(prepared.player);
  detail::keep_variables_and_answers(prepared.player, false);
  if (!detail::has_inputs(timeline_)) prepared.problems = given.error();
  return prepared;
}

CutscenePtr Cutscene::with(const std::string& file, const std::string& bytes) const {
  return with(Texts{{file, bytes}});
}

Timeline Cutscene::alone(const std::string& file) const {
  if (files_.bytes(file) == files_.bytes(path_)) return declared_;
  OpenFiles files = files_;
  return load(file, files, context_)->declared();
}

CutscenePtr Cutscene::with(const Texts& texts) const { return with_mended(texts, sources_); }

CutscenePtr Cutscene::retimed(const Sources& patched, const Cutscene& like) const {
  return with_exactly(texts_of(patched), like.sources_);
}

CutscenePtr Cutscene::with_patched(const Sources& patched) const {
  Sources earlier = sources_;
  for (const auto& [file, buffer] : patched)
    earlier.insert_or_assign(file, YamlBuffer(buffer.bytes(), buffer.document()));
  return with_mended(texts_of(patched), earlier);
}

CutscenePtr Cutscene::with_mended(const Texts& texts, const Sources& earlier) const {
  try {
    return with_exactly(texts, earlier);
  } catch (const Refusal&) {
    // What is mended here always fails to load, so the edits that leave none of it pay nothing for the search.
    Texts mended = texts;
    for (auto& [file, bytes] : mended) {
      const Result<YamlDocument> document = parsed_from(earlier, file, bytes);
      if (!document) continue;
      YamlBuffer patched(bytes, *document);
      mend_anchors(*this, file, patched);
      drop_lists_if_all_are_empty(patched);
      bytes = patched.bytes();
    }
    if (mended == texts) throw;
    return with_exactly(mended, earlier);
  }
}

CutscenePtr Cutscene::with_exactly(const Texts& texts, const Sources& earlier) const {
  const auto is_unchanged = [this](const Texts::value_type& text) {
    const std::string* old = files_.bytes(text.first);
    return old != nullptr && *old == text.second;
  };
  if (std::ranges::all_of(texts, is_unchanged)) return shared_from_this();
  OpenFiles files = files_;
  for (const auto& [file, bytes] : texts) files.edit(file, bytes);
  try {
    return load(path_, files, context_, earlier);
  } catch (const Refusal& refusal) {
    // The patched text is thrown away, so its line numbers would mislead.
    Diagnostics reasons = refusal.reasons();
    for (Diagnostic& reason : reasons) {
      const std::string* old = files_.bytes(reason.file);
      if (old != nullptr && reason.line != 0)
        reason.line = line_before_patch(reason.line, *old, *files.bytes(reason.file));
    }
    throw Refusal(std::move(reasons));
  }
}

std::shared_ptr<const Screenplay> Cutscene::screenplay() const {
  if (!screenplay_) screenplay_ = std::make_shared<const Screenplay>(path_.empty() ? Screenplay() : Screenplay(*this));
  return screenplay_;
}

const YamlBuffer& Cutscene::source(const std::string& file) const {
  if (const auto found = sources_.find(file); found != sources_.end()) return found->second;
  const std::string* bytes = files_.bytes(file);
  if (bytes == nullptr) throw Refusal("the file \"" + file + "\" is not open");
  return sources_.try_emplace(file, *bytes, or_refuse(YamlDocument::parse(*bytes, file))).first->second;
}

const Outline::Track& Cutscene::track(std::size_t index) const {
  if (index >= outline_.tracks.size()) throw Refusal("there is no such track");
  return outline_.tracks[index];
}

const Outline::Clip& Cutscene::clip(ClipRef clip) const {
  if (clip.clip >= track(clip.track).clips.size()) throw Refusal("there is no such clip");
  return track(clip.track).clips[clip.clip];
}

std::vector<std::string> Cutscene::file_and_includes(const std::string& file) const {
  std::vector<std::string> found;
  for (std::vector<std::string> pending{file}; !pending.empty();) {
    const std::string next = std::move(pending.back());
    pending.pop_back();
    if (files_.bytes(next) == nullptr || std::ranges::count(found, next) > 0) continue;
    found.push_back(next);
    const std::optional<YamlNode> names = source(next).find(Path() / "include");
    if (!names) continue;
    for (const YamlNode name : names->kind() == YamlNode::Kind::list ? names->children() : std::vector{*names})
      pending.push_back(path_beside(next, name.resolved().text()));
  }
  return found;
}

std::vector<Location> Cutscene::declarations_of(ActorRef actor) const {
  if (actor.actor >= outline_.actors.size()) throw Refusal("there is no such actor");
  const Outline::Actor& listed = outline_.actors[actor.actor];
  // A nested file's actor is CLIP/NAME, and one of a count is NAME_NUMBER.
  std::string name = listed.name.substr(listed.name.rfind('/') + 1);
  const std::vector<std::string> files = file_and_includes(name == listed.name ? path_ : listed.file);
  const auto declares_name = [&](const std::string& file) { return declares(source(file), "actors", name); };
  std::size_t copy = 0;
  if (const std::size_t split = name.rfind('_');
      split != std::string::npos && std::ranges::none_of(files, declares_name)) {
    copy = static_cast<std::size_t>(std::max(read_number(name.substr(split + 1)).value_or(1), 1.0)) - 1;
    name.resize(split);
  }
  std::vector<Location> found;
  for (const std::string& file : files) {
    if (declares_name(file)) found.push_back({file, Path() / "actors" / name, copy});
  }
  if (found.empty()) found.push_back({listed.file, Path() / "actors" / name, copy});
  return found;
}

Location Cutscene::declaration_with(ActorRef actor, std::string_view key) const {
  const std::vector<Location> all = declarations_of(actor);
  const auto found = std::ranges::find_if(
      all, [&](const Location& at) { return source(at.file).find(at.path / std::string(key)).has_value(); });
  return found != all.end() ? *found : all.front();
}

std::string Cutscene::track_setting(std::size_t index, const std::string& key) const {
  const Outline::Track& owner = track(index);
  const YamlBuffer& file = source(owner.file);
  if (!owner.in_sequence) return file.text(locate(TrackRef{index}).path / key);
  for (const Outline::Clip& step : owner.clips) {
    if (std::string text = file.text(path_of_step(file, step.step) / key); !text.empty()) return text;
  }
  return {};
}

Location Cutscene::locate(const EditTarget& subject) const {
  if (const auto* actor = std::get_if<ActorRef>(&subject)) return declarations_of(*actor).front();
  if (const auto* marker = std::get_if<MarkerRef>(&subject)) {
    if (!declares(source(path_), "markers", marker->name)) throw Refusal("there is no marker \"" + marker->name + '"');
    return {path_, Path() / "markers" / marker->name};
  }
  if (const auto* step = std::get_if<StepRef>(&subject)) return {path_, path_of_step(source(path_), step->place)};
  if (std::holds_alternative<DocumentRef>(subject)) return {path_, {}};
  const auto* ref = std::get_if<ClipRef>(&subject);
  const Outline::Track& owner = track(ref != nullptr ? ref->track : std::get<TrackRef>(subject).track);
  if (owner.in_sequence) {
    if (ref == nullptr) throw Refusal("this lane shows steps of the sequence; add one in the screenplay");
    return {owner.file, path_of_step(source(owner.file), clip(*ref).step)};
  }
  Path path = Path() / "tracks" / owner.index;
  if (ref == nullptr) return {owner.file, std::move(path)};
  if (ref->clip >= owner.clips.size()) throw Refusal("there is no such clip");
  return {owner.file, std::move(path) / "clips" / ref->clip};
}

std::uint32_t line_before_patch(std::uint32_t line, std::string_view old, std::string_view patched) {
  const std::int64_t first_changed = 1 + std::count(old.begin(), std::ranges::mismatch(old, patched).in1, '\n');
  const std::int64_t added = std::ranges::count(patched, '\n') - std::ranges::count(old, '\n');
  const std::int64_t now = line;
  return now < first_changed ? line : static_cast<std::uint32_t>(std::max(first_changed, now - added));
}

Diagnostics placed_at(const Cutscene& scene, const EditTarget& subject, Diagnostics reasons) {
  if (reasons.empty() || reasons.front().line != 0) return reasons;
  const Location at = answer([&] { return scene.locate(subject); });
  if (const std::optional<YamlNode> node = answer([&] { return scene.source(at.file).find(at.path); })) {
    reasons.front().file = at.file;
    reasons.front().line = node->place().line;
  }
  return reasons;
}

bool declares(const YamlBuffer& file, const char* table, std::string_view name) {
  const std::optional<YamlNode> names = file.find(Path() / table);
  return names && std::ranges::any_of(names->entries(), [&](const auto& entry) { return entry.key.text() == name; });
}

std::string path_beside(const std::string& file, std::string_view relative) {
  const std::filesystem::path folder = std::filesystem::path(std::u8string(file.begin(), file.end())).parent_path();
  const std::u8string joined =
      (folder / std::u8string(relative.begin(), relative.end())).lexically_normal().generic_u8string();
  return {joined.begin(), joined.end()};
}

FrameRate frame_rate_of(const YamlBuffer& file) {
  const std::string text = file.text(Path() / "fps");
  return text.empty() ? FrameRate() : parse_frame_rate(text).value_or({});
}

bool holds_variable(YamlNode value) {
  const auto is_variable = [](YamlNode node) { return node.resolved().text().starts_with('$'); };
  return is_variable(value) || std::ranges::any_of(value.resolved().children(), is_variable);
}

void require_literal(const YamlBuffer& file, const Path& path) {
  if (const std::optional<YamlNode> value = file.find(path)) require_literal(*value, path);
}

void require_literal(YamlNode value, const Path& path) {
  const auto subject = [&path] {
    const auto* key = std::get_if<std::string>(&path.steps.back());
    return key != nullptr ? '"' + *key + '"' : "this point";
  };
  if (holds_variable(value)) {
    const std::string variable = value.text().empty() ? "a variable" : "the variable " + std::string(value.text());
    throw Refusal(subject() + " comes from " + variable +
                  "; try another value for that, or type over it in the inspector");
  }
  if (child_of(value, "latest"))
    throw Refusal(subject() + R"( is the "latest" of several times; change one of those in the inspector)");
}

void require_variables_kept(YamlNode old, std::span<const YamlNode> rewritten) {
  std::set<std::string> kept;
  for (const YamlNode clip : rewritten) add_uses_of_variables(plain_data_of(clip), kept);
  const Node keys = plain_data_of(old);
  for (const Node::Entry& entry : keys.entries()) {
    std::set<std::string> used;
    add_uses_of_variables(entry.value, used);
    if (!std::ranges::includes(kept, used))
      throw Refusal("its \"" + entry.key +
                    "\" comes from a variable, which would be lost; type over it in the inspector first");
  }
}

std::string shifted_time(const YamlBuffer& file, const Path& path, Time shift) {
  require_literal(file, path);
  return WrittenTimes(file).shifted(file.text(path), shift);
}

}  // namespace cueline::edit
