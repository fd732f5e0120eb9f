// Loading YAML: against the parser alone, and against a tenth of the input.
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <sstream>

#include "bench/comparison.hpp"
#include "cueline/yaml.hpp"

namespace bench {
namespace {

struct IgnoredEvents final : YAML::EventHandler {
  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
  void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
  void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t, const std::string&) override {}
  void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {}
  void OnMapEnd() override {}
};

/// The baseline's crowd, as an author would write it.
std::string crowd_text(std::size_t actors) {
  std::ostringstream text;
  text << "actors:\n";
  for (std::size_t i = 0; i < actors; ++i) text << "  " << actor_name(i) << ": {}\n";
  text << "tracks:\n";
  std::size_t actor = 0;
  for (const baseline::Track& track : baseline::make_crowd(actors)) {
    text << "  - type: position\n    actor: " << actor_name(actor++) << "\n    clips:\n";
    for (const baseline::Clip& clip : track) {
      text << "      - {duration: " << clip.duration << ", to: [" << clip.to.x << ", " << clip.to.y
           << "], ease: " << baseline::ease_names.at(clip.ease) << "}\n";
    }
  }
  return text.str();
}

/// Comes to 8 MB.
constexpr std::size_t actors_in_large_file = 7'700;

template <class Line>
std::string lines(std::size_t count, Line line) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += "  " + line(std::to_string(i), std::to_string(i + 1)) + "\n";
  return text;
}

const char* const one_track = "tracks:\n- type: position\n  actor: a0\n  clips:\n";
const char* const one_clip = "  - {duration: 1, by: [1, 0]}\n";

std::string many_clips(std::size_t count) {
  return std::string("actors: {a0: {}}\n") + one_track +
         lines(count, [](auto, auto) { return std::string("- {duration: 1, by: [1, 0]}"); });
}

std::string many_tracks(std::size_t count) {
  return "actors: {a: {count: " + std::to_string(count) + "}}\ntracks:\n" + lines(count, [](auto, auto next) {
           return "- {type: position, actor: a_" + next + ", clips: [{duration: 1, to: [1, 0]}]}";
         });
}

std::string many_actors(std::size_t count) {
  return "actors:\n" + lines(count, [](auto own, auto) { return "a" + own + ": {position: [1, 2]}"; }) + one_track +
         one_clip;
}

/// Each marker hangs on the next, so the chain is as long as it can be.
std::string many_anchors(std::size_t count) {
  return "actors: {a0: {}}\nmarkers:\n" +
         lines(count, [](auto own, auto next) { return "m" + own + ": m" + next + " + 1ms"; }) + "  m" +
         std::to_string(count) + ": 0\n" + one_track + one_clip;
}

std::function<void()> loading(std::string text) {
  return [text = std::move(text)] { std::ignore = cueline::load_string(text).value(); };
}

double peak_of_loading(const std::string& text) {
  std::ignore = cueline::builtin_kinds();
  const std::size_t before = live_bytes();
  reset_peak();
  std::ignore = cueline::load_string(text).value();
  return static_cast<double>(peak_bytes() - before + text.size());
}

Contest load_against_parse() {
  const std::string text = crowd_text(actors_in_large_file);
  return {loading(text),
          [text] {
            std::istringstream stream(text);
            IgnoredEvents events;
            YAML::Parser(stream).HandleNextDocument(events);
          },
          static_cast<double>(text.size())};
}

}  // namespace

void add_load_rows(Suite& suite) {
  suite.comparisons.push_back(
      {"loading 8 MB of YAML, for each byte", "yaml-cpp's event parse", Goal::cheaper, 2, load_against_parse});
  suite.measurements.push_back({"peak while loading 8 MB of YAML", "times the file", 25, [] {
                                  const std::string text = crowd_text(actors_in_large_file);
                                  return peak_of_loading(text) / static_cast<double>(text.size());
                                }});
  constexpr std::size_t few = 10'000;
  for (const auto& [what, make] : {std::pair{"clips", &many_clips},
                                   {"tracks", &many_tracks},
                                   {"actors", &many_actors},
                                   {"anchors", &many_anchors}}) {
    const std::string name = std::string("loading 100,000 ") + what;
    const auto text_of = make;
    suite.comparisons.push_back({name, "10,000", Goal::cheaper, 12, [text_of] {
                                   return Contest{loading(text_of(10 * few)), loading(text_of(few)), few};
                                 }});
    suite.measurements.push_back({"peak while " + name, "times that of 10,000", 12, [text_of] {
                                    return peak_of_loading(text_of(10 * few)) / peak_of_loading(text_of(few));
                                  }});
  }
}

}  // namespace bench
