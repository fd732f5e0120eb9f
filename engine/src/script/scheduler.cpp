#include "cueline/script/scheduler.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "script/dispatcher.hpp"

// Any script may destroy the scheduler or the handle that it is called through, so the calls here that can run one
// hold their own reference to what they need.
namespace cueline {

void ScriptHandle::cancel() const {
  if (!running()) return;
  const std::shared_ptr<detail::ScriptRun> run = run_;
  run->dispatcher->shared_from_this()->cancel(*run);
}

ScriptState ScriptHandle::state() const { return run_ ? run_->state : ScriptState::finished; }

ScopedScript& ScopedScript::operator=(ScopedScript&& other) noexcept {
  ScopedScript taken(std::move(other));
  std::swap<ScriptHandle>(*this, taken);
  return *this;
}

Scheduler::Scheduler() : dispatcher_(std::make_shared<detail::Dispatcher>()) {}

Scheduler& Scheduler::operator=(Scheduler&& other) noexcept {
  Scheduler taken(std::move(other));
  std::swap(dispatcher_, taken.dispatcher_);
  return *this;
}

Scheduler::~Scheduler() {
  if (dispatcher_) dispatcher_->close();
}

Scheduler::Outcome Scheduler::launch(Script script) {
  const auto dispatcher = dispatcher_;
  return {ScriptHandle(dispatcher->start(std::move(script))), dispatcher->take_error()};
}

std::exception_ptr Scheduler::run_frame(double count, double ticks_each) {
  const auto dispatcher = dispatcher_;
  dispatcher->update(std::isfinite(count) ? std::clamp(count * ticks_each, 0.0, std::numeric_limits<double>::max())
                                          : 0);
  return dispatcher->take_error();
}

std::exception_ptr Scheduler::run_phase(detail::ScriptPhase phase) {
  const auto dispatcher = dispatcher_;
  dispatcher->run_phase(phase);
  return dispatcher->take_error();
}

void Scheduler::cancel_all() { dispatcher_->shared_from_this()->cancel_all(); }

void Scheduler::set_time_scale(double scale) {
  if (std::isfinite(scale) && scale >= 0) dispatcher_->time_scale = scale;
}

void Scheduler::pause() { dispatcher_->paused = true; }

void Scheduler::resume() { dispatcher_->paused = false; }

double Scheduler::time_scale() const { return dispatcher_->time_scale; }

bool Scheduler::paused() const { return dispatcher_->paused; }

Time Scheduler::time() const { return dispatcher_->now(detail::ScriptClock::game); }

Time Scheduler::real_time() const { return dispatcher_->now(detail::ScriptClock::real); }

std::size_t Scheduler::size() const { return dispatcher_->size(); }

}  // namespace cueline
