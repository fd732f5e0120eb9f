#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compile/lower/terms.hpp"
#include "compile/place/composition.hpp"
#include "compile/read/loader.hpp"
#include "compile/request.hpp"
#include "cueline/compile.hpp"
#include "describe/report.hpp"
#include "program/program.hpp"

namespace cueline::detail {

/// One playing of a composition: the outermost, or one that a clip nests.
struct Instance {
  Composition* composition = nullptr;
  std::vector<std::uint32_t> actors;  ///< Who plays each of the composition's.
  std::string prefix;                 ///< For the names of the actors that it adds.
  std::uint32_t clock = 0;
  std::uint32_t track = none;  ///< That nests it.
  bool muted = false;
  std::map<Time, const Node*> waits;
  bool is_repeat = false;  ///< An earlier instance plays the same composition.
  const Instance* host = nullptr;
  std::uint32_t order = 0;  ///< Of the clip that nests it, if that has a ClipDetail.
  StepKey key{};            ///< The same.
  bool left_out = false;
};

/// What a Lowering is about.
struct Subject {
  Instance* instance = nullptr;
  const Node* fields = nullptr;
  std::uint32_t actor = none;
  std::uint32_t copy = 0;
  const PlacedTrack* source = nullptr;  ///< Only for a track.
  std::uint32_t track = none;

  /// Whether the same fields are lowered more than once, so that sharing what is made from them pays.
  [[nodiscard]] bool repeats() const {
    return instance->is_repeat || (source != nullptr ? source->copies > 1 : (*fields)["count"].number() > 1);
  }
};

/// Everything about one pass of the compiler. It fills in the Program; the rest is dropped with the Build.
struct Build {
  /// `files` is null once every file has been read.
  Build(const CheckedCutscene& checked, const LayoutRequest& asked, Loader* files);
  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;

  const CheckedCutscene* cutscene;
  const LayoutRequest* request;
  Loader* loader;
  const Registry* kinds;
  Limits limits;
  Report report;
  Program program;
  Layout layout;
  bool given_up = false;        ///< A limit has been passed, and going on would take the memory that it guards.
  bool has_inputs, has_speeds;  ///< As the cutscene had when the pass began.
  /// A survey, or a pass in which every length from a `speed` is a guess. Nobody will play or see it, so it has its
  /// times and values, but no labels, cues, lines or notes.
  bool is_sketch;

  std::deque<Composition> compositions;
  std::map<const CheckedFile*, Composition*> placed_files;  ///< Only with no inputs.
  std::vector<const CheckedFile*> open_files;
  double things_placed = 0;  ///< Clips, steps and markers, in all compositions.
  std::uint32_t next_order = 0, next_turn = 0;

  std::vector<Outline::Phrase> phrases;
  std::set<std::pair<SourcePlace, std::string>> reviewed_phrases;

  /// A clip whose length comes from its `speed`.
  struct Traveller {
    StepKey key{};
    double speed = 0;
    std::uint32_t track = 0, clip = 0;
  };
  std::vector<Traveller> travellers;
  bool has_met_speed = false;  ///< Even in a clip that is left out.
  /// Some step or clip with a condition runs beside others.
  bool has_conditions_in_parallel = false;
  bool altered_to_measure = false;  ///< `LayoutRequest::measures` has made a difference.

  std::deque<Instance> instances;
  std::vector<std::pair<Subject, std::function<void(TrackLowering&)>>> deferred;

  struct ActorDraft {
    const Node* fields = nullptr;
    std::uint32_t depth = none;  ///< How many ancestors it has.
    std::uint32_t last_channel = none;
    std::uint32_t channel_count = 0;
  };
  struct ChannelDraft {
    Operand base{};
    std::uint32_t actors_previous = none;
    std::uint32_t layers = 0;
    bool declared = false;
  };
  struct TrackDraft {
    const PlacedTrack* source = nullptr;
    bool may_idle = false;
    const Instance* instance = nullptr;
  };
  std::vector<ActorDraft> actors;
  std::vector<ChannelDraft> channels;
  std::vector<TrackDraft> tracks;
  std::unordered_map<std::string, std::uint32_t> added_actors;
  std::unordered_map<std::uint64_t, std::uint32_t> channels_by_key;  ///< Only for actors that have many.

  // What copies share.
  std::unordered_map<const Node*, std::uint32_t> cue_data, kept_fields;               ///< Places in the Program's data.
  std::map<std::pair<const Node*, const void*>, std::shared_ptr<const void>> shared;  ///< See `Lowering::shared`.
  std::set<std::pair<std::uint32_t, std::uint32_t>> compared_tables;
  /// How many instances each composition has so far.
  std::unordered_map<const Composition*, std::size_t> instance_counts;
  /// For a nested composition and its host: the host's actor with the name of each nested one, or `none`.
  std::map<std::pair<const Composition*, const Composition*>, std::vector<std::uint32_t>> namesakes;

  /// The operands of the Program's clips, segments and observers, until they are linked.
  Terms terms;
  std::vector<std::array<Operand, 2>> clip_ends;
  std::vector<Operand> segment_helds;
  std::vector<Operand> listed_operands;  ///< Those of the observers and of the sources' tables.

  static constexpr std::uint32_t usual_blend = 1;  ///< Among the Program's eases.
  std::vector<std::uint32_t> ease_depths{0, 0};    ///< How many curves deep each of them is.
  std::unordered_map<const Node*, std::uint32_t> eases_by_keys;

  [[nodiscard]] std::uint32_t text(std::string_view text);
  /// Nothing if no such text has been added.
  [[nodiscard]] std::optional<std::uint32_t> find_text(std::string_view text) const;
  /// Lets `text` and `find_actors` know the long texts under a node of a composition by their addresses, so that a copy
  /// costs the same however long they are.
  void note_long_texts(const Node& node);
  /// As `Composition::find_actors`.
  [[nodiscard]] std::optional<Range> find_actors(const Composition& composition, const Node& name);
  [[nodiscard]] std::uint32_t style(const ClipStyle& style);
  [[nodiscard]] std::uint32_t data(Node data);
  [[nodiscard]] Range reads(std::span<const ChannelId> channels_read);

  [[nodiscard]] bool is_strict() const { return request->rigor == Rigor::strict; }
  /// The pass has come upon inputs or speeds that it did not reckon with, and must begin again.
  [[nodiscard]] bool is_outdated() const {
    return has_inputs != cutscene->has_inputs || has_speeds != cutscene->has_speeds;
  }
  [[nodiscard]] bool stopped() const {
    return given_up || report.full() || (loader != nullptr && (loader->stopped() || is_outdated()));
  }
  /// Null for a plain clip of a cutscene with no inputs.
  [[nodiscard]] const ClipDetail* detail_of(std::uint32_t track, std::uint32_t clip) const {
    return tracks[track].source->clips[clip].detail;
  }
  void give_up(const SourceReport& source, const Node& at, std::string cause);
  /// Counts bytes against `Limits::names`.
  void count_names(const SourceReport& source, const Node& at, std::uint64_t bytes);
  [[nodiscard]] SourcePlace spot_of_track(std::uint32_t track) const;
  [[nodiscard]] SourcePlace spot_of_clip(std::uint32_t track, std::uint32_t clip) const;
  /// By its place among all the Program's clips.
  [[nodiscard]] SourcePlace spot_of_clip(std::uint32_t clip) const;

 private:
  /// Hashes and compares texts, each given as itself or by its place among the Program's.
  struct ByText {
    using is_transparent = void;
    const std::vector<std::string>* texts;

    [[nodiscard]] std::string_view text(std::uint32_t index) const { return (*texts)[index]; }
    [[nodiscard]] static std::string_view text(std::string_view itself) { return itself; }
    std::size_t operator()(const auto& one) const { return std::hash<std::string_view>()(text(one)); }
    bool operator()(const auto& one, const auto& other) const { return text(one) == text(other); }
  };
  struct LongText {
    std::size_t size = 0;
    std::uint32_t index = none;                 ///< Among the Program's texts, once it is there.
    const Composition* looked_up_in = nullptr;  ///< Where it names `actors`.
    Range actors{};
  };

  /// Null unless `note_long_texts` has met this very text.
  [[nodiscard]] LongText* long_text(std::string_view text);

  std::unordered_map<const char*, LongText> long_texts_;
  std::uint64_t name_bytes_ = 0;
  std::unordered_set<std::uint32_t, ByText, ByText> texts_{0, ByText{&program.texts}, ByText{&program.texts}};
  /// For each text, the first style with it as its name, or as its label if it has no name. Each line and each named
  /// clip has a style of its own, and most other clips share that first one, so few need `later_styles_`.
  std::vector<std::uint32_t> first_styles_;
  std::map<ClipStyle, std::uint32_t> later_styles_;
};

template <class T>
[[nodiscard]] std::uint32_t count_of(const T& items) {
  return static_cast<std::uint32_t>(items.size());
}

/// The numbers below `count` by `key`, and by themselves where keys are equal.
template <class KeyOf>
[[nodiscard]] std::vector<std::uint32_t> order_by(std::size_t count, KeyOf key) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0U);
  if (!std::ranges::is_sorted(order, {}, key)) {
    std::vector<std::invoke_result_t<KeyOf, std::uint32_t>> keys(count);
    std::ranges::transform(order, keys.begin(), key);
    std::ranges::stable_sort(order, {}, [&keys](std::uint32_t number) { return keys[number]; });
  }
  return order;
}

/// Adds an item, and gives its place.
template <class T>
std::uint32_t append(std::vector<T>& items, std::type_identity_t<T> item) {
  items.push_back(std::move(item));
  return count_of(items) - 1;
}

}  // namespace cueline::detail
