#include "window/model.hpp"

#include <algorithm>
#include <cctype>
#include <limits>
#include <utility>

#include "window/model/commands.hpp"
#include "window/model/dialogue.hpp"
#include "window/model/dropping.hpp"
#include "window/model/files.hpp"
#include "window/model/format.hpp"
#include "window/model/recording.hpp"
#include "window/model/recovery.hpp"
#include "window/panels/panels.hpp"

namespace cueline::window {
namespace {

constexpr double poll_seconds = 0.25;
constexpr double settle_seconds = 0.04;
constexpr double tip_seconds = 0.5;
constexpr double never = std::numeric_limits<double>::infinity();

}  // namespace

Model::Model(const std::string& file, Host host, BaseSetter apply_base)
    : work_{.host = std::move(host), .apply_base = std::move(apply_base)}, screen_(work_.host.measure_text) {
  open_file(work_, file);
}

std::string Model::title() const {
  return (work_.editor->dirty() ? "*" : "") + file_name(work_.editor->path()) + " - cueline";
}

void Model::handle(const Event& event) {
  // A region's actions name things as they were when it was made, so a click must never reach an old one.
  const bool uses_regions = std::holds_alternative<Pressed>(event) || std::holds_alternative<Wheel>(event);
  if (stale_ && (uses_regions || work_.popup || work_.typing || screen_.keyboard.key)) lay_out();
  std::visit([this](const auto& which) { on(which); }, event);
  until_tip_ = std::holds_alternative<PointerMoved>(event) ? tip_seconds : never;
  changed_ = stale_ = true;
}

bool Model::may_overtake_move(const Event& event) const {
  return screen_.is_holding() && !std::holds_alternative<Released>(event);
}

void Model::on(const PointerMoved& event) {
  screen_.move(event);
  if (const Region* hot = screen_.find(screen_.hot()); hot != nullptr && hot->hover) hot->hover();
}

void Model::on(const PointerLeft& /*event*/) { screen_.leave(); }
void Model::on(const Released& event) { screen_.release(event); }
void Model::on(const Wheel& event) { screen_.turn(event); }
void Model::on(const Resized& event) { size_ = event.size; }

void Model::on(const Pressed& event) {
  if (work_.typing) {
    const Region* field = screen_.find(work_.typing->region);
    if (field == nullptr || !field->rect.contains(event.at)) {
      work_.finish_typing();
      // Refused words may have taken long to write, so only Escape drops them.
      if (work_.typing && work_.typing->input.is_wrapped()) return;
      work_.typing.reset();
      lay_out();
    }
  }
  if (event.button == Button::right && work_.popup && !screen_.is_holding()) {
    work_.popup = nullptr;
    lay_out();
  }
  screen_.press(event);
}

void Model::on(const KeyPressed& event) {
  const bool escape = event.chord == "Escape";
  if (work_.dialog) {
    const bool confirm = event.chord == "Enter" && work_.dialog->has_default;
    if (escape || confirm) work_.answer(escape ? 0 : work_.dialog->choices.size() - 1);
  } else if (screen_.is_holding()) {
    if (escape) screen_.cancel_drag();
  } else if (work_.typing) {
    type_key(event.chord);
  } else if (escape && (work_.popup || work_.shows_keys)) {
    interrupt();
  } else if (!screen_.keyboard.key || !screen_.keyboard.key(event.chord)) {
    work_.popup = nullptr;
    run_command(work_, event.chord);
  }
}

void Model::on(const Typed& event) {
  if (work_.typing) {
    work_.typing->input.insert(event.text);
    return;
  }
  if (work_.dialog || screen_.is_holding()) return;
  if (screen_.keyboard.text) {
    screen_.keyboard.text(event.text);
  } else if (event.text.size() == 1 && std::ispunct(static_cast<unsigned char>(event.text[0])) != 0) {
    run_command(work_, event.text);
  } else if (event.text.size() == 1 && event.text >= "1" && event.text <= "9") {
    work_.popup = nullptr;
    choose_option(work_, static_cast<std::size_t>(event.text[0] - '1'));
  }
}

void Model::on(const Composed& event) {
  TextInput* input = work_.typing ? &work_.typing->input : screen_.keyboard.field.get();
  if (input != nullptr) input->compose(event.text, event.caret);
}

void Model::on(const Dropped& event) {
  interrupt();
  lay_out();
  if (!event.at || !screen_.drop(event.file, *event.at)) drop_file(work_, event.file, spot_of(work_));
}

void Model::on(const CloseAsked& /*event*/) {
  // Words that are refused only now get a chance to be mended.
  if (work_.typing && work_.typing->draft && !work_.typing->refused) {
    work_.finish_typing();
    if (work_.typing || work_.dialog) return;
  }
  interrupt();
  close_window(work_);
}

void Model::on(const EndAsked& /*event*/) {
  // A draft is kept as it stands, since finishing it may be refused or need consent.
  if (!work_.typing || !work_.typing->draft) interrupt();
  work_.closed = secure_edits(work_);
  if (work_.closed) return;
  interrupt();
  close_window(work_);
}

void Model::interrupt() {
  screen_.cancel_drag();
  if (work_.typing) work_.finish_typing();
  if (work_.dialog) work_.answer(0);
  work_.typing.reset();
  work_.popup = nullptr;
  work_.shows_keys = false;
}

void Model::type_key(const std::string& chord) {
  // A copy, since it may close the field that holds it.
  const auto own_key = work_.typing->key;
  if (work_.typing->input.is_composing() || (own_key && own_key(chord))) return;
  if (chord == "Escape") {
    work_.typing.reset();
    work_.refused_variable.reset();
  } else if (chord == "Tab" || chord == "Shift+Tab") {
    type_in_next_field(chord != "Tab");
  } else if (chord == "Enter" || chord == "Ctrl+S" || chord == "Ctrl+K") {
    work_.finish_typing();
    if (chord != "Enter" && !work_.typing && !work_.dialog) run_command(work_, chord);
  } else {
    edit_text(work_.typing->input, chord, work_.host);
  }
}

void Model::type_in_next_field(bool backward) {
  const Region* own = screen_.find(work_.typing->region);
  const std::string next = own != nullptr && own->focus ? screen_.next_to_focus(own->name, backward) : "";
  work_.finish_typing();
  if (work_.typing || work_.dialog) return;
  lay_out();
  const Region* field = screen_.find(next);
  if (field == nullptr || !field->focus) return;
  field->focus();
  work_.typing->is_to_be_revealed = true;
}

bool Model::tip_is_pending() const {
  const Region* hot = until_tip_ > 0 && until_tip_ != never ? screen_.find(screen_.hot()) : nullptr;
  return hot != nullptr && !hot->tip.empty();
}

void Model::advance(double seconds) {
  bool changed = work_.transport.is_animating() || (tip_is_pending() && seconds >= until_tip_);
  until_tip_ -= seconds;

  const bool followed = work_.transport.time() >= work_.view.first() && work_.transport.time() <= work_.view.last();
  work_.transport.advance(seconds);
  if (followed && !screen_.is_holding()) work_.view.reveal(work_.transport.time());

  if (work_.notice) work_.notice->seconds_left -= seconds;
  if (work_.notice && work_.notice->seconds_left <= 0) {
    work_.notice.reset();
    changed = true;
  }

  until_poll_ -= seconds;
  if (until_poll_ <= 0) {
    if (work_.dialog && work_.dialog->is_moot && work_.dialog->is_moot()) {
      work_.dialog.reset();
      changed = true;
    }
    // A reload closes the field that is open, so it waits for what has been typed there.
    const bool is_busy = screen_.is_holding() || work_.dialog || (work_.typing && work_.typing->input.is_changed());
    if (!is_busy) changed = follow_files(work_) || changed;
    if (!work_.closed) changed = keep_edits(work_) || changed;
    until_poll_ = work_.watch.is_settling() ? settle_seconds : poll_seconds;
  }
  if (changed) changed_ = stale_ = true;
}

double Model::idle_seconds() const {
  if (work_.transport.is_animating()) return 0;
  return std::min(until_poll_, tip_is_pending() ? until_tip_ : never);
}

bool Model::update() {
  if (stale_) lay_out();
  return std::exchange(changed_, false);
}

void Model::lay_out() {
  follow_playhead_in_recording(work_);
  const auto draw = [this] {
    screen_.begin({0, 0, size_.x, size_.y});
    draw_window(screen_, work_);
  };
  draw();
  if (screen_.finish()) draw();
  if (until_tip_ <= 0 && !screen_.is_holding()) draw_tooltip(screen_);
  stale_ = false;
}

}  // namespace cueline::window
