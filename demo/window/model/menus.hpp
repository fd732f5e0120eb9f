#pragma once

#include <functional>
#include <string>
#include <vector>

#include "window/model/commands.hpp"

// Right-click menus and the command palette. Both list the table of commands.
namespace cueline::window {

/// A row of a menu or of the palette.
struct Offer {
  std::string label;
  std::string note;  ///< Faint, at the right: a key, or what kind of thing it is.
  Action choose;     ///< Empty for a row that is greyed.
  bool starts_group = false;
};

/// Opens a menu with its corner at a point.
void open_menu_at(Workspace& work, ScreenPoint at, std::vector<Offer> offers);
/// Opens the commands that belong in `menu` and apply now. Select what was clicked first.
void open_context_menu(Workspace& work, Menus menu, const Spot& spot);
/// The place of a click on the timeline, snapped as an edit is.
[[nodiscard]] Spot spot_on_timeline(const Workspace& work, const Pointer& pointer);
/// What a region's `menu` is set to on the timeline. `select`, if any, is called first.
[[nodiscard]] std::function<void(const Pointer&)> timeline_menu(Workspace& work, Menus menu, Action select = {});
[[nodiscard]] std::function<void(const Pointer&)> clip_menu(Workspace& work, ClipRef clip);

/// Opens a list that typing narrows down.
void open_search(Workspace& work, std::string hint, std::vector<Offer> offers);
/// Searches every command, actor and marker.
void open_palette(Workspace& work);
/// A command's follow-up question: a menu if the command came from one, or else a search.
void choose_among(Workspace& work, std::string hint, std::vector<Offer> offers);

/// Asks for a line of text. `accept` gives the reason if it refuses the text, and the question then stays.
void ask_for_text(Workspace& work, std::string title, std::string text,
                  std::function<Result<void>(const std::string&)> accept);

}  // namespace cueline::window
