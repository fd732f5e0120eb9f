#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cueline/player.hpp"
#include "mix/evaluator.hpp"
#include "play/connections.hpp"
#include "play/handlers.hpp"
#include "play/playhead.hpp"
#include "play/revise.hpp"
#include "play/save/bytes.hpp"
#include "play/skip_budget.hpp"
#include "play/track_controls.hpp"
#include "program/access.hpp"

namespace cueline::detail {

struct SavedTransport;

/// What a Player is, at an address that never changes: the transport that ties the playhead to the evaluator, the
/// game's objects and its handlers.
class Playback : public std::enable_shared_from_this<Playback> {
 public:
  /// What moves or halts the playhead. From a handler it is held back until the handlers have returned.
  struct Command {
    enum class Kind : std::uint8_t { play, pause, stop, restart, seek, skip, skip_to_wait, confirm };
    Kind kind;
    Time time{};
  };

  /// `spacing` is the bytes from one player to the next, if they lie in a row.
  explicit Playback(Timeline timeline, std::size_t spacing = 0);
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;

  void order(Command command);
  void advance(double ticks);
  void proceed();
  void set_speed(double speed);
  void set_weight(double weight);
  Result<void> reload(Timeline timeline);

  // playback_inputs.cpp
  Result<void> set_variable(std::string_view name, const Node& value);
  Result<Node> variable(std::string_view name) const;
  /// Null if there is no such variable.
  [[nodiscard]] const Node* default_of(std::string_view variable) const;
  Result<void> set_answers(std::span<const std::string> options);
  Result<void> choose(std::string_view option);
  /// As `detail::keep_variables_and_answers`.
  void keep_variables_and_answers(bool is_on);
  /// Call it when a base value has been set.
  void note_new_base() { layout_is_stale_ = state() == State::stopped && has_inputs(program()); }
  /// Before a play, lays the scene out for the base values that have been set since the last layout.
  void refresh_layout() {
    if (layout_is_stale_ && !busy_ && !(story_ && story_->keeps_inputs)) lay_out_new_play();
  }

  // playback_lines.cpp
  [[nodiscard]] const Line* line();

  // save/playback_save.cpp
  void save(std::string& bytes) const;
  Result<void> restore(std::string_view bytes);
  /// For a new one, that has its base: goes on from where a play at speed 1 has come to. Nothing is written.
  void take_up(State state, double carry, const PlayheadSnapshot& playhead);

  /// For the Player's destructor. Nothing is written or called afterward.
  void shut_down();

  /// Changes the controls of some tracks.
  template <class Change>
  void control(std::span<const std::size_t> tracks, Change change) {
    for (const std::size_t track : tracks) change(controls_.of(program(), track));
    apply_controls();
  }

  /// Makes room for the commands that the game's code may give while it is being called.
  void expect_calls();
  void expect_live_bases() { has_live_bases_ = true; }
  /// A step asks for the memory of the player that lies so many places further on.
  static constexpr std::size_t lead = 4;
  [[nodiscard]] bool asks_for(const Playback* other) const {
    return reinterpret_cast<std::uintptr_t>(other) - reinterpret_cast<std::uintptr_t>(this) == lead * spacing_;
  }
  /// Asks for the memory that a small player's `advance` reads.
  void prefetch() const;
  [[nodiscard]] std::uint64_t add_handler(Handlers::Handler handler);
  [[nodiscard]] std::uint64_t new_id() { return ++last_id_; }
  [[nodiscard]] Handlers& handlers() { return handlers_; }
  [[nodiscard]] Connections& connections() { return connections_; }
  /// The evaluator, at a time or at the playhead.
  Evaluator& evaluator_at(std::optional<Time> time = std::nullopt);

  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] const Program& program() const { return evaluator_.program(); }
  [[nodiscard]] const Playhead& playhead() const { return playhead_; }
  [[nodiscard]] State state() const;
  [[nodiscard]] bool in_play() const { return in_play_; }
  [[nodiscard]] double speed() const { return speed_; }
  [[nodiscard]] double weight() const { return weight_; }
  [[nodiscard]] std::span<const Sound> sounds();

 private:
  /// Moves everything to another timeline. `matches` gives each of the present cues its place there.
  Result<void> switch_to(Timeline timeline, std::span<const std::uint32_t> matches);

  /// The present layout, or the one that a handler has made and that will take effect when it returns.
  [[nodiscard]] const Program& latest_program() const;
  [[nodiscard]] Present present() const;
  void lay_out_new_play();
  void accept_layout(Timeline layout);
  void take_next_layout();
  [[nodiscard]] bool waits_at_choice() const;

  /// The line at the playhead, and the time on its clock.
  [[nodiscard]] std::pair<const LineData*, Time> line_here() const;
  [[nodiscard]] bool waits_at(const LineData& line) const;
  void confirm();

  [[nodiscard]] SavedTransport transport() const;
  void set_transport(const SavedTransport& saved);
  /// Restores what follows the inputs in a save, in `other_layout` or else in the present one.
  Result<void> restore_in(ByteReader in, std::optional<Timeline> other_layout);
  void write_restored();

  void read_live_bases();
  void run(Command command);
  void run_held_commands();
  void start(bool take_base);
  void enter_play(bool take_base);
  CUELINE_NEVER_INLINE void advance_past_cues(Time step, double ticks);
  /// What becomes of the distance that is left when a wait stops the playhead.
  enum class Leftover : std::uint8_t { is_waited, is_lost };
  void travel(Leftover leftover);
  /// Ends a step that a wait has stopped. The rest of it counts as time waited.
  void end_step_at_wait();
  /// Lets the clips with `free_run` go on by so many ticks of a wait.
  void run_free(double ticks);
  /// They begin afresh after a seek, and in each play and each pass.
  void clear_free_runs();
  void skip();
  void write_for_skip(const Firing& firing, SkipBudget& budget);
  /// Calls the handlers, and says whether the playhead may go on.
  bool fire(const Firing& firing);
  void settle();
  void end(Ending ending);
  void interrupt();
  void apply_weight();
  void apply_controls();
  /// The part of `prefetch` that is not cells, for the player so many bytes further on.
  void prefetch_head(std::size_t ahead) const;
  void write();

  // What a usual `advance` reads comes first, here and in the playhead and the connections. See `prefetch`.
  bool in_play_ = false;  ///< From a start or a seek, until it is stopped or finishes.
  bool paused_ = false;
  bool busy_ = false;    ///< The game's code is being called.
  bool let_go_ = false;  ///< The base has been written at weight 0.
  Direction direction_ = Direction::forward;
  bool has_live_bases_ = false;
  std::uint16_t spacing_;
  double weight_ = 1;
  double speed_ = 1;
  double carry_ = 0;  ///< The part of a tick that was rounded off.
  Time clear_run_{};  ///< A shorter step than this meets no cue and no seam.

  Playhead playhead_;
  Connections connections_{&evaluator_};
  Evaluator evaluator_;

  Timeline timeline_;
  bool has_base_ = false;
  bool layout_is_stale_ = false;
  bool step_is_over_ = false;              ///< The handlers are hearing of a wait that drops the rest of the step.
  std::optional<Ending> ending_;           ///< How the last play ended.
  Time distance_{};                        ///< Still to travel, when an advance has fired all that it may.
  std::optional<Command::Kind> skipping_;  ///< The same for a skip.
  std::uint64_t last_id_ = 0;
  std::vector<Command> held_;
  Handlers handlers_;
  TrackControls controls_;
  std::vector<Sound> sounds_;

  /// What only a cutscene with inputs or lines needs, apart so that other players stay small.
  struct Story {
    std::optional<Timeline> next_layout;
    std::optional<Timeline>
        last_layout;  ///< Kept so that the views of a Line or a Signal outlive the call that ends it.
    std::optional<Line> line;
    bool keeps_inputs = false;
  };
  std::unique_ptr<Story> story_;
};

/// In the timeline's pool if the timeline has many players, and else on its own.
[[nodiscard]] std::shared_ptr<Playback> make_playback(Timeline timeline);

}  // namespace cueline::detail
