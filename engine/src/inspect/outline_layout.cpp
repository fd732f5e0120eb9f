#include "inspect/outline_layout.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "compile/read/checked_cutscene.hpp"
#include "cueline/detail/text.hpp"

namespace cueline::detail {
namespace {

/// Such as "200 units at 50 a second".
std::string amount_at_rate(const LengthOrigin& length, std::string_view unit) {
  const double amount = std::round(length.amount * 1000) / 1000;
  std::string words = format_number(amount);
  words.append(" ").append(unit).append(amount == 1 ? " at " : "s at ");
  words.append(format_number(length.rate)).append(" a second");
  return words;
}

std::string length_in_words(const LengthOrigin& length, bool is_turn) {
  switch (length.kind) {
    case LengthOrigin::Kind::written: break;
    case LengthOrigin::Kind::speed: return amount_at_rate(length, is_turn ? "degree" : "unit");
    case LengthOrigin::Kind::sound: return "the length of its sound";
    case LengthOrigin::Kind::typing: return amount_at_rate(length, "character");
    case LengthOrigin::Kind::voice: return "the length of its voice";
  }
  return {};
}

/// Where a time on a clock would be on the playhead. Under a nested clip that is left out, that is the clip's place.
Time place_on_playhead(const Program& program, const Outline& outline, const Track& track, Time local) {
  const Time time = program.shown_time(track.clock, local);
  if (time < horizon || track.parent == none) return time;
  const std::vector<Outline::Clip>& nests = outline.tracks[track.parent].clips;
  const auto nest = std::ranges::find_if(nests, &Outline::Clip::left_out);
  return nest == nests.end() ? Time{} : nest->start;
}

}  // namespace

void outline_steps(const Program& program, Outline& outline) {
  if (!program.layout) return;
  std::uint32_t track = 0;
  for (const ClipNote& note : program.layout->notes) {
    while (note.clip >= program.tracks[track].clips.first + program.tracks[track].clips.count) ++track;
    const Track& data = program.tracks[track];
    Outline::Clip& clip = outline.tracks[track].clips[note.clip - data.clips.first];
    if (note.step != nullptr) clip.step = *note.step;
    const std::string_view kind = program.texts[data.kind];
    clip.left_out = program.clips[note.clip].is_left_out() || clip.start >= horizon;
    if (clip.left_out) clip.start = clip.end = place_on_playhead(program, outline, data, note.place);
    if (!clip.left_out || note.length.kind != LengthOrigin::Kind::speed)
      clip.length_from = length_in_words(note.length, kind == "rotation" || kind == "orientation");
  }
}

void outline_inputs(const Program& program, Outline& outline) {
  if (!program.layout) return;
  const Layout& layout = *program.layout;
  const CheckedFile& file = *layout.cutscene->root;
  const Node::List& given = layout.inputs.variables.back();
  for (std::size_t i = 0; i < file.variables.all.size(); ++i) {
    const Variable& variable = file.variables.all[i];
    if (!variable.is_answer())
      outline.variables.push_back(
          {variable.name, i < given.size() && given[i] ? given[i] : variable.value, variable.value});
  }
  for (const LaidOutChoice& choice : layout.choices) {
    outline.choices.push_back(
        {std::string(choice.name), choice.time, choice.words->options, choice.taken, choice.track, choice.clip});
  }
  for (const Translation& translation : file.translations) outline.languages.push_back(translation.language);
  outline.phrases = layout.cutscene->phrases;
}

}  // namespace cueline::detail
