// Writing the bound objects: the columns write rows of floats themselves, and the others are written here.
#include <algorithm>
#include <compare>
#include <utility>

#include "play/connections.hpp"

namespace cueline::detail {
namespace {

/// Sorts as `actor + "."` would, to find an actor's paths with no string to allocate.
struct ActorPrefix {
  std::string_view actor;

  /// Below 0 if the path sorts before the actor's, 0 if it is one of them, and above 0 if it sorts after.
  [[nodiscard]] int place_of(std::string_view path) const {
    const int order = path.substr(0, actor.size()).compare(actor);
    return order != 0 ? order : path.substr(actor.size(), 1).compare(".");
  }
  friend std::strong_ordering operator<=>(std::string_view path, const ActorPrefix& prefix) {
    return prefix.place_of(path) <=> 0;
  }
};

}  // namespace

Mask Connections::written_components(const Link& link) const {
  if (link.fits && has_live_base(link)) return first_components(link.members.count);
  if (!link.fits || link.property.channel == none) return 0;
  return evaluator_->program().channels[link.property.channel].driven & first_components(link.members.count);
}

bool Connections::is_observed(const Link& link) const {
  if (link.property.channel == none) return false;
  const Program& program = evaluator_->program();
  return std::ranges::any_of(program.channels[link.property.channel].layers.of(program.stacks),
                             [&](std::uint32_t layer) { return program.layers[layer].observer != none; });
}

/// What a live base makes written may change with no new binding, so the columns never write that object.
void Connections::enlist(std::uint32_t link) {
  Link& data = links_[link];
  const Mask written = written_components(data);
  if (written == 0) return;
  if (data.property.channel != none) {
    columns_.add(data.property.channel);
    if (!data.accessor && data.live_base == none && columns_.aim(data.property.channel, data.members, written)) return;
    columns_.keep(data.property.channel);
  }
  if (!std::exchange(data.is_indirect, true)) indirect_.push_back(link);
  has_indirect_ = true;
}

/// What is left is what was there or a part of it, so this takes no memory. Observers go last: a frame reads little of
/// their cells, but where they lie among others, a processor fetches them whole.
void Connections::enlist_again() {
  columns_.clear();
  indirect_.clear();
  has_indirect_ = false;
  dropped_ = scattered_ = 0;
  for (const Link& link : links_) {
    if (written_components(link) != 0 && link.property.channel != none && !is_observed(link))
      columns_.add(link.property.channel);
  }
  for (std::uint32_t link = 0; link < links_.size(); ++link) {
    links_[link].is_indirect = false;
    enlist(link);
  }
}

void Connections::set_weight(double weight) {
  if ((weight == 1) != (evaluator_->weight() == 1)) columns_.forget_plans();
  columns_.forget_values();
  evaluator_->set_weight(weight);
}

void Connections::use_cache(std::optional<InstructionSet> instructions) {
  cache_allowed_ = instructions.has_value();
  if (instructions) columns_.set_instructions(*instructions);
}

void Connections::call(std::uint32_t link, void (Accessor::*function)()) {
  Accessor* accessor = links_[link].accessor.get();
  if (accessor != nullptr && links_[link].members.count > 0) call(*accessor, function);
}

void Connections::call(Accessor& accessor, void (Accessor::*function)()) {
  running_ = &accessor;
  (accessor.*function)();
  running_ = nullptr;
  retired_.reset();
}

/// One that unbinds itself must live until it has returned.
void Connections::retire(std::unique_ptr<Accessor> accessor) {
  if (accessor && accessor.get() == running_) retired_ = std::move(accessor);
}

/// A getter or a setter may bind, unbind, or read at another time; so nothing is kept across a call to one.
void Connections::write_link(std::uint32_t link, Time time, bool cached) {
  const Mask written = written_components(links_[link]);
  if (written == 0) return;
  if (written != first_components(links_[link].members.count)) call(link, &Accessor::get);
  const Link& data = links_[link];
  if (const std::optional<Value> value = cached ? columns_.present_value(data.property.channel) : std::nullopt) {
    const bool is_text = data.property.type == ValueType::text;
    store(data.members, data.property.type, *value, is_text ? text_of(*value) : std::string_view(), written);
  } else {
    evaluator_->go_to(time);
    read(data.property, data.members, written);
  }
  call(link, &Accessor::set);
}

void Connections::write_actor(std::string_view actor, Time time, std::size_t most) {
  const ActorPrefix prefix{actor};
  auto next = paths_.lower_bound(prefix);
  for (; most > 0 && next != paths_.end() && prefix.place_of(paths_[next->link]) == 0; --most, ++next)
    write_link(next->link, time, false);
}

std::size_t Connections::bound_count() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(links_, [](const Link& link) { return link.members.count > 0; }));
}

void Connections::write_the_rest(bool cached, Time time) {
  for (std::uint32_t i = 0; i < (cached ? indirect_.size() : links_.size()); ++i)
    write_link(cached ? indirect_[i] : i, time, cached);
}

}  // namespace cueline::detail
