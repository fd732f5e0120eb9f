// Saving and restoring a player; docs/saving.md gives the format. A restore reads the bytes twice: once to check all of
// them, and once to apply them. So bytes that are refused change nothing, and no copy of them is needed.

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "play/playback.hpp"
#include "play/save/envelope.hpp"
#include "play/save/saved_free_runs.hpp"
#include "play/save/saved_inputs.hpp"
#include "play/save/saved_playhead.hpp"

namespace cueline::detail {

/// What a Playback holds besides its inputs, playhead, base and controls. The enumerators' values are in saves.
struct SavedTransport {
  enum class Stage : std::uint8_t { unplayed, playing, paused, stopped, finished };
  enum class Skip : std::uint8_t { no_skip, to_end, to_wait };

  Stage stage = Stage::unplayed;
  Skip skip = Skip::no_skip;
  bool backward = false;
  bool let_go = false;
  bool layout_is_stale = false;
  bool step_is_over = false;
  double speed = 1, weight = 1, carry = 0;
  Time distance{};

  [[nodiscard]] bool in_play() const { return stage == Stage::playing || stage == Stage::paused; }
};

namespace {

void write_transport(ByteWriter& out, const SavedTransport& saved) {
  out.natural(static_cast<std::uint64_t>(saved.stage));
  out.natural(static_cast<std::uint64_t>(saved.skip));
  for (const bool flag : {saved.backward, saved.let_go, saved.layout_is_stale, saved.step_is_over}) out.flag(flag);
  for (const double real : {saved.speed, saved.weight, saved.carry}) out.real(real);
  out.time(saved.distance);
}

SavedTransport read_transport(ByteReader& in) {
  using Stage = SavedTransport::Stage;
  using Skip = SavedTransport::Skip;
  const SavedTransport saved{.stage = static_cast<Stage>(in.natural(static_cast<std::uint64_t>(Stage::finished))),
                             .skip = static_cast<Skip>(in.natural(static_cast<std::uint64_t>(Skip::to_wait))),
                             .backward = in.flag(),
                             .let_go = in.flag(),
                             .layout_is_stale = in.flag(),
                             .step_is_over = in.flag(),
                             .speed = in.real(),
                             .weight = in.real(),
                             .carry = in.real(),
                             .distance = in.time()};
  in.require(std::isfinite(saved.speed) && (saved.speed == 0 || saved.backward == (saved.speed < 0)));
  in.require(saved.weight >= 0 && saved.weight <= (saved.let_go ? 0 : 1));
  in.require(std::abs(saved.carry) <= 1 && saved.distance >= Time{} && saved.distance <= horizon);
  in.require(!saved.in_play() || !saved.layout_is_stale);
  return saved;
}

}  // namespace

SavedTransport Playback::transport() const {
  using Stage = SavedTransport::Stage;
  using Skip = SavedTransport::Skip;
  const Stage ended = ending_ == Ending::finished ? Stage::finished : Stage::stopped;
  const Stage begun = paused_ ? Stage::paused : Stage::playing;
  const Stage played = in_play_ ? begun : ended;
  const Skip skip = skipping_ == Command::Kind::skip ? Skip::to_end : Skip::to_wait;
  return {.stage = has_base_ ? played : Stage::unplayed,
          .skip = skipping_ ? skip : Skip::no_skip,
          .backward = direction_ == Direction::backward,
          .let_go = let_go_,
          .layout_is_stale = layout_is_stale_ && !in_play_,
          .step_is_over = step_is_over_,
          .speed = speed_,
          .weight = weight_,
          .carry = carry_,
          .distance = distance_};
}

void Playback::set_transport(const SavedTransport& saved) {
  using Stage = SavedTransport::Stage;
  using Skip = SavedTransport::Skip;
  has_base_ = saved.stage != Stage::unplayed;
  in_play_ = saved.in_play();
  paused_ = saved.stage == Stage::paused;
  ending_.reset();
  if (has_base_ && !in_play_) ending_ = saved.stage == Stage::finished ? Ending::finished : Ending::stopped;
  skipping_.reset();
  if (saved.skip != Skip::no_skip)
    skipping_ = saved.skip == Skip::to_end ? Command::Kind::skip : Command::Kind::skip_to_wait;
  direction_ = saved.backward ? Direction::backward : Direction::forward;
  let_go_ = saved.let_go;
  layout_is_stale_ = saved.layout_is_stale;
  speed_ = saved.speed;
  weight_ = saved.weight;
  carry_ = saved.carry;
  distance_ = saved.distance;
  clear_run_ = {};
  apply_weight();
  if (saved.step_is_over) end_step_at_wait();
}

void Playback::take_up(State state, double carry, const PlayheadSnapshot& playhead) {
  using Stage = SavedTransport::Stage;
  const Stage ended = state == State::finished ? Stage::finished : Stage::stopped;
  const Stage halted = state == State::paused ? Stage::paused : ended;
  set_transport({.stage = state == State::playing ? Stage::playing : halted, .carry = carry});
  std::ignore = playhead_.restore(playhead);
}

void Playback::save(std::string& bytes) const {
  const Program& layout = latest_program();
  const auto write_all = [&](const Playhead& playhead, const TrackControls& controls, const FreeRuns* free_runs) {
    begin_save(bytes);
    ByteWriter out(bytes);
    out.word(layout.fingerprint);
    out.word(layout.timing_hash);
    write_inputs(out, layout);
    write_transport(out, transport());
    connections_.save_base(out);
    controls.save(out, layout);
    if (free_runs != nullptr) write_free_runs(out, layout, free_runs->state());
    write_playhead(out, playhead.snapshot());
    seal_save(bytes);
  };
  if (&layout == &program()) {
    write_all(playhead_, controls_, evaluator_.free_runs());
    return;
  }
  // A handler has set a variable or chosen. The save is of the player as it will be in that layout.
  Playhead playhead(layout);
  playhead.take_over(playhead_, direction_, match_by_key(*program().layout, *layout.layout));
  TrackControls controls = controls_;
  controls.carry_over(program(), layout);
  FreeRuns free_runs(layout);
  if (const FreeRuns* earlier = evaluator_.free_runs())
    free_runs.take_over(*earlier, playhead_.time(), playhead.time());
  write_all(playhead, controls, layout.free_clips.empty() ? nullptr : &free_runs);
}

Result<void> Playback::restore(std::string_view bytes) {
  if (busy_)
    return failure("a player cannot restore from inside one of its handlers; do it once the call has returned");
  const Result<std::string_view> body = open_save(bytes);
  if (!body) return body.error();
  ByteReader in(*body);
  const std::uint64_t fingerprint = in.word();
  const std::uint64_t timing_hash = in.word();
  if (in.failed()) return damaged_save("length");
  if (fingerprint != program().fingerprint)
    return failure(
        "the save is of another cutscene, or the cutscene has changed since in more than comments and spacing");

  Result<std::optional<Timeline>> other_layout = read_layout(in, program());
  if (!other_layout) return other_layout.error();
  const Program& layout = *other_layout ? Access::program(**other_layout) : program();
  if (timing_hash != layout.timing_hash) {
    return failure(
        "the cutscene's timing has changed since the save, though its files have not: a translation or the length of "
        "a sound is different");
  }
  return restore_in(in, std::move(*other_layout));
}

Result<void> Playback::restore_in(ByteReader in, std::optional<Timeline> other_layout) {
  const Program& layout = other_layout ? Access::program(*other_layout) : program();
  const SavedTransport saved = read_transport(in);
  if (in.failed()) return damaged_save("state, speed and weight");
  const ByteReader base = in;
  connections_.check_base(in);
  if (in.failed()) return damaged_save("base values");
  const ByteReader controls = in;
  TrackControls::check(in, layout);
  if (in.failed()) return damaged_save("mutes, solos and weights");
  ByteReader free_runs = in;
  read_free_runs(in, layout, nullptr);
  if (in.failed()) return damaged_save("time waited");
  const PlayheadSnapshot snapshot = read_playhead(in, layout);
  in.require(in.rest().empty());
  // This is the last check, since the player's own playhead changes if it passes.
  if (in.failed() || !(other_layout ? Playhead(layout).restore(snapshot) : playhead_.restore(snapshot)))
    return damaged_save("place in time");

  if (other_layout) {
    // Every layout has the same properties, so all bindings still fit.
    std::ignore = switch_to(std::move(*other_layout), std::vector<std::uint32_t>(program().cues.size(), none));
    std::ignore = playhead_.restore(snapshot);
  }
  connections_.restore_base(base);
  if (controls_.restore(controls, program())) apply_controls();
  evaluator_.change_free_runs([&](FreeRuns& runs) { read_free_runs(free_runs, program(), &runs.state()); });
  set_transport(saved);
  if (state() != State::stopped) write_restored();
  return {};
}

/// Unlike `write`, it leaves a player of weight 0 to let go of the objects when the saved player would have.
void Playback::write_restored() {
  if (let_go_) return;
  const std::shared_ptr<Playback> alive = shared_from_this();  // A setter may destroy the Player.
  busy_ = true;
  connections_.write(playhead_.time());
  busy_ = false;
  run_held_commands();
}

}  // namespace cueline::detail
