#include "cache/cell_table.hpp"

namespace cueline::detail {

void CellView::list_anew(Batch& batch, Batch::List bit, Step& kept, Step step) {
  const auto list_of = [&batch](Step of) -> Batch::List& {
    return batch.kernels[of.is_called() ? Batch::called : static_cast<std::size_t>(of.kernel)];
  };
  const auto list_if = [bit](Batch::List& list, bool belongs) { list = (list & ~bit) | (belongs ? bit : 0); };
  list_of(kept) &= ~bit;
  const bool calls =
      step.is_called() || step.finish >= Finish::applied || step.has(Step::is_blended | Step::is_settled);
  const bool is_unfinished = calls || step.finish >= Finish::combined || step.has(Step::is_weighed);
  list_if(list_of(step), step.kernel != Kernel::still || is_unfinished);
  const bool is_at_once = !is_unfinished && step.kernel != Kernel::still && step.has(Step::is_direct);
  list_if(batch.at_once, is_at_once);
  list_if(batch.mixes, weighs_clips(step.finish) || step.finish == Finish::steered);
  list_if(batch.calls, calls);
  list_if(batch.unfinished, is_unfinished);
  list_if(batch.written, step.written != 0 && !is_at_once);
  if (step.written != kept.written) {
    for (std::size_t i = 0; i < batch.rows.size(); ++i) list_if(batch.rows[i], step.written == first_components(i + 1));
  }
  kept = step;
}

std::uint32_t CellTable::append(const Cell& cell, std::uint32_t clock) {
  if (size_ > 0 && size_ % quad == 0) add_quad();
  Batch& batch = view_.batches[size_ / Batch::size];
  batch.clock = size_ % Batch::size == 0 || batch.clock == clock ? clock & Batch::several : Batch::several;
  view_.timers[size_ / quad].clocks[size_ % quad] = clock;
  view_.cells[size_] = cell;
  view_.ends[size_] = {};
  return size_++;
}

void CellTable::add_quad() {
  if (!far_) far_ = std::make_unique<Far>();
  const auto grow = [this](auto& column, auto*& first, std::size_t cells_in_each) {
    const auto needed = [cells_in_each](std::size_t cells) { return (cells + cells_in_each - 1) / cells_in_each; };
    if (size_ == quad) column.assign(first, first + needed(quad));
    make_room_toward(needed(std::size_t{expected_} + quad), needed(size_ + quad) - column.size(), column);
    column.resize(needed(size_ + quad));
    first = column.data();
  };
  grow(far_->batches, view_.batches, Batch::size);
  grow(far_->stretches, view_.stretches, quad);
  grow(far_->timers, view_.timers, quad);
  grow(far_->ends, view_.ends, 1);
  grow(far_->steps, view_.steps, 1);
  grow(far_->targets, view_.targets, 1);
  grow(far_->results, view_.results, 1);
  grow(far_->cells, view_.cells, 1);
}

void CellTable::clear() {
  view_ = {&batch_,       &stretches_,     &timers_,        ends_.data(),
           steps_.data(), targets_.data(), results_.data(), cells_.data()};
  batch_ = {};
  size_ = 0;
  steps_ = {};
  stretches_ = {};
  timers_ = {};
}

}  // namespace cueline::detail
