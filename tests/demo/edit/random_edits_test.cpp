#include "random_edits.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include "cueline/player.hpp"
#include "cueline/yaml.hpp"
#include "cueline/yaml_document.hpp"
#include "edit/clip_identity.hpp"
#include "edit/cutscene/spelling.hpp"
#include "support/seed_count.hpp"

namespace cueline::edit {
namespace {

using namespace std::chrono_literals;
using Keys = RandomEdits::Keys;

/// Marks the bytes that an edit of `keys` may change, in the text before or after it: those keys and their values.
void mark_entries(YamlNode node, const Keys& keys, std::vector<bool>& marked) {
  for (const YamlNode::Entry& entry : node.entries()) {
    if (!keys.contains(entry.key.text())) continue;
    std::fill(marked.begin() + entry.key.begin(), marked.begin() + entry.value.end(), true);
    std::fill(marked.begin() + entry.value.resolved().begin(), marked.begin() + entry.value.resolved().end(), true);
  }
  for (const YamlNode child : node.children()) mark_entries(child, keys, marked);
}

/// The text without those entries, nor the comma or line break before each.
std::string without_entries(const std::string& text, const Keys& keys) {
  const YamlDocument document = YamlDocument::parse(text).value();
  std::vector<bool> marked(text.size());
  mark_entries(document.root(), keys, marked);
  std::string rest;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (marked[i]) {
      rest.erase(rest.find_last_not_of(", \n") + 1);
    } else {
      rest += text[i];
    }
  }
  return rest;
}

std::vector<std::string> data_files() {
  std::vector<std::string> names;
  const std::filesystem::path data = CUELINE_SOURCE_DIR "/data";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(data)) {
    if (entry.path().extension() == ".yaml" || entry.path().extension() == ".po")
      names.push_back(entry.path().lexically_relative(data).generic_string());
  }
  std::ranges::sort(names);
  return names;
}

constexpr std::string_view steps_text = R"(variables: {late: 0.5, rich: false}
actors: {a: {position: [10, 20]}, b: {position: [300, 0]}}
sequence:
  - {name: meet, type: position, actor: a, to: {actor: b}, stop_short: 20, speed: 120}
  - together:
      - {type: opacity, actor: b, to: 0.5, duration: 30f}   # fades
      - type: rotation
        actor: b
        by: 90
        speed: 45
      - {emit: ping, delay: $late}
      - {emit: pong, delay: 0.25}
  - {actor: b, say: Well met.}
  - {when: {rich: true}, type: scale, actor: a, to: 2, duration: 1}
  - say: Which way?
    choose: way
    options:
      - {name: up, text: Up, sequence: [{actor: a, path: [[0, -50], [40, -90]], speed: 80}, {emit: top}]}
      - {name: down, text: Down, sequence: [{actor: a, path: [[0, 50]], duration: 1}]}
  - {type: color, actor: a, to: "#ff0000", duration: 1}
)";

constexpr std::string_view block_text = R"(# Every collection is in block style.
variables:
  pace: 80
  rich: false
markers:
  begin: 0.5
  arrive: begin + 2   # on the quay
actors:
  boat:
    position:
      - 100
      - 200
  hero:
    parent: boat
  lamp:
    opacity: 0.5

tracks:
  # The crossing.
  - type: position
    actor: boat
    clips:
      - name: sail
        start: begin
        end: arrive
        to:
          actor: lamp
      - start: sail.end + 1
        by:
          - 40
          - 0
        speed: $pace

  - type: opacity
    actor: lamp
    clips:
      - start: sail.start
        keys:
          - time: 0
            value: 0
          - time: 1
            value: 1
  - type: signal
    clips:
      - start: arrive + 0.5
        emit: bell
  - type: position
    actor: lamp
    clips:
      - duration: 2
        to:
          - 50
          - 60
  - type: audio
    clips:
      - file: bell.ogg
        duration: 4
        volume:
          - - 0
            - 1
          - - 2
            - 0.5
sequence:
  - actor: hero
    say: |
      Land at $pace knots!
  - when:
      rich: true
    type: scale
    actor: hero
    to: 2
    duration: 1
)";

constexpr std::string_view flow_text = R"({variables: {pace: 80, rich: false}, markers: {begin: 0.5, arrive: begin + 2},
 actors: {boat: {position: [100, 200]}, hero: {parent: boat}, lamp: {opacity: 0.5}},
 tracks: [
   {type: position, actor: boat, clips: [{name: sail, start: begin, end: arrive, to: {actor: lamp}},
                                         {start: sail.end + 1, by: [40, 0], speed: $pace}]},
   {type: opacity, actor: lamp, clips: [{start: sail.start, keys: [[0, 0], [1, 1]]}]},
   {type: signal, clips: [{start: arrive + 0.5, emit: bell}]},
   {type: position, actor: lamp, clips: [{duration: 2, to: [50, 60]}]},
   {type: audio, clips: [{file: bell.ogg, duration: 4, volume: [[0, 1], [2, 0.5]]}]}],
 sequence: [{actor: hero, say: "Land at $pace knots!"}, {when: {rich: true}, type: scale, actor: hero, to: 2, duration: 1}]}
)";

const std::map<std::string, std::string_view> scenes_in_each_style{
    {"steps.yaml", steps_text}, {"block.yaml", block_text}, {"flow.yaml", flow_text}};

/// The cutscenes under data/, and those above. A file that is only included has nothing to edit.
std::vector<std::string> cutscenes_to_edit() {
  std::vector<std::string> names = data_files();
  std::erase_if(names, [](const std::string& name) {
    const std::string text = testing::file_bytes(CUELINE_SOURCE_DIR "/data/" + name);
    return !name.ends_with(".yaml") ||
           (text.find("\ntracks:") == std::string::npos && text.find("\nsequence:") == std::string::npos);
  });
  for (const auto& [name, text] : scenes_in_each_style) names.push_back(name);
  return names;
}

}  // namespace

std::size_t new_lines(const std::string& before, const std::string& after) {
  std::multiset<std::string> lines;
  std::string line;
  for (std::istringstream text(after); std::getline(text, line);) lines.insert(line);
  for (std::istringstream text(before); std::getline(text, line);) lines.extract(line);
  return lines.size();
}

bool only_inserts(std::string_view shorter, std::string_view longer) {
  const auto common = static_cast<std::size_t>(std::ranges::mismatch(shorter, longer).in1 - shorter.begin());
  return longer.size() > shorter.size() && longer.ends_with(shorter.substr(common));
}

std::size_t clip_count(const Outline& outline) {
  std::size_t count = 0;
  for (const Outline::Track& track : outline.tracks) count += track.clips.size();
  return count;
}

void RandomEdits::SetUp() {
  for (const std::string& name : data_files())
    originals[name] = testing::file_bytes(CUELINE_SOURCE_DIR "/data/" + name);
  for (const auto& [name, text] : scenes_in_each_style) originals[name] = text;
  for (const auto& [name, bytes] : originals) folder.write(name, bytes);
  const SoundMeasurer one_second = [](const std::string&) -> Result<Time> { return Time(1s); };
  editor = Editor(folder.path(GetParam()), one_second);
  reloaded = Editor(editor.path(), one_second);
  ASSERT_TRUE(editor.reload());
}

void RandomEdits::run(int rounds, int least_taken, const std::function<void()>& edit) {
  // The copies of the cutscenes under data/ are large, and take most of the time.
  if (GetParam().find('/') != std::string::npos && test::seed_count() < test::usual_seed_count) {
    const auto fewer = [](int count) {
      return count * static_cast<int>(test::seed_count()) / static_cast<int>(test::usual_seed_count);
    };
    rounds = fewer(rounds) + 1;
    least_taken = fewer(least_taken);
  }
  for (int round = 0; round < rounds && !HasFailure(); ++round) {
    file = editor.path();
    edit();
  }
  EXPECT_GE(taken, least_taken);
  while (editor.can_undo()) ASSERT_TRUE(editor.undo());
  ASSERT_TRUE(editor.save());
  for (const auto& [name, bytes] : originals) EXPECT_EQ(testing::file_bytes(folder.path(name)), bytes);
}

Time RandomEdits::some_time() {
  const auto steps = static_cast<std::int64_t>(1 + below(50));
  return below(2) == 0 ? Time(17ms) * steps : FrameRate().time_of(steps);
}

ClipRef RandomEdits::some_clip() {
  const std::vector<Outline::Track>& tracks = editor.outline().tracks;
  std::size_t track = below(tracks.size());
  while (tracks[track].clips.empty()) track = below(tracks.size());
  file = tracks[track].file;
  return {track, below(tracks[track].clips.size())};
}

bool RandomEdits::save_if(bool accepted) {
  if (!accepted) {
    EXPECT_FALSE(editor.dirty());
    return false;
  }
  before = testing::file_bytes(file);
  EXPECT_TRUE(editor.save());
  after = testing::file_bytes(file);
  EXPECT_TRUE(reloaded.reload());
  ++taken;
  return true;
}

void RandomEdits::expect_only(const Keys& keys, std::size_t lines) const {
  EXPECT_EQ(without_entries(before, keys), without_entries(after, keys));
  EXPECT_LE(new_lines(before, after), lines);
}

void RandomEdits::retime(ClipRef ref) {
  const Outline::Clip old = editor.outline().tracks[ref.track].clips[ref.clip];
  const Time start = below(3) == 0 ? old.start : old.start + some_time() - 200ms;
  const Time end = std::max(start, old.end == forever ? start : old.end) + some_time();
  const bool moves = below(2) == 0;
  const ClipIdentity identity = identify(editor.outline(), ref);
  if (!took(moves ? editor.move_clip(ref, start) : editor.resize_clip(ref, start, end))) return;
  ref = find_clip(reloaded.outline(), identity).value();
  const Outline::Clip& now = reloaded.outline().tracks[ref.track].clips[ref.clip];
  EXPECT_LE(std::chrono::abs(now.start - start), 1us);
  // A nested file may stop playing before the clip is over.
  const Time reached = reloaded.outline().tracks[ref.track].parent ? now.start + now.pass * now.loops : now.end;
  // A speed is rounded to three digits.
  const Time slack =
      now.length_from.find("unit") != std::string::npos || now.length_from.find("degree") != std::string::npos
          ? (end - start) / 190
          : std::chrono::ceil<Time>(2us);
  EXPECT_TRUE(moves || std::chrono::abs(reached - end) <= slack);
  expect_only({timing_keys.begin(), timing_keys.end()}, 3);
}

void RandomEdits::drag_point(ClipRef ref) {
  const std::vector<ControlPoint> points = editor.points(ref, Player(editor.timeline()));
  if (points.empty()) {
    change_field(ref);
    return;
  }
  const std::size_t which = below(points.size());
  const Vec3 old = points[which].position;
  const Vec3 goal{std::round(old.x) + 1.0F + static_cast<float>(below(40)), std::round(old.y) - 7, old.z};
  const ClipIdentity identity = identify(editor.outline(), ref);
  if (!took(editor.set_point(ref, points[which], goal))) return;
  ref = find_clip(reloaded.outline(), identity).value();
  const Vec3 now = reloaded.points(ref, Player(reloaded.timeline())).at(which).position;
  // A component that the file leaves out stays as it was.
  const bool x_moved = std::abs(now.x - goal.x) < 0.02F;
  const bool y_moved = std::abs(now.y - goal.y) < 0.02F;
  EXPECT_TRUE((x_moved || now.x == old.x) && (y_moved || now.y == old.y) && (x_moved || y_moved));
  expect_only({point_keys.begin(), point_keys.end()}, 2);
}

void RandomEdits::change_field(const EditTarget& subject) {
  std::vector<InspectorField> fields = editor.fields(subject);
  std::erase_if(fields, [](const InspectorField& field) {
    // Those that change other keys too have a test of their own.
    if (field.seldom || field.text.empty() || (!field.written && field.key == "wave.period")) return true;
    return field.kind != InspectorField::Kind::number && field.kind != InspectorField::Kind::color &&
           field.kind != InspectorField::Kind::ease;
  });
  if (fields.empty()) return;
  const InspectorField field = fields[below(fields.size())];
  std::string text = spell_number(static_cast<double>(1 + below(8)) / 8);
  if (field.kind == InspectorField::Kind::ease) text = field.choices[below(field.choices.size())];
  if (field.kind == InspectorField::Kind::color) text = "#12ab3" + std::to_string(below(10));
  const auto* clip = std::get_if<ClipRef>(&subject);
  const ClipIdentity identity = clip != nullptr ? identify(editor.outline(), *clip) : ClipIdentity();
  if (!took(editor.set_field(subject, field.key, text))) return;
  fields = reloaded.fields(clip != nullptr ? find_clip(reloaded.outline(), identity).value() : subject);
  EXPECT_EQ(std::ranges::find(fields, field.key, &InspectorField::key)->text, text) << field.key;
  expect_only({field.key.substr(0, field.key.find_first_of(".[")), "x-palette", "x-looks"}, 1);
}

void RandomEdits::change_clips(ClipRef ref) {
  const std::size_t count = editor.outline().tracks[ref.track].clips.size();
  const std::size_t all = clip_count(editor.outline());
  const bool is_step = editor.outline().tracks[ref.track].in_sequence;
  const std::string name = editor.outline().tracks[ref.track].clips[ref.clip].name;
  const std::string text = testing::file_bytes(file);
  // Those are rewritten as times when it is deleted.
  const bool leaves_anchors = !name.empty() && text.find(name + '.') != std::string::npos;
  const std::size_t action = below(3);
  const Time start = some_time() * 5;
  if (action == 0 && took(editor.duplicate_clip(ref))) {
    EXPECT_TRUE(is_step ? clip_count(reloaded.outline()) > all
                        : reloaded.outline().tracks[ref.track].clips.size() == count + 1);
    EXPECT_TRUE(only_inserts(before, after));
  } else if (action == 1 && took(editor.add_clip(ref.track, start))) {
    EXPECT_LE(std::chrono::abs(reloaded.outline().tracks[ref.track].clips.at(count).start - start), 1us);
    EXPECT_TRUE(only_inserts(before, after));
  } else if (action == 2 && count > 1 && took(editor.delete_clip(ref))) {
    EXPECT_TRUE(is_step ? clip_count(reloaded.outline()) < all
                        : reloaded.outline().tracks[ref.track].clips.size() == count - 1);
    // A block list that loses its last item becomes `[]`.
    EXPECT_TRUE(only_inserts(after, before) || (is_step && new_lines(before, after) == 1) || leaves_anchors);
  }
}

void RandomEdits::move_marker() {
  const Outline::Marker marker = editor.outline().markers[below(editor.outline().markers.size())];
  const Time time = marker.time + some_time();
  file = editor.path();
  if (!took(editor.move_marker(marker.name, time))) return;
  EXPECT_EQ(reloaded.timeline().time_of(marker.name).value(), time);
  expect_only({marker.name}, 1);
}

void RandomEdits::tune_at_random() {
  const Outline& outline = editor.outline();
  const ClipRef ref = some_clip();
  const std::size_t actor = below(outline.actors.size());
  SCOPED_TRACE(file + ":" + std::to_string(outline.tracks[ref.track].clips[ref.clip].line));
  switch (below(7)) {
    case 0: drag_point(ref); break;
    case 1: change_field(ref); break;
    case 2: change_clips(ref); break;
    case 3:
      file = outline.actors[actor].file;
      change_field(ActorRef{actor});
      break;
    case 4: outline.markers.empty() ? drag_point(ref) : move_marker(); break;
    default: retime(ref); break;
  }
}

TEST_P(RandomEdits, GiveWhatWasAskedChangeNothingElseAndUndoToTheSameBytes) {
  run(30, 15, [this] { tune_at_random(); });
}

INSTANTIATE_TEST_SUITE_P(Data, RandomEdits, ::testing::ValuesIn(cutscenes_to_edit()));

}  // namespace cueline::edit
