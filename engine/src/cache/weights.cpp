// The weight of every clip that is in a mix, and the headings that go by those. They need the time and no cell's
// result, so they are found for many batches together: each is a long chain of arithmetic, and few cells of a batch
// have one.
#include <array>
#include <span>

#include "cache/columns.hpp"
#include "mix/mixer.hpp"

namespace cueline::detail {

template <class Pack>
class Columns::Weigher {
 public:
  CUELINE_ALWAYS_INLINE Weigher(Columns& columns, Time time) : columns_(&columns), time_(time) {}

  CUELINE_ALWAYS_INLINE std::size_t run(std::size_t first, std::size_t after) {
    const CellView table = columns_->table_.view();
    std::array<std::uint32_t, most_weighed> listed;
    std::size_t count = 0;
    for (; first < after && count + Batch::size <= listed.size(); first += Batch::size)
      count += list_places(table.batches[first / Batch::size].mixes, first, &listed[count]);
    std::array<std::uint32_t, most_weighed> animators;
    std::size_t layers = 0;
    std::size_t steered = 0;
    for (const std::uint32_t cell : std::span(listed).first(count)) {
      const std::size_t is_steered = table.steps[cell].finish == Finish::steered ? 1 : 0;
      listed[layers] = animators[steered] = cell;
      layers += 1 - is_steered;
      steered += is_steered;
    }
    weigh_layers(std::span(listed).first(layers));
    for (const std::uint32_t cell : std::span(animators).first(steered)) columns_->steer(cell, time_);
    return first;
  }

 private:
  /// So few that what is read of them is still at hand when they are summed.
  static constexpr std::size_t most_weighed = std::size_t{3} * Batch::size;
  static constexpr std::size_t together = 4;

  /// Takes the last cell of each layer.
  CUELINE_ALWAYS_INLINE void weigh_layers(std::span<const std::uint32_t> cells) {
    const Program& program = columns_->program();
    for (const std::uint32_t cell : cells) {
      const Time time = columns_->has_clocks_ ? time_of(columns_->now(cell, 0)) : time_;
      for (Weighing& clip : columns_->clips_of(columns_->table_->cells[cell])) {
        const std::uint32_t ease = clip.envelope.ease;
        if (!clip.envelope.blends || program.polynomials[ease] == nullptr ||
            (count_ > 0 && clips_[0]->envelope.ease != ease)) {
          clip.weight = clip.envelope.at(program, time);
          continue;
        }
        clips_[count_] = &clip;
        times_[count_++] = time;
        if (count_ == together) weigh_all();
      }
    }
    if (count_ == 0) return;
    for (; count_ < together; ++count_) {
      clips_[count_] = clips_[0];
      times_[count_] = times_[0];
    }
    weigh_all();
  }

  CUELINE_ALWAYS_INLINE void weigh_all() {
    const auto envelope = [&](std::size_t i)
                              CUELINE_ALWAYS_INLINE_LAMBDA -> const Envelope& { return clips_[i]->envelope; };
    const Polynomial& ease = *columns_->program().polynomials[envelope(0).ease];
    const auto eased = Envelope::eased_at<Pack, together>(ease, envelope, times_);
    for (std::size_t i = 0; i < together; ++i)
      clips_[i]->weight = envelope(i).weight_of(eased[2 * i], eased[(2 * i) + 1]);
    count_ = 0;
  }

  Columns* columns_;
  Time time_;
  std::array<Weighing*, together> clips_;
  std::array<Time, together> times_;
  std::size_t count_ = 0;
};

std::size_t Columns::weigh(std::size_t first, std::size_t after, Time time) {
  const auto work = []<class Pack>(Columns* columns, std::size_t from, std::size_t to, Time now)
                        CUELINE_ALWAYS_INLINE_LAMBDA { return Weigher<Pack>(*columns, now).run(from, to); };
  return run_with(instructions_, work, this, first, after, time);
}

}  // namespace cueline::detail
