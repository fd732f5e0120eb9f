#include "script/strand.hpp"

namespace cueline {
namespace {

/// g++ 12.2 misplaces a variable ahead of the resume and destroy pointers of a coroutine that has a `co_await` in a
/// condition and no locals, as in `if (co_await next_signal(...))`. Its handle still finds those pointers, but would
/// pass them the wrong address. With any other coroutine or compiler the two addresses agree, and this returns false.
bool call_if_misplaced(const detail::ScriptFrame& frame, std::size_t entry) {
  if (frame.address == frame.handle.address()) return false;
  using Entry = void (*)(void*);
  static_cast<const Entry*>(frame.handle.address())[entry](frame.address);
  return true;
}

}  // namespace

void detail::ScriptFrame::resume() const {
  if (!call_if_misplaced(*this, 0)) handle.resume();
}

void detail::ScriptFrame::destroy() const {
  if (!call_if_misplaced(*this, 1)) handle.destroy();
}

Script& Script::operator=(Script&& other) noexcept {
  Script taken(std::move(other));
  std::swap(frame_, taken.frame_);
  return *this;
}

Script::~Script() {
  if (frame_ == nullptr) return;
  // A script that has not begun may hold another as a parameter, and that one another. Those join the list of the
  // outermost destructor, so that the chain takes no stack.
  static thread_local detail::ScriptFrame** doomed = nullptr;
  if (doomed != nullptr) {
    frame_->caller = std::exchange(*doomed, frame_);
    return;
  }
  doomed = &frame_;
  while (frame_ != nullptr) std::exchange(frame_, frame_->caller)->destroy();
  doomed = nullptr;
}

namespace detail {

Ticket::Ticket(Strand& strand, std::uint64_t id) {
  StrandQueue maker;
  node_ = maker.extract(maker.try_emplace({0, id}, &strand).first);
}

void Ticket::join(StrandQueue& queue, std::int64_t due) {
  leave();
  node_.key().first = due;
  place_ = queue.insert(queue.end(), std::move(node_));
  queue_ = &queue;
}

void Ticket::leave() {
  if (queue_ != nullptr) node_ = std::exchange(queue_, nullptr)->extract(place_);
}

Strand::Strand(Dispatcher& owner, std::uint64_t number, std::shared_ptr<ScriptRun> started, Strand* forked_from)
    : dispatcher(owner),
      id(number),
      run(std::move(started)),
      turn(*this, number),
      timer(*this, number),
      parent(forked_from) {}

Strand::~Strand() {
  while (top_ != nullptr) pop();
}

void Strand::push(Script script) {
  ScriptFrame* frame = std::exchange(script.frame_, nullptr);
  if (frame != nullptr) frame->caller = std::exchange(top_, frame);
}

std::exception_ptr Strand::pop() {
  ScriptFrame* frame = std::exchange(top_, top_->caller);
  std::exception_ptr error = std::move(frame->error);
  frame->destroy();
  return error;
}

void Strand::leave_queues() {
  turn.leave();
  timer.leave();
}

}  // namespace detail
}  // namespace cueline
