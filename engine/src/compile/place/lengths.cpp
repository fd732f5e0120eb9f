// The length of one pass of a clip: as written, or worked out from a speed, a sound or a line's words.

#include <algorithm>
#include <memory>
#include <string>

#include "compile/place/phrases.hpp"
#include "compile/place/placement.hpp"
#include "cueline/detail/text.hpp"
#include "describe/newer_fields.hpp"

namespace cueline::detail {
namespace {

constexpr double usual_typing = 40;
constexpr Time usual_linger = std::chrono::milliseconds(1500);

/// Until a clip's distance has been measured. In a survey it never is, and the length is ample so that an offset from
/// the clip's end is not taken to reach back before its start.
Time guessed_length(Rigor rigor) { return std::chrono::seconds(rigor == Rigor::survey ? 60 : 1); }

}  // namespace

void ClipPlacer::work_out_length(Placement& placement, ClipTraits& traits) {
  const Node& fields = *placement.fields;
  const Node& duration = fields["duration"];
  if (traits.speed) {
    pace(placement, traits);
  } else if (duration.text() == "file") {
    const Result<Time> whole = sound_length(fields["file"], R"("duration: file")");
    const Time clip_in = fields["clip_in"].time();
    if (!whole) {
      composition_->report.error(fields["file"], whole.error().front().message);
    } else if (clip_in > *whole && build_->is_strict()) {
      composition_->report.error(fields, R"("clip_in" is past the end of the sound, at )" + format_time(*whole));
    }
    placement.valid = whole.has_value();
    placement.pass = std::max(whole.value_or({}) - clip_in, Time{});
    placement.detail->length.kind = LengthOrigin::Kind::sound;
  } else if (duration || placement.until_end) {
    placement.pass = duration.time(forever);
  } else if (!fields["end"] || placement.style.passes == loop_forever) {
    placement.pass = traits.length;
  }
}

void ClipPlacer::pace(Placement& placement, ClipTraits& traits) {
  const Node& fields = *placement.fields;
  ClipStyle& style = placement.style;
  const char* fault = nullptr;
  if (fields["duration"] || (fields["end"] && style.passes != loop_forever))
    fault = R"(a clip takes "speed" in place of "duration" or "end", not beside them)";
  if (!(*traits.speed > 0)) fault = R"("speed" must be above 0)";
  if (fault != nullptr) {
    composition_->report.error(fields["speed"] ? fields["speed"] : fields, fault);
    placement.valid = false;
    return;
  }
  build_->has_met_speed = true;
  if (build_->loader != nullptr) build_->loader->cutscene().has_inputs = build_->loader->cutscene().has_speeds = true;

  const LayoutRequest& request = *build_->request;
  const auto known = request.paces.find(placement.detail->key);
  const Pace pace = known != request.paces.end() ? known->second : Pace{guessed_length(request.rigor)};
  placement.detail->length = {LengthOrigin::Kind::speed, pace.distance, *traits.speed};
  Time pass = pace.length;
  if (pass == Time{} && request.measures) {
    pass = Time{1};
    build_->altered_to_measure = true;
  }
  // A loop that goes nowhere has nothing to repeat.
  if (pace.length == Time{}) style.passes = 1;
  placement.pass = style.passes > 1 ? std::max(pass, shortest_loop) : pass;
}

Result<Time> ClipPlacer::sound_length(const Node& path, std::string_view needed_by) {
  if (!build_->cutscene->resources.sound_length) {
    return failure(
        std::string(needed_by) + " needs the length of a sound, and the library decodes none; " +
        "give it a way to find one in LoadOptions::sound_length, or for a builder in BuildOptions::resources");
  }
  Result<Time> length = build_->cutscene->sound_length(std::string(path.text()));
  if (length) return length;
  return failure("cannot find the length of the sound " + quote(path.text()) + ": " + length.error().front().message);
}

void ClipPlacer::time_line(Placement& placement, ClipTraits& traits, const Scope::View& values,
                           std::string_view speaker) {
  const Node& fields = *placement.fields;
  const SourceReport& report = composition_->report;
  const bool has_defaults = has_built_in(shapes_of(*build_->kinds).document, "dialogue");
  const auto setting = [&](std::string_view key) -> const Node& {
    return fields[key] || !has_defaults ? fields[key] : composition_->document["dialogue"][key];
  };
  const bool is_choice = static_cast<bool>(fields["choose"]);
  const double typing = setting("typing").number(usual_typing);
  if (typing == 0) report.error(setting("typing"), R"("typing" must be above 0)");
  if (!fields["say"] && !is_choice) report.error(fields, R"(a line needs "say", with its words)");
  if (!values.declared().replaces_dollars && mentions_variable(fields["say"]))
    report.warn(fields["say"], R"(this file declares no variables, so the "$" is shown as written; add "variables")");

  TimedLine& line = placement.detail->line.emplace(TimedLine{.words = std::make_shared<LineWords>(),
                                                             .linger = setting("linger").time(usual_linger),
                                                             .waits = is_choice || setting("wait").boolean(true)});
  TypedText& typed = line.words->typed;
  typed = typed_phrase(*build_, *composition_, {&fields["say"], fields["id"].text(), speaker}, values,
                       typing > 0 ? typing : usual_typing);
  for (const MarkupSpan& span : typed.spans) line.words->spans.push_back({span.name, span.value, span.begin, span.end});

  if (const Node& voice = fields["voice"]) {
    // Lines are often written before they are recorded, so a voice that is not there yet is only silent.
    const Result<Time> length = sound_length(voice, R"("voice")");
    line.voice = length.value_or({});
    if (!length && !build_->cutscene->resources.sound_length) report.error(voice, length.error().front().message);
    if (!length && build_->cutscene->resources.sound_length) report.warn(voice, length.error().front().message);
  }
  line.talk = std::min(std::max(typed.length, line.voice), build_->limits.time);

  traits.label = typed.text;
  traits.length = std::max(line.talk + (line.waits ? Time{} : line.linger), Time{1});
  traits.mixes = false;
  // The actor may have lines on other tracks too, whose `speaking` a line that is over must not hide.
  traits.releases = true;
  traits.waits = line.waits;
  if (!fields["duration"] && !fields["end"]) {
    const LengthOrigin::Kind kind = line.voice > typed.length ? LengthOrigin::Kind::voice : LengthOrigin::Kind::typing;
    placement.detail->length = {kind, static_cast<double>(typed.characters.size()), typing};
  }
}

}  // namespace cueline::detail
