// A cue has no identity that every edit keeps: a line that is added above moves its place in the file, a longer clip
// moves its time, and many waits share one name. So cues are paired in rounds, from the strongest likeness to the
// weakest, and each round sees only those that are left.
#include "play/reload/cue_match.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <string_view>
#include <utility>

namespace cueline::detail {
namespace {

/// FNV-1a, which has 64 bits on every platform as `std::hash` does not.
class Fingerprint {
 public:
  Fingerprint& add(std::uint64_t number) {
    for (unsigned shift = 0; shift < 64; shift += 8) add_byte(static_cast<std::uint8_t>(number >> shift));
    return *this;
  }
  Fingerprint& add(Time time) { return add(static_cast<std::uint64_t>(time.count())); }
  Fingerprint& add(std::string_view text) {
    for (const char byte : text) add_byte(static_cast<std::uint8_t>(byte));
    return add(text.size());
  }
  Fingerprint& add_data(const Node& node) {
    add(node.boolean() ? 1U : 0U).add(std::bit_cast<std::uint64_t>(node.number())).add(node.time()).add(node.text());
    for (const Node& item : node.items()) add_data(item);
    for (const Node::Entry& entry : node.entries()) add(entry.key).add_data(entry.value);
    return *this;
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  void add_byte(std::uint8_t byte) { value_ = (value_ ^ byte) * 0x100000001B3U; }

  std::uint64_t value_ = 0xCBF29CE484222325U;
};

/// What two cues must share to be paired in a round, besides their file, their actor and whether they wait.
struct Likeness {
  bool name = true;
  bool content = false;  ///< Its data, and its clip's name and label, which for a line is its words.
  bool place = false;
  bool time = false;
  bool neighbour = false;   ///< The nearest cue written before it that has been paired.
  bool same_count = false;  ///< Both Programs must have equally many such cues.
};

constexpr std::array likenesses{
    Likeness{.content = true, .place = true, .time = true},
    Likeness{.content = true, .same_count = true},
    Likeness{.content = true, .time = true},
    Likeness{.content = true, .neighbour = true},
    Likeness{.content = true},
    Likeness{.place = true, .time = true},
    Likeness{.neighbour = true},
    Likeness{.same_count = true},
    Likeness{.name = false, .place = true},
};

struct CueCandidate {
  std::uint64_t likeness = 0;
  std::uint32_t cue = 0;
  Time time{};
};

/// The cues of one of the two Programs, and which of them have been paired.
class CueSide {
 public:
  explicit CueSide(const Program& program)
      : program_(&program), pairs_(program.cues.size(), none), data_(program.data.size()) {}

  /// A pair goes by the number of its cue in the new Program.
  void pair(std::uint32_t cue, std::uint32_t number) { pairs_[cue] = number; }
  [[nodiscard]] std::vector<std::uint32_t> pairs() && { return std::move(pairs_); }

  /// The cues that are not paired yet, with like ones together and in the order written.
  [[nodiscard]] std::vector<CueCandidate> candidates(const Likeness& likeness) {
    std::vector<CueCandidate> found;
    std::uint32_t neighbour = none;
    for (std::uint32_t index = 0; index < pairs_.size(); ++index) {
      if (pairs_[index] != none) {
        neighbour = pairs_[index];
        continue;
      }
      const Cue& cue = program_->cues[index];
      const Time time = program_->playhead_time(program_->tracks[cue.track].clock, cue.time);
      Fingerprint print = fingerprint(cue, likeness);
      if (likeness.time) print.add(time);
      if (likeness.neighbour) print.add(neighbour);
      found.push_back({print.value(), index, time});
    }
    std::ranges::sort(found, {}, [](const CueCandidate& one) { return std::pair(one.likeness, one.cue); });
    return found;
  }

 private:
  [[nodiscard]] Fingerprint fingerprint(const Cue& cue, const Likeness& likeness) {
    const Program& program = *program_;
    const Track& track = program.tracks[cue.track];
    const Clip& clip = program.clip_of(cue.track, cue.clip);
    Fingerprint print;
    print.add(cue.waits ? 1U : 0U).add(program.actor_name(track));
    // The outermost file may have been saved under another name.
    if (track.file != 0) print.add(program.cutscene_files[track.file]);
    if (likeness.name) print.add(program.texts[cue.name]);
    if (likeness.place) print.add(clip.line).add(cue.column);
    if (likeness.content) {
      if (data_[cue.data] == 0) data_[cue.data] = Fingerprint().add_data(program.data[cue.data]).value();
      const ClipStyle& style = program.styles[clip.style];
      print.add(data_[cue.data]).add(program.texts[style.name]).add(program.texts[style.label]);
    }
    return print;
  }

  const Program* program_;
  std::vector<std::uint32_t> pairs_;
  std::vector<std::uint64_t> data_;  ///< The fingerprint of each piece of data, which copies share; 0 until needed.
};

/// Pairs each of `few` with one of `many`, keeping their order, and passing over one if the next is nearer in time.
template <class Pair>
void pair_in_order(std::span<const CueCandidate> few, std::span<const CueCandidate> many, Pair pair) {
  std::size_t spare = many.size() - few.size();
  std::size_t next = 0;
  for (const CueCandidate& one : few) {
    const auto distance = [&](std::size_t index) { return std::chrono::abs(many[index].time - one.time); };
    for (; spare > 0 && distance(next + 1) < distance(next); --spare) ++next;
    pair(one.cue, many[next++].cue);
  }
}

}  // namespace

std::vector<std::uint32_t> match_cues(const Program& from, const Program& to) {
  CueSide old_side(from);
  CueSide new_side(to);
  const auto pair = [&](std::uint32_t old_cue, std::uint32_t new_cue) {
    old_side.pair(old_cue, new_cue);
    new_side.pair(new_cue, new_cue);
  };
  for (const Likeness& likeness : likenesses) {
    const std::vector<CueCandidate> olds = old_side.candidates(likeness);
    const std::vector<CueCandidate> news = new_side.candidates(likeness);
    if (olds.empty() || news.empty()) break;
    for (std::size_t first = 0; first < olds.size();) {
      const auto like_it = [wanted = olds[first].likeness](const std::vector<CueCandidate>& all) {
        return std::span<const CueCandidate>(std::ranges::equal_range(all, wanted, {}, &CueCandidate::likeness));
      };
      const std::span<const CueCandidate> old_group = like_it(olds);
      const std::span<const CueCandidate> new_group = like_it(news);
      first += old_group.size();
      if (likeness.same_count && old_group.size() != new_group.size()) continue;
      if (old_group.size() <= new_group.size()) {
        pair_in_order(old_group, new_group, pair);
      } else {
        pair_in_order(new_group, old_group, [&](std::uint32_t one, std::uint32_t other) { pair(other, one); });
      }
    }
  }
  return std::move(old_side).pairs();
}

}  // namespace cueline::detail
