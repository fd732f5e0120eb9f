#include "cueline/detail/move_pattern.hpp"

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <utility>
#include <vector>

#include "compile/read/tree_hash.hpp"
#include "cueline/detail/math.hpp"
#include "program/access.hpp"
#include "program/numbers.hpp"
#include "program/timing_hash.hpp"

namespace cueline::detail {
namespace {

/// The fingerprint that a description of one move would have with other values in its clip.
class MoveFingerprint {
 public:
  explicit MoveFingerprint(Node description) : description_(std::move(description)) {
    const Node& clip = description_["tracks"].items().front()["clips"].items().front();
    to_ = clip["to"].items().empty() ? std::span(&clip["to"], 1) : clip["to"].items();
    length_ = &clip["duration"];
    ease_ = &clip["ease"];
    visit_in_hash_order(description_, [&](const Node& node) {
      if (!rest_.empty() || &node == ease_ || &node == length_ || &node == &clip["to"]) {
        rest_.push_back(&node);
      } else {
        start_ = hash_node(start_, node);
      }
    });
  }
  MoveFingerprint(const MoveFingerprint&) = delete;
  MoveFingerprint& operator=(const MoveFingerprint&) = delete;

  [[nodiscard]] std::uint64_t of(const MovePattern::Move& move) const {
    std::uint64_t hash = start_;
    for (const Node* node : rest_) {
      const auto number = std::ranges::find(to_, node, [](const Node& each) { return &each; });
      if (number != to_.end()) {
        hash = hash_node(hash, move.to[static_cast<std::size_t>(number - to_.begin())]);
      } else if (node == length_) {
        hash = hash_node(hash, move.length);
      } else {
        hash = hash_node(hash, node == ease_ ? *move.ease_name : *node);
      }
    }
    return hash;
  }

 private:
  Node description_;
  std::span<const Node> to_;
  const Node* length_ = nullptr;
  const Node* ease_ = nullptr;
  std::uint64_t start_ = 0;  ///< Of the nodes before the first that a move changes.
  std::vector<const Node*> rest_;
};

void set_end_of_move(Program& program, std::span<const double> written) {
  Value to{};
  std::ranges::copy(written, to.begin());
  to = end_as_read(to, program.layers.front().blend.rule == Blend::quaternion);
  const Ref end = program.clip_values.front().to;
  for (std::size_t i = 0; i < end.width(); ++i) {
    if (end.store() == Ref::floats) {
      program.floats[end.offset() + i] = static_cast<float>(to[i]);
    } else {
      program.doubles[end.offset() + i] = to[i];
    }
  }
}

void set_move(Program& program, const MovePattern::Move& move) {
  set_end_of_move(program, move.to);
  program.duration = program.last_edge = program.clips.front().end = program.segment_starts.back() = move.length;
  program.timing_hash = hash_timing(program);
  program.eases.back() = *move.ease;
  program.polynomials.back() = polynomial_of(*move.ease);
  program.name = program.cutscene_files.front() = move.file;
  program.actors.front().line = program.tracks.front().line = program.clips.front().line = move.line;
}

}  // namespace

class MovePattern::Stock {
 public:
  Stock(Timeline timeline, Node description) : timeline_(std::move(timeline)), fingerprint_(std::move(description)) {}

  [[nodiscard]] std::unique_ptr<Program> take(const Move& move) {
    std::unique_ptr<Program> program = take_spare();
    if (!program) program = std::make_unique<Program>(Access::program(timeline_));
    set_move(*program, move);
    program->fingerprint = fingerprint_.of(move);
    return program;
  }

  /// It never allocates, since a group may drop a player in any frame.
  void give_back(std::unique_ptr<Program> program) {
    const std::scoped_lock lock(mutex_);
    if (spares_.size() < spares_.capacity()) spares_.push_back(std::move(program));
  }

 private:
  /// A burst of tweens leaves at most about 40 MB behind.
  static constexpr std::size_t most_spares = 16'384;

  /// If there is none, it makes room for the copy that will be made.
  std::unique_ptr<Program> take_spare() {
    const std::scoped_lock lock(mutex_);
    if (spares_.empty()) {
      if (++made_ > spares_.capacity()) spares_.reserve(std::min(2 * made_, most_spares));
      return nullptr;
    }
    std::unique_ptr<Program> spare = std::move(spares_.back());
    spares_.pop_back();
    return spare;
  }

  Timeline timeline_;
  MoveFingerprint fingerprint_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Program>> spares_;
  std::size_t made_ = 0;
};

MovePattern::MovePattern(Timeline timeline, Node description)
    : stock_(std::make_shared<Stock>(std::move(timeline), std::move(description))) {}

Timeline MovePattern::with(const Move& move) const {
  auto give_back = [stock = stock_](Program* program) { stock->give_back(std::unique_ptr<Program>(program)); };
  return Access::timeline(std::shared_ptr<Program>(stock_->take(move).release(), std::move(give_back)));
}

}  // namespace cueline::detail
