#include "compile/lower/lines.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <string>

#include "compile/lower/context.hpp"
#include "compile/place/phrases.hpp"
#include "cueline/detail/built_in.hpp"
#include "cueline/detail/text.hpp"
#include "describe/newer_fields.hpp"
#include "program/access.hpp"

namespace cueline::detail {
namespace {

class SpeakingSource final : public Source {
 public:
  explicit SpeakingSource(Time talk) : talk_(talk) {}

  [[nodiscard]] Value value(const Sample& sample) const override {
    return {!sample.ended && sample.elapsed < talk_ ? 1.0 : 0.0};
  }
  [[nodiscard]] std::string describe() const override { return "speaks for " + format_time(talk_) + " s"; }

 private:
  Time talk_{};
};

/// A field of an actor, and the file that gives it.
struct ActorField {
  const Node* value = nullptr;
  const Composition* composition = nullptr;
};

/// An actor that is cast keeps the name and the portraits that the outermost file gives it, if any does.
ActorField actor_field(const Build& build, const Instance& own, std::uint32_t actor, std::string_view key) {
  ActorField found;
  if (actor == none || !has_built_in(actor_shape_of(*build.kinds), key)) return found;
  for (const Instance* instance = &own; instance != nullptr; instance = instance->host) {
    // An actor that a file brings in has a number that follows from its place there.
    const std::vector<std::uint32_t>& actors = instance->actors;
    const std::size_t guess = actors.empty() ? 0 : actor - actors.front();
    const auto part = guess < actors.size() && actors[guess] == actor
                          ? actors.begin() + static_cast<std::ptrdiff_t>(guess)
                          : std::ranges::find(actors, actor);
    if (part == actors.end()) break;
    const Node& value = (*instance->composition->actors[part - actors.begin()].fields)[key];
    if (value) found = {&value, instance->composition};
  }
  return found;
}

std::string_view mood_of(TrackLowering& track, const Node& written, const ActorField& portraits) {
  if (portraits.value == nullptr) return written.text();
  const std::span<const Node::Entry> entries = portraits.value->entries();
  if (entries.empty()) return written.text();
  // Through a pointer, since Emscripten's clang takes a span's front for a part of the span.
  if (const Node::Entry* first = entries.data(); !written) return first->key;
  if (!(*portraits.value)[written.text()]) {
    const std::vector<std::string_view> moods = candidates(entries, &Node::Entry::key);
    const std::string hint = suggestion(written.text(), moods);
    track.error(written, quote(track.name_of(track.actor())) + " has no portrait for the mood " +
                             quote(written.text()) + (hint.empty() ? "; there is " + alternatives(moods) : hint));
  }
  return written.text();
}

/// Adds to an actor's kept fields the portraits that only a nested file gives it, so that a game finds every mood
/// there.
void keep_portraits(Build& build, std::uint32_t actor, const Node& portraits) {
  const Node kept = build.program.data[build.program.actors[actor].data];
  const Node& known = kept["portraits"];
  Node::Map moods(known.entries().begin(), known.entries().end());
  for (const Node::Entry& mood : portraits.entries()) {
    if (!known[mood.key]) moods.push_back(mood);
  }
  if (moods.size() == known.entries().size()) return;
  Node::Map fields(kept.entries().begin(), kept.entries().end());
  std::erase_if(fields, [](const Node::Entry& field) { return field.key == "portraits"; });
  fields.push_back({"portraits", Node(std::move(moods))});
  build.program.actors[actor].data = build.data(Node::shared(std::move(fields)));
}

class LineLowering {
 public:
  explicit LineLowering(TrackLowering& track)
      : track_(&track),
        context_(&Access::context(track)),
        build_(context_->build),
        subject_(&context_->subject),
        display_name_(actor_field(*build_, *subject_->instance, subject_->actor, "display_name")),
        portraits_(actor_field(*build_, *subject_->instance, subject_->actor, "portraits")) {
    if (portraits_.value != nullptr && subject_->instance->host != nullptr)
      keep_portraits(*build_, subject_->actor, *portraits_.value);
    if (subject_->actor != none && !subject_->source->kind->properties.empty())
      speaking_ = track.layer({.channel = track.channel("speaking"), .may_idle = true});
  }

  void lower(const ClipView& clip) {
    const ClipDetail& detail = *subject_->source->clips[clip.index].detail;
    const TimedLine& line = *detail.line;
    const Node& fields = clip.fields;
    // In another layout, an `end` or the limit on times may leave a line no length, and that is no fault of the file.
    if (clip.end == clip.start && (build_->is_strict() || fields["duration"].time(forever) == Time{}))
      track_->error(fields, R"(a line of length 0 is never shown; remove its "duration")");
    // During its wait, the line is over but for its words.
    const Time talk = std::clamp(clip.end - clip.start - (line.waits ? wait_margin : Time{}), Time{}, line.talk);
    if (speaking_ && talk > Time{}) speaking_->feed(clip, {}, {}, std::make_shared<const SpeakingSource>(talk));
    if (fields["voice"]) add_voice(clip, std::min(line.voice, talk));

    const std::string_view mood = mood_of(*track_, fields["mood"], portraits_);
    if (clip.start >= never || subject_->instance->left_out) return;
    Program& program = build_->program;
    const auto index = static_cast<std::uint32_t>(clip.index);
    if (line.choice) {
      LaidOutChoice& choice = build_->layout.choices.emplace_back(*line.choice);
      choice.time = program.playhead_time(subject_->instance->clock, clip.end) - Time{1};
      choice.track = subject_->track;
      choice.clip = index;
    }
    if (context_->muted()) return;
    if (line.waits) track_->cue(clip, {line.choice ? "choice" : "line", &fields["data"], true, true});
    if (build_->is_sketch) return;
    if (line.waits) program.cues.back().is_choice = line.choice.has_value();
    program.lines.push_back({.words = line.words,
                             .talk = std::min(line.talk, clip.end - clip.start),
                             .linger = line.linger,
                             .track = subject_->track,
                             .clip = index,
                             .speaker = speaker(detail.version),
                             .mood = build_->text(mood),
                             .data = line.waits ? program.cues.back().data : build_->data(fields["data"]),
                             .waits = line.waits});
  }

 private:
  void add_voice(const ClipView& clip, Time length) {
    std::vector<SoundData>& sounds = build_->program.sounds;
    const std::size_t before = sounds.size();
    track_->sound(clip, {.file = clip.fields["voice"].text(), .volume = Curve({Key{.value = 1}})});
    if (sounds.size() > before) sounds.back().length = std::min(sounds.back().length, length);
  }

  std::uint32_t speaker(std::uint32_t version) {
    if (version == speaker_version_) return speaker_;
    speaker_version_ = version;
    const std::string_view actor = build_->program.actor_name(build_->program.tracks[subject_->track]);
    if (display_name_.value == nullptr) return speaker_ = build_->text(actor.substr(actor.rfind('/') + 1));
    const Scope::View values(display_name_.composition->scope, version, false);
    return speaker_ = build_->text(plain_phrase(*build_, *display_name_.composition, {display_name_.value}, values));
  }

  TrackLowering* track_;
  LoweringContext* context_;
  Build* build_;
  const Subject* subject_;
  ActorField display_name_, portraits_;
  std::optional<Layer> speaking_;
  std::uint32_t speaker_ = 0, speaker_version_ = none;
};

}  // namespace

void lower_lines(TrackLowering& track) {
  LineLowering lines(track);
  for (const ClipView& clip : track.clips()) lines.lower(clip);
}

bool hides_actor_field(const Lowering& lowering, std::string_view name) {
  return !has_built_in(actor_shape_of(*Access::context(lowering).build->kinds), name);
}

}  // namespace cueline::detail
