#include "cueline/script/player_waits.hpp"

#include <vector>

#include "cueline/player.hpp"
#include "script/dispatcher.hpp"

namespace cueline::detail {

/// Listens to a player for one wait. Its handlers only take notes and queue the strand; the dispatcher resumes it.
///
/// The script hears of its signal only in the next update, when the player may have fired more. So from the awaited
/// signal until then the watch keeps them all, as a backlog for the waits that follow.
class PlayerWatch {
 public:
  struct Heard {
    std::int64_t number = 0;
    std::string name;
    SignalResult result;
  };

  PlayerWatch(Player& player, Strand& strand, std::optional<std::string> wanted)
      : address_(&player), dispatcher_(&strand.dispatcher), waiter_(&strand), wanted_(std::move(wanted)) {
    on_end_ = player.scoped(player.on_end([this](Ending ending) { hear(ending); }));
    if (wanted_) on_signal_ = player.scoped(player.on_signal([this](const Signal& signal) { hear(signal); }));
  }
  PlayerWatch(const PlayerWatch&) = delete;
  PlayerWatch& operator=(const PlayerWatch&) = delete;
  ~PlayerWatch() = default;

  /// The first signal of that name from `from` on, if this watch is of that player.
  [[nodiscard]] std::optional<std::size_t> find(const Player& player, const std::string& name, std::size_t from) const {
    if (&player != address_ || destroyed_) return std::nullopt;
    for (std::size_t i = from; i < heard_.size(); ++i) {
      if (heard_[i].name == name) return i;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::int64_t number_of(std::size_t index) const { return heard_[index].number; }

  /// Stops taking notes, now that the script is about to run.
  SignalResult deliver(std::size_t index) {
    listening_ = false;
    SignalResult result = heard_[index].result;
    if (destroyed_ && wanted_) result.ending = Ending::destroyed;
    return result;
  }

 private:
  void hear(const Signal& signal) {
    if (!listening_ || (heard_.empty() && signal.name != *wanted_)) return;
    note(signal.name, {true, {}, std::string(signal.actor), signal.data, signal.time, signal.waits, signal.skipped});
  }

  void hear(Ending ending) {
    if (ending == Ending::destroyed) destroyed_ = true;
    if (heard_.empty()) note({}, {.ending = ending});
    listening_ = false;
  }

  void note(std::string_view name, SignalResult result) {
    heard_.push_back({dispatcher_->next_event_number(), std::string(name), std::move(result)});
    if (waiter_ != nullptr) dispatcher_->wake_for_event(*std::exchange(waiter_, nullptr), heard_.back().number);
  }

  const Player* address_;  ///< Only compared, since the player may have moved.
  Dispatcher* dispatcher_;
  Strand* waiter_;  ///< Until the first note. Until then its wait is the only owner of this watch.
  std::optional<std::string> wanted_;
  std::vector<Heard> heard_;
  bool listening_ = true;
  bool destroyed_ = false;
  Scoped on_end_, on_signal_;
};

bool PlayerWait::begin(Strand& strand) {
  const Dispatcher::Backlog& backlog = strand.dispatcher.backlog;
  if (const auto index =
          signal_ && backlog.watch ? backlog.watch->find(*player_, *signal_, backlog.next) : std::nullopt) {
    watch_ = backlog.watch;
    heard_index_ = *index;
    strand.dispatcher.wake_for_event(strand, watch_->number_of(*index));
    return false;
  }
  if (const State state = player_->state(); state == State::stopped || state == State::finished) {
    result_.ending = state == State::stopped ? Ending::stopped : Ending::finished;
    return true;
  }
  watch_ = std::make_shared<PlayerWatch>(*player_, strand, signal_);
  return false;
}

bool PlayerWait::wake(Strand& strand) {
  result_ = watch_->deliver(heard_index_);
  if (result_.fired) strand.dispatcher.backlog = {std::move(watch_), heard_index_ + 1};
  watch_.reset();
  return true;
}

}  // namespace cueline::detail
