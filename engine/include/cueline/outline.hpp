#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cueline/ease.hpp"
#include "cueline/node.hpp"
#include "cueline/timeline.hpp"
#include "cueline/values.hpp"

namespace cueline {

/// What a Timeline holds, as plain data for tools that list or draw it. It is a copy that costs time and memory in
/// proportion to the timeline, so make it once. All times are the outermost timeline's; what is nested is given as in
/// its first pass.
struct Outline {
  struct Actor {
    std::string name;
    std::optional<std::size_t> parent;
    Node data;  ///< Those of its fields that a kind marks as kept, such as `look`.
    std::string file;
    std::uint32_t line = 0;
  };

  /// A property that the file declares, drives or reads. Every actor also has the others, at their defaults.
  struct Property {
    std::string path;
    std::size_t actor = 0;
    ValueType type = ValueType::number;
    bool driven = false;  ///< By an unmuted track, or worked out from other properties.
  };

  struct Clip {
    std::string name;
    /// What it does, in a word or so: `to`, `wave`, a line of text, a signal's name, a file. If the labels of all clips
    /// would take over 256 MiB, each is cut to 64 bytes at most.
    std::string label;
    Time start, end;  ///< `end` may be `forever`.
    Time pass;        ///< The length of one pass.
    Time loop_delay;
    std::int64_t loops = 1;
    LoopMode loop_mode = LoopMode::restart;
    Ease ease;
    bool reverse = false;
    double weight = 1;
    Time blend_in, blend_out;  ///< Crossfades included.
    Ease blend_ease;
    bool holds = true;
    std::uint32_t line = 0;
    /// For a step: the way down to it, by its place in `sequence` and then in each `sequence`, `together` or `options`.
    std::vector<std::size_t> step{};
    /// By `when`, or in an option that is not taken. `start` and `end` are where it would have been, and `pass` its
    /// length if that is known.
    bool left_out = false;
    std::string length_from{};  ///< How a length that is not written was worked out: `200 units at 100 a second`.
  };

  /// One copy of a track. The tracks of a nested timeline follow the track that brings them in.
  struct Track {
    std::string kind, name, group;
    std::optional<std::size_t> actor;
    std::vector<std::string> paths;     ///< The properties that it drives, the main one first.
    std::optional<std::size_t> parent;  ///< The track that nests it.
    bool muted = false;                 ///< By the file; a player cannot undo that.
    std::vector<Clip> clips;            ///< In the order written.
    std::string file;
    std::uint32_t line = 0;
    std::size_t index = 0;             ///< Its place in that file's `tracks`.
    std::size_t copy = 0, copies = 1;  ///< When the track names several actors.
    bool in_sequence = false;          ///< Its clips are steps, in order of time, and `index` means nothing.
  };

  struct Marker {
    std::string name;
    Time time;
    std::uint32_t line = 0;
  };

  /// A signal or a wait.
  struct Cue {
    std::string name;
    Time time;
    Time length;  ///< Of the stretch that a wait repeats.
    bool waits = false;
    bool cosmetic = false;
    std::size_t track = 0, clip = 0;
  };

  struct Audio {
    std::string file;
    Time clip_in;
    bool repeats = false;  ///< As in Sound.
    std::size_t track = 0, clip = 0;
  };

  /// An image, font, sound or nested timeline that the cutscene names.
  struct File {
    std::string path;
    Diagnostic mention;  ///< The place that first names it, with no message.
  };

  /// One that a game may set.
  struct Variable {
    std::string name;
    Node value;     ///< The latest in this layout: a number, a boolean, text, or a list of numbers.
    Node declared;  ///< The default.
  };

  /// One round of a choice.
  struct Choice {
    struct Option {
      std::string name, text;
      bool offered = false;
    };

    std::string name;
    Time time;  ///< Of its wait.
    std::vector<Option> options;
    std::size_t taken = 0;  ///< The option that is laid out.
    std::size_t track = 0, clip = 0;
  };

  /// Words to translate, as they are written.
  struct Phrase {
    std::string words, context;
    std::string actor;  ///< Who says or shows them, if any.
    std::string file;
    std::uint32_t line = 0;
  };

  std::vector<Actor> actors;
  std::vector<Property> properties;  ///< By actor.
  std::vector<Track> tracks;         ///< In the order in which they apply.
  std::vector<Marker> markers;       ///< By time.
  std::vector<Cue> cues;             ///< By time.
  std::vector<Audio> audio;
  std::vector<File> files;
  Node data;         ///< Those of the document's fields that a kind marks as kept, such as `stage`.
  Time last_edge{};  ///< The latest finite clip edge or marker: how much of an endless timeline there is to show.
  std::int64_t loops = 1;
  LoopMode loop_mode = LoopMode::restart;
  std::vector<Variable> variables{};
  std::vector<Choice> choices{};         ///< In the order in which `Player::set_answers` takes their answers.
  std::vector<std::string> languages{};  ///< Those under `translations`.
  std::vector<Phrase> phrases{};         ///< Only if the cutscene has translations or was loaded with a Translator.
  bool has_dialogue = false;             ///< Whether any track has lines, even ones that are left out.
};

[[nodiscard]] Outline outline_of(const Timeline& timeline);

/// The lists of an Outline that grow with every copy of an actor or a track.
struct OutlineParts {
  bool actors = false;
  bool driven_properties = false;
  bool other_properties = false;
  bool tracks = false;  ///< With `cues` and `audio`.
};

/// An Outline in which only the chosen ones of those lists are filled. Indices are still those of the whole Outline.
[[nodiscard]] Outline partial_outline_of(const Timeline& timeline, OutlineParts parts);

}  // namespace cueline
