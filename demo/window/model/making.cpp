#include "window/model/making.hpp"

#include <utility>

#include "window/model/edits.hpp"

namespace cueline::window {

Result<void> make_now(Workspace& work, const edit::Edit& change, const Action& then) {
  const Result<void> made = work.editor->apply(change);
  work.show_edit();
  if (made && then) then();
  return made;
}

void make_edit(Workspace& work, const std::optional<std::string>& warning, const edit::Edit& change,
               const Action& then) {
  apply_edit(work, warning, [&work, change, then] { return make_now(work, change, then); });
}

void make_deletion(Workspace& work, const std::optional<std::string>& warning, const edit::Edit& change,
                   const Action& then) {
  apply_edit(work, warning, [&work, change, then] { return make_now(work, change, then); }, Consent::deletion);
}

void ask_and_make(Workspace& work, std::string title, std::string text, const TypedEdit& change,
                  const AfterTyping& then) {
  ask_for_text(work, std::move(title), std::move(text), [&work, change, then](const std::string& typed) {
    work.notice.reset();
    return make_now(
        work, [&](const edit::Cutscene& scene) { return change(scene, typed); },
        [&] {
          if (then) then(typed);
        });
  });
}

void warn_then(Workspace& work, const std::optional<std::string>& warning, const Action& next) {
  apply_edit(work, warning, [next] {
    next();
    return Result<void>();
  });
}

}  // namespace cueline::window
