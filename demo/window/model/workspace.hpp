#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "edit/editor.hpp"
#include "window/model/file_watch.hpp"
#include "window/model/host.hpp"
#include "window/model/lanes.hpp"
#include "window/model/preview.hpp"
#include "window/model/screenplay_view.hpp"
#include "window/model/selection.hpp"
#include "window/model/time_view.hpp"
#include "window/model/transport.hpp"
#include "window/ui/screen.hpp"
#include "window/ui/text_input.hpp"

namespace cueline::edit {
class RecoveryFile;
}

namespace cueline::window {

/// A question that holds up everything else. Escape makes the first choice.
struct Dialog {
  struct Choice {
    std::string label;
    Action action;  ///< May be empty.
  };
  std::string title, message;
  std::vector<Choice> choices;
  bool has_default = true;          ///< Enter makes the last choice. Not so where that would lose work.
  std::function<bool()> is_moot{};  ///< If given, the dialog closes by itself once this is true.
};

/// The field that has the keyboard.
struct Typing {
  std::string region;
  TextInput input;
  std::function<bool(const std::string&)> accept;  ///< False if the text is refused.
  bool refused = false;
  std::function<bool(const std::string& chord)> key{};  ///< If set, it gets each key first, and says if it took it.
  /// For words that may take long to write: the edit that they would make, which is kept against a crash.
  std::function<std::shared_ptr<const edit::Cutscene>(const edit::Cutscene&, const std::string&)> draft{};
  /// The words that were last looked at for that, and the files for the latest that were not refused.
  std::optional<std::string> drafted_text{};
  std::optional<std::vector<edit::UnsavedFile>> drafted_files{};
  bool is_to_be_revealed = false;  ///< It was reached by a key, and may be out of sight.
};

/// A line in the status bar.
struct Notice {
  std::string text;
  Rgba color;
  double seconds_left = 0;
};

/// How the user has arranged the window.
struct Arrangement {
  float timeline_share = 0.45F;  ///< Of the height between the title bar and the status bar.
  float inspector_width = 324;
  float header_width = 216;
  float fields_scroll = 0, explanation_scroll = 0;
  float stage_zoom = 1;  ///< 1 fits the panel.
  ScreenPoint stage_shift;
  std::optional<TimeView> view_of_lanes;  ///< To go back to, if the large graph zoomed in as it opened.
  bool motion_path = true;
  bool onion_skins = false;
  bool large_graph = false;  ///< In the place of the lanes.
  bool sound = true;
  bool all_fields = false;  ///< The inspector lists the keys that are seldom used too.
  bool settings = false;    ///< With nothing selected, it lists the file's own keys.
};

/// What the editor says of the selection.
struct Details {
  std::optional<edit::EditTarget> subject;
  std::vector<edit::InspectorField> fields;
  std::vector<edit::ControlPoint> points;
  Vec3 start_origin{}, end_origin{};  ///< What a track with `mix: add` adds them to, as a pass starts and ends.
  bool points_are_in_world = false;   ///< Rather than in the space of the actor's parent.
  std::optional<std::string> sharing;
};

/// Why the value that was last tried for a variable does not fit.
struct RefusedVariable {
  std::string name, reason;
};

/// Where a command acts: where its menu was opened, or else at the playhead.
struct Spot {
  ScreenPoint at;
  Time time{};
  std::optional<Vec2> on_stage;  ///< In the world's coordinates.
  std::string marker;            ///< The marker there, if any.
};

/// All that the window knows. Panels draw it, and commands and gestures change it.
struct Workspace {
  Host host;
  BaseSetter apply_base;

  std::unique_ptr<edit::Editor> editor;
  FileWatch watch;
  std::shared_ptr<edit::RecoveryFile> recovery;
  bool has_loaded = false;
  bool inputs_have_fitted = false;  ///< Those of `apply_base`, when the file was last read.
  bool forget_art = false;          ///< At the next refresh, read it all again.
  std::uint64_t revision = 0;       ///< The editor's, when the preview was made.
  Diagnostics warnings;             ///< About the art, the base values and the file.
  std::set<std::string> agreed;     ///< The warnings about shared values that the user has accepted.

  Overrides overrides;
  std::optional<RefusedVariable> refused_variable;
  std::unique_ptr<Preview> preview;
  Transport transport;
  Selection selection;
  Details details;
  std::optional<ScreenPoint>
      last_pick;  ///< Where the stage was last clicked; another click there goes one actor deeper.

  Arrangement arrangement;
  ScreenplayView screenplay;
  LaneList lanes;
  TimeView view;
  std::optional<Time> snap_line;
  std::optional<Rect> rubber_band;
  std::pair<float, float> graph_range{0, 1};  ///< Of the large graph's values. It stays the same through a drag.

  std::optional<Dialog> dialog;
  std::function<void(Screen&)> popup;  ///< Draws a list or a picker, until a click elsewhere or Escape.
  std::optional<Spot> menu_spot;       ///< Set while a command that was chosen from a menu runs.
  std::optional<Typing> typing;
  std::optional<Notice> notice;
  bool recording = false;  ///< Posing an actor writes a key at the playhead.
  bool shows_keys = false;
  bool closed = false;

  /// Makes the preview anew from the editor and the overrides, keeping the playhead, the zoom and the selection.
  void refresh();
  /// Refreshes if the editor has a newer timeline. Call it after anything that may have changed that.
  void catch_up();
  /// Catches up with a finished edit, and keeps all in view. During a drag the lanes must stay still instead.
  void show_edit();
  /// Lays the cutscene out for the overrides as they are now, the past included, and refreshes.
  void retime();
  /// Lays out another option of a choice, by their places in the outline, and drops the later answers. A play goes on.
  void take_option(std::size_t choice, std::size_t option);
  /// Tries a value for a variable. A refusal goes to `refused_variable`, and the result is then false.
  bool try_variable(const std::string& name, const Node& value);
  void reset_variable(const std::string& name);
  void select(Selection chosen);
  /// Selects an actor, and scrolls to its lanes.
  void show_actor(std::size_t actor);
  void try_position(std::size_t actor, Vec3 position);
  /// If the lanes showed the whole of a layout `old_extent` long, this makes them show the whole of a longer one.
  void keep_all_in_view(Time old_extent);
  /// Hands over what has been typed. The field stays open if that is refused.
  void finish_typing();
  void tell(std::string text, Rgba color = theme::dim);
  /// Closes the dialog and acts on one of its choices.
  void answer(std::size_t choice);
  /// Shows the first error of a failure, and says whether it was a success.
  bool report(const Result<void>& result);

  /// The track under which the selection's lane is listed.
  [[nodiscard]] std::optional<std::size_t> selected_lane() const;
  [[nodiscard]] const Outline& outline() const { return preview->outline(); }
  [[nodiscard]] const Outline::Clip& clip_at(ClipRef place) const {
    return outline().tracks[place.track].clips[place.clip];
  }
};

/// Does to a field what a key does, including cut, copy and paste.
void edit_text(TextInput& input, const std::string& chord, const Host& host);

}  // namespace cueline::window
