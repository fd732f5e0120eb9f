// Drags clips in the real window, and prints how long a step takes by the clock. An argument keeps only the rows whose
// names hold it, and a second is the points that the pointer moves in a step.
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "support_program/temp_folder.hpp"
#include "window/model.hpp"
#include "window/sdl/desktop_host.hpp"

namespace cueline::window {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr int clip_count = 10'000;
constexpr int step_count = 60;
constexpr int short_drag_count = 3;
constexpr std::size_t all_clips = 0;
constexpr int name_width = 30;
constexpr int figure_width = 8;

/// What is dragged: so many clips, or else something that belongs to one.
struct Gesture {
  enum class Part : std::uint8_t { clips, edge, point, pose };

  const char* name;
  Part part = Part::clips;
  std::size_t count = 1;
};

constexpr std::array gestures{Gesture{"one clip"},
                              Gesture{"8 clips", Gesture::Part::clips, 8},
                              Gesture{"all clips", Gesture::Part::clips, all_clips},
                              Gesture{"an edge", Gesture::Part::edge},
                              Gesture{"a point", Gesture::Part::point},
                              Gesture{"a pose", Gesture::Part::pose}};

std::string actors_text(int count) {
  std::string text = "actors:\n";
  for (int actor = 0; actor < count; ++actor)
    text += "  a" + std::to_string(actor) + ": {position: [" + std::to_string(actor % 40 * 30) + ", 0]}\n";
  return text;
}

std::string move_text(int number) {
  return "duration: 1, to: [" + std::to_string(number % 100 * 10) + ", " + std::to_string(number % 70 * 10) +
         "], ease: smoothstep}\n";
}

/// Unless they have starts, the clips follow each other from 0, and a drag must add keys.
std::string tracks_text(int tracks, bool with_starts = true) {
  std::string text = actors_text(tracks) + "tracks:\n";
  for (int track = 0; track < tracks; ++track) {
    text += "  - type: position\n    actor: a" + std::to_string(track) + "\n    clips:\n";
    for (int clip = 0; clip < clip_count / tracks; ++clip) {
      text += with_starts ? "      - {start: " + std::to_string(2 * clip + 1) + ", " : "      - {";
      text += move_text(track + clip);
    }
  }
  return text;
}

std::string steps_text() {
  std::string text = actors_text(10) + "sequence:\n";
  for (int step = 0; step < clip_count; ++step)
    text += "  - {type: position, actor: a" + std::to_string(step % 10) + ", " + move_text(step);
  return text;
}

/// Walks and lines, whose lengths are all worked out, and a choice with a condition at the end.
std::string screenplay_text() {
  std::string text = "variables: {gold: 0}\n" + actors_text(10) + "sequence:\n";
  for (int step = 0; step < clip_count; step += 2) {
    const std::string actor = "actor: a" + std::to_string(step / 2 % 10);
    text += "  - {type: position, " + actor + ", to: [" + std::to_string(step / 20 % 2 * 200 + 400) + ", " +
            std::to_string(step % 70 * 10) + "], speed: 150}\n";
    text += "  - {" + actor + ", say: \"These are the words of line " + std::to_string(step) + ".\"}\n";
  }
  return text + R"(  - say: Will you pay?
    choose: answer
    actor: a0
    options:
      - {name: pay, text: Here it is., when: {gold: 0}}
      - {name: leave, text: No.}
)";
}

/// The first step walks to an actor who is moving, so its length changes when it is dragged.
std::string chase_text() {
  std::string text = steps_text();
  text.insert(text.find("  - "), "  - {type: position, actor: a1, to: {actor: hare}, speed: 200}\n");
  text.insert(text.find("sequence:"), "  hare: {position: [400, 0]}\n");
  return text + "tracks: [{type: position, actor: hare, clips: [{by: [600, 300], duration: 30, ease: smoothstep}]}]\n";
}

/// The chains of `tracks_text`, as a tool would write them.
std::string json_text(int tracks) {
  std::string actors;
  std::string list;
  for (int track = 0; track < tracks; ++track) {
    const std::string actor = "\"a" + std::to_string(track) + '"';
    actors += (track == 0 ? "" : ",\n    ") + actor + ": {}";
    list += std::string(track == 0 ? "" : ",\n    ") + R"({"type": "position", "actor": )" + actor + R"(, "clips": [)";
    for (int clip = 0; clip < clip_count / tracks; ++clip) {
      list += std::string(clip == 0 ? "" : ",") + "\n      " + R"({"duration": 1, "to": [)" +
              std::to_string((track + clip) % 100 * 10) + R"(, 50], "ease": "smoothstep"})";
    }
    list += "]}";
  }
  return "{\n  \"actors\": {\n    " + actors + "},\n  \"tracks\": [\n    " + list + "]\n}\n";
}

class TimedWindow {
 public:
  TimedWindow(Display& display, const std::string& file, BaseSetter apply_base, float stride)
      : display_(display), model_(file, host_for(display, assets_, audio_), std::move(apply_base)), stride_(stride) {
    std::cerr << model_.workspace().editor->errors();
    send(Resized{display.measure()});
    send(KeyPressed{"K"});
    if (const Region* nested = model_.screen().find("fold steps.yaml")) click(nested->rect);
    // The picture too changes with each step when the playhead is among the clips that move.
    for (int jump = 0; jump < 12; ++jump) send(KeyPressed{"Shift+Right"});
    const TimeView& view = model_.workspace().view;
    while (view.last() - view.first() > std::chrono::seconds(70)) send(Wheel{{{view.x_of({}) + 1, 700}}, {0, 1}});
  }

  /// Selects the first clips in view, and finds the place to drag.
  void grip(const Gesture& gesture) {
    const std::vector<Rect> clips = clips_in_view(std::max<std::size_t>(gesture.count, 1));
    for (const Rect clip : clips) click(clip);
    if (gesture.count == all_clips) send(KeyPressed{"Ctrl+A"});
    grip_ = clips.at(0).center();
    if (gesture.part == Gesture::Part::edge) grip_.x = clips.at(0).right() - 1;
    if (gesture.part == Gesture::Part::point || gesture.part == Gesture::Part::pose) {
      while (model_.screen().find("end point") == nullptr || model_.screen().find("end point")->rect.empty())
        send(KeyPressed{"Tab"});
      if (gesture.part == Gesture::Part::pose) send(KeyPressed{"Shift+R"});
      grip_ = model_.screen().find(gesture.part == Gesture::Part::pose ? "move handle" : "end point")->rect.center();
    }
    do {
      display_.show(model_.screen(), assets_);
    } while (assets_.sharpening());
  }

  /// Short drags give the slowest press, first step and release, each up to its picture. Then in one long drag each
  /// step is worked out, laid out and painted in turn. Last, each is worked out while the one before is painted, as in
  /// the window when the pointer keeps moving.
  void drag(const std::string& name) {
    double press = 0, first = 0, release = 0;  // NOLINT(readability-isolate-declaration)
    for (int drag = 0; drag < short_drag_count; ++drag) {
      press = std::max(press, milliseconds_to_show(Pressed{{grip_}}));
      first = std::max(first, milliseconds_to_show(next_move()));
      release = std::max(release, milliseconds_to_show(Released{{grip_}}));
      // The window asks before it changes what is shared.
      send(KeyPressed{model_.workspace().dialog ? "Escape" : "Ctrl+Z"});
    }
    send(Pressed{{grip_}});
    std::vector<double> edits, layouts, paints, wholes, frames;  // NOLINT(readability-isolate-declaration)
    for (int step = 0; step < step_count; ++step) {
      const auto revision = model_.workspace().editor->revision();
      edits.push_back(milliseconds_of([&] { model_.handle(next_move()); }));
      layouts.push_back(milliseconds_of([&] { model_.update(); }));
      paints.push_back(milliseconds_of([&] { display_.show(model_.screen(), assets_); }));
      wholes.push_back(edits.back() + layouts.back() + paints.back());
      if (model_.workspace().editor->revision() != revision) continue;
      std::cout << name << ": the step changed nothing. " << model_.workspace().notice.value_or(Notice()).text << '\n';
      return;
    }
    frames.reserve(step_count);
    looks_.clear();
    for (int step = 0; step < step_count; ++step) {
      frames.push_back(milliseconds_of([&] {
        display_.show(model_.screen(), assets_, move_errand());
        model_.update();
      }));
    }
    std::cout << std::left << std::setw(name_width) << name << std::right << std::fixed << std::setprecision(1);
    for (const double figure :
         {rank(edits, 0.5), rank(layouts, 0.5), rank(paints, 0.5), rank(wholes, 0.5), std::ranges::max(wholes), press,
          first, release, rank(frames, 0.5), rank(frames, 0.9)}) {
      std::cout << std::setw(figure_width) << figure;
    }
    std::vector<double> ghosts;
    for (std::size_t i = 1; i < looks_.size(); ++i) ghosts.push_back(Milliseconds(looks_[i] - looks_[i - 1]).count());
    // In a quick file it shows only now and then, when the machine is busy.
    if (ghosts.size() >= step_count)
      std::cout << std::setw(figure_width) << rank(ghosts, 0.5) << std::setw(figure_width) << std::ranges::max(ghosts);
    std::cout << '\n' << std::flush;
  }

 private:
  /// With Alt held nothing snaps, so each step is another edit.
  PointerMoved next_move() {
    return {{{grip_.x + 3 + stride_ * static_cast<float>(steps_taken_++), grip_.y}, {.alt = true}}};
  }

  /// The display asks for the pointer just before it paints the ghost.
  Errand move_errand() {
    return {[this, move = next_move()] { model_.handle(move); },
            [this] {
              looks_.push_back(std::chrono::steady_clock::now());
              return grip_ + ScreenPoint{static_cast<float>(looks_.size() % 50), 0};
            }};
  }

  double milliseconds_to_show(const Event& event) {
    return milliseconds_of([&] {
      send(event);
      display_.show(model_.screen(), assets_);
    });
  }

  template <class Work>
  static double milliseconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return Milliseconds(std::chrono::steady_clock::now() - start).count();
  }

  static double rank(std::vector<double> times, double share) {
    std::ranges::sort(times);
    return times[static_cast<std::size_t>(share * static_cast<double>(times.size()))];
  }

  void send(const Event& event) {
    model_.handle(event);
    model_.update();
  }

  void click(Rect rect) {
    send(Pressed{{rect.center(), {.shift = true}}});
    send(Released{{rect.center()}});
  }

  /// At most two of a track, and none that nests a file.
  std::vector<Rect> clips_in_view(std::size_t count) {
    std::vector<Rect> found;
    for (std::size_t i = 0; i < 2 * model_.workspace().outline().tracks.size() && found.size() < count; ++i) {
      const std::string name = "clip " + std::to_string(i / 2) + ' ' + std::to_string(i % 2);
      const Region* region = model_.screen().find(name);
      if (region == nullptr || region->rect.w < 10 || model_.workspace().outline().tracks[i / 2].kind == "timeline")
        continue;
      const Rect rect = region->rect;
      send(PointerMoved{{rect.center()}});
      if (model_.screen().is_hot(name)) found.push_back(rect);
    }
    return found;
  }

  Display& display_;
  stage::Assets assets_;
  stage::AudioPlayer audio_;
  Model model_;
  float stride_;
  ScreenPoint grip_;
  int steps_taken_ = 0;
  std::vector<std::chrono::steady_clock::time_point> looks_;
};

Result<void> try_inputs(Player& player) {
  player.set_base("a0.position", Vec2{50, 50}).value();
  player.set_variable("gold", 5).value();
  return player.set_answers(std::vector<std::string>{"leave"});
}

void drag_in_each_file(Display& display, const std::string& filter, float stride) {
  testing::TempFolder folder;
  const std::vector<std::pair<std::string, std::string>> files{
      {"showcase", CUELINE_SOURCE_DIR "/data/showcase/showcase.yaml"},
      {"100 tracks", folder.write("100.yaml", tracks_text(100))},
      {"1,000 tracks", folder.write("1000.yaml", tracks_text(1000))},
      {"10,000 tracks", folder.write("10000.yaml", tracks_text(10'000))},
      {"1,000 chains", folder.write("chains.yaml", tracks_text(1000, false))},
      {"10,000 steps", folder.write("steps.yaml", steps_text())},
      {"screenplay", folder.write("screenplay.yaml", screenplay_text())},
      {"with inputs", folder.write("screenplay.yaml", screenplay_text())},
      {"a chase", folder.write("chase.yaml", chase_text())},
      {"nested steps", folder.write("outer.yaml", "sequence: [{type: timeline, file: steps.yaml}]\n")},
      {"JSON chains", folder.write("chains.json", json_text(1000))}};
  std::cout << std::left << std::setw(name_width) << "milliseconds" << std::right;
  for (const char* heading :
       {"edit", "layout", "paint", "whole", "slowest", "press", "first", "release", "frame", "90th", "ghost", "worst"})
    std::cout << std::setw(figure_width) << heading;
  std::cout << '\n';
  for (const auto& [title, file] : files) {
    for (const Gesture& gesture : gestures) {
      const std::string name = title + ", " + gesture.name;
      // An actor is posed in its own file.
      if (name.find(filter) == std::string::npos || name == "nested steps, a pose") continue;
      TimedWindow window(display, file, title == "with inputs" ? try_inputs : BaseSetter(), stride);
      window.grip(gesture);
      window.drag(name);
    }
  }
}

}  // namespace
}  // namespace cueline::window

int main(int count, char** arguments) {
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "0");
  SDL_InitSubSystem(SDL_INIT_VIDEO);
  const auto display = cueline::window::Display::open();
  if (!display) {
    std::cerr << display.error();
    return 1;
  }
  cueline::window::drag_in_each_file(**display, count > 1 ? arguments[1] : "",
                                     count > 2 ? std::stof(arguments[2]) : 0.1F);
}
