// How the dispatcher's strands begin and end. A script's destructors may start and cancel other scripts, so each step
// leaves the dispatcher whole before it destroys anything.
#include "script/dispatcher.hpp"

namespace cueline::detail {

Strand& Dispatcher::add_strand(Script script, std::shared_ptr<ScriptRun> run, Strand* parent) {
  const std::uint64_t id = ++strand_count_;
  Strand& strand = *(strands_[id] = std::make_unique<Strand>(*this, id, std::move(run), parent));
  strand.push(std::move(script));
  strand.turn.join(ready_, 0);
  return strand;
}

std::shared_ptr<ScriptRun> Dispatcher::start(Script script) {
  auto run = std::make_shared<ScriptRun>();
  if (closed_) {
    run->state = ScriptState::cancelled;
    return run;
  }
  run->dispatcher = this;
  run->root = &add_strand(std::move(script), run, nullptr);
  ++running_count_;
  if (!std::exchange(busy_, true)) {
    serve_ready();
    busy_ = false;
  }
  return run;
}

void Dispatcher::fork(Strand& strand, std::vector<Script> scripts, std::size_t needed) {
  strand.children_needed = needed;
  strand.children.reserve(scripts.size());
  for (Script& script : scripts) {
    Strand& child = add_strand(std::move(script), strand.run, &strand);
    child.index_in_parent = strand.children.size();
    strand.children.push_back(&child);
  }
}

void Dispatcher::finish(Strand& strand, std::exception_ptr error) {
  Strand* const parent = strand.parent;
  if (parent == nullptr) {
    set_ended(*strand.run, error ? ScriptState::failed : ScriptState::finished);
    if (error) errors_.push_back(std::move(error));
    return;
  }
  parent->last_child_ended = strand.index_in_parent;
  parent->children[strand.index_in_parent] = nullptr;
  destroy(strand);
  if (--parent->children_needed > 0 && !error) return;
  parent->wait()->error = std::move(error);
  destroy_children(*parent);
  parent->turn.join(ready_, 0);
}

void Dispatcher::set_ended(ScriptRun& run, ScriptState state) {
  if (run.state != ScriptState::running) return;
  run.state = state;
  --running_count_;
}

void Dispatcher::destroy_children(Strand& strand) {
  Strand* at = &strand;
  while (at != &strand || !at->children.empty()) {
    if (at->children.empty()) {
      destroy(*std::exchange(at, at->parent));
    } else {
      Strand* const child = at->children.back();
      at->children.pop_back();
      if (child != nullptr) at = child;
    }
  }
}

void Dispatcher::destroy(Strand& strand) {
  // An exception that was on its way to a script that is now cancelled is still reported.
  if (const Suspension* wait = strand.wait(); wait != nullptr && wait->error) errors_.push_back(wait->error);
  // Taken out of the map first, since the destructors that now run may change the map.
  const auto doomed = strands_.extract(strand.id);
}

void Dispatcher::tear_down(ScriptRun& run) {
  Strand* const root = std::exchange(run.root, nullptr);
  run.dispatcher = nullptr;
  destroy_children(*root);
  destroy(*root);
  while (!run.waiters.empty()) run.waiters.begin()->second->turn.join(ready_, 0);
}

void Dispatcher::cancel(ScriptRun& run) {
  if (run.state != ScriptState::running) return;
  set_ended(run, ScriptState::cancelled);
  if (&run == current_) return;
  const bool was_busy = std::exchange(busy_, true);
  tear_down(run);
  if (!was_busy) serve_ready();
  busy_ = was_busy;
}

void Dispatcher::cancel_all() {
  std::vector<std::shared_ptr<ScriptRun>> runs;
  for (const auto& [id, strand] : strands_) {
    if (strand->parent == nullptr) runs.push_back(strand->run);
  }
  // Staying busy keeps a script that awaits another's end from running before its own cancellation.
  const bool was_busy = std::exchange(busy_, true);
  for (; !runs.empty(); runs.pop_back()) cancel(*runs.back());
  if (!was_busy) serve_ready();
  busy_ = was_busy;
}

void Dispatcher::close() {
  closed_ = true;
  cancel_all();
}

std::exception_ptr Dispatcher::take_error() {
  if (busy_ || errors_.empty()) return nullptr;
  std::exception_ptr error = std::move(errors_.front());
  errors_.pop_front();
  return error;
}

}  // namespace cueline::detail
