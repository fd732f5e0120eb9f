#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "edit/cutscene/cutscene.hpp"
#include "window/model/menus.hpp"

// What the commands that add, rename and delete things have in common.
namespace cueline::window {

using TypedEdit = std::function<edit::CutscenePtr(const edit::Cutscene&, const std::string& typed)>;
using AfterTyping = std::function<void(const std::string& typed)>;

/// Makes an edit, and calls `then` once the window shows its result.
Result<void> make_now(Workspace& work, const edit::Edit& change, const Action& then = {});
/// The same, once the user has accepted the `warning`, if any. A refusal goes to the status bar.
void make_edit(Workspace& work, const std::optional<std::string>& warning, const edit::Edit& change,
               const Action& then = {});
/// The same, for an edit that deletes something.
void make_deletion(Workspace& work, const std::optional<std::string>& warning, const edit::Edit& change,
                   const Action& then = {});
/// Does `next` once the user has accepted the `warning`, if any.
void warn_then(Workspace& work, const std::optional<std::string>& warning, const Action& next);
/// Asks for the text that an edit needs, until the edit takes it.
void ask_and_make(Workspace& work, std::string title, std::string text, const TypedEdit& change,
                  const AfterTyping& then = {});

/// `wanted`, or else `wanted_2` and so on.
template <class Named>
std::string free_name(const std::vector<Named>& taken, const std::string& wanted) {
  std::string name = wanted;
  const auto is_taken = [&](const Named& other) { return other.name == name || other.name == name + "_1"; };
  for (int number = 2; std::ranges::any_of(taken, is_taken); ++number) name = wanted + '_' + std::to_string(number);
  return name;
}

/// Acts on the one that was clicked, or else asks which.
template <class Named>
void act_on_one_of(Workspace& work, const std::vector<Named>& all, const std::string& clicked, std::string hint,
                   void (*act)(Workspace&, const std::string& name)) {
  if (!clicked.empty()) {
    act(work, clicked);
    return;
  }
  std::vector<Offer> offers;
  offers.reserve(all.size());
  for (const Named& one : all) offers.push_back({one.name, "", [&work, act, name = one.name] { act(work, name); }});
  choose_among(work, std::move(hint), std::move(offers));
}

}  // namespace cueline::window
