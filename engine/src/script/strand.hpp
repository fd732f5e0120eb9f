#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <map>
#include <memory>
#include <vector>

#include "cueline/script/scheduler.hpp"

namespace cueline::detail {

/// Strands by when they are due, in whatever unit the queue counts, and then by age.
using StrandQueue = std::map<std::pair<std::int64_t, std::uint64_t>, Strand*>;

/// A strand's place in at most one queue. It keeps its node while it is in none, so joining allocates nothing.
class Ticket {
 public:
  Ticket(Strand& strand, std::uint64_t id);
  Ticket(const Ticket&) = delete;
  Ticket& operator=(const Ticket&) = delete;
  ~Ticket() { leave(); }

  void join(StrandQueue& queue, std::int64_t due);
  void leave();

 private:
  StrandQueue* queue_ = nullptr;
  StrandQueue::iterator place_;
  StrandQueue::node_type node_;
};

/// A started script, as its handles see it.
struct ScriptRun {
  ScriptState state = ScriptState::running;
  Dispatcher* dispatcher = nullptr;  ///< Null, like `root`, once it has been torn down.
  Strand* root = nullptr;
  StrandQueue waiters;
};

/// One line of execution: a stack of scripts, each awaiting the next. `when_all` and `when_any` give it children.
class Strand {
 public:
  Strand(Dispatcher& owner, std::uint64_t number, std::shared_ptr<ScriptRun> started, Strand* forked_from);
  Strand(const Strand&) = delete;
  Strand& operator=(const Strand&) = delete;
  ~Strand();

  /// Takes over a script that has not begun, as the new top of the stack.
  void push(Script script);
  /// Destroys the top script, and gives the exception that escaped from it, if any.
  std::exception_ptr pop();
  [[nodiscard]] ScriptFrame* top() const { return top_; }
  /// What the top script awaits, if it has begun.
  [[nodiscard]] Suspension* wait() const { return top_ != nullptr ? top_->wait : nullptr; }
  void leave_queues();

  Dispatcher& dispatcher;
  const std::uint64_t id;
  const std::shared_ptr<ScriptRun> run;
  Ticket turn;   ///< For a frame, an event, or just its turn.
  Ticket timer;  ///< For a deadline; a lerp holds both.

  Strand* const parent;
  std::size_t index_in_parent = 0;
  std::vector<Strand*> children;    ///< Null where one has ended.
  std::size_t children_needed = 0;  ///< How many more must end before it goes on.
  std::size_t last_child_ended = 0;

 private:
  ScriptFrame* top_ = nullptr;
};

}  // namespace cueline::detail
