#include "play/connections.hpp"

#include <algorithm>

#include "basics/memory.hpp"
#include "cueline/detail/math.hpp"
#include "cueline/detail/text.hpp"
#include "program/numbers.hpp"

namespace cueline::detail {

template <class Fits>
Result<PropertyRef> Connections::property_that(std::string_view path, const Fits& fits) const {
  const std::optional<PropertyRef> property = find_property(evaluator_->program(), path);
  if (!property) return unknown_property(evaluator_->program(), path);
  if (!fits(property->type)) return wrong_type(path, property->type);
  return *property;
}

Result<PropertyRef> Connections::fitting(std::string_view path, const Members& members) const {
  return property_that(path, [&members](ValueType /*type*/) { return members.count > 0; });
}

std::uint32_t Connections::link_for(std::string_view path, const PropertyRef& property) {
  // A link that rests has another type, and handles may still point to it.
  const auto place = paths_.lower_bound(path);
  if (place != paths_.end() && paths_[place->link] == path) {
    if (links_[place->link].fits) return place->link;
    unbind(path);
    unbind_base(path);
  }
  const auto index = static_cast<std::uint32_t>(links_.size());
  const std::size_t channels = evaluator_->program().channels.size();
  make_room_toward(channels, links_.empty() ? std::clamp<std::size_t>(channels, 1, 4) : 1, links_);
  paths_.add(path, place);
  links_.push_back({.property = property});
  if (property.type == ValueType::text) {
    links_.back().base_text = static_cast<std::uint32_t>(base_texts_.size());
    base_texts_.emplace_back();
  }
  index_base(index);
  return index;
}

void Connections::index_base(std::uint32_t link) {
  const PropertyRef& property = links_[link].property;
  if (property.channel == none && !property.read_only) unmentioned_[{property.actor, property.unmentioned}] = link;
}

Result<void> Connections::bind(std::string_view path, const Members& members, std::unique_ptr<Accessor> accessor,
                               std::uint64_t id) {
  const Result<PropertyRef> property = fitting(path, members);
  if (!property) return property.error();
  const std::uint32_t index = link_for(path, *property);
  unbind(index, links_[index].id);
  if (dropped_ > links_.size() && running_ == nullptr) enlist_again();
  Link& link = links_[index];
  link.members = members;
  link.accessor = std::move(accessor);
  link.id = id;
  calls_back_ = calls_back_ || link.accessor != nullptr;
  reserve_text(link);
  enlist(index);
  // Only once they are a good part of all, so that the cost is constant for each binding.
  if (is_observed(link) && ++scattered_ > links_.size() / 4) ++dropped_;
  return {};
}

void Connections::reserve_text(const Link& link) {
  if (link.members.storage != Members::Storage::string) return;
  std::string& text = *static_cast<std::string*>(link.members.at[0]);
  const std::size_t room = std::max({evaluator_->program().room.text, base_texts_[link.base_text].size(), text.size()});
  text.reserve(room);
  base_texts_[link.base_text].reserve(room);
}

void Connections::unbind(std::string_view path) {
  if (const std::uint32_t link = paths_.find(path); link != none) unbind(link, links_[link].id);
}

void Connections::unbind(std::uint32_t link, std::uint64_t id) {
  if (links_[link].id != id || links_[link].members.count == 0) return;
  ++dropped_;
  links_[link].members = {};
  retire(std::move(links_[link].accessor));
}

void Connections::unbind_all() {
  for (Link& link : links_) link.members = {};
  for (LiveBase& live : live_bases_) live.members = {};
  ++dropped_;
}

bool Connections::is_bound(std::string_view path) const {
  const std::uint32_t link = paths_.find(path);
  return link != none && links_[link].members.count > 0 && links_[link].fits;
}

std::pair<std::uint32_t, std::uint64_t> Connections::binding_of(std::string_view path) const {
  const std::uint32_t link = paths_.find(path);
  return {link, links_[link].id};
}

Value Connections::declared_base(const PropertyRef& property) const {
  return property.channel == none ? property.unmentioned->base : evaluator_->declared_base(property.channel);
}

Value Connections::base_of(const PropertyRef& property) const {
  if (property.channel != none) return evaluator_->base(property.channel);
  const auto found = unmentioned_.find({property.actor, property.unmentioned});
  const bool own = found != unmentioned_.end() && links_[found->second].own_components > 0;
  return own ? links_[found->second].base : declared_base(property);
}

/// An index below 0 counts back through the texts that the game gave.
std::string_view Connections::text_of(const Value& value) const {
  if (value[0] < 0) return base_texts_[static_cast<std::size_t>(-value[0]) - 1];
  return evaluator_->program().texts[static_cast<std::size_t>(value[0])];
}

std::optional<Value> Connections::base_from(const PropertyRef& property, const Members& members) const {
  const std::optional<Value> value = fetch(members, base_of(property));
  if (!value || (property.type == ValueType::whole && !fits_whole((*value)[0]))) return std::nullopt;
  // A change from −0 to 0 would not be seen, so a base is never −0.
  return representable(property.type == ValueType::quaternion ? normalized(*value) : settled(property.type, *value),
                       {});
}

bool Connections::take(std::uint32_t link, const Members& members) {
  Link& data = links_[link];
  if (data.property.type == ValueType::text) {
    base_texts_[data.base_text] = fetch_text(members);
    data.base = {base_texts_[data.base_text].empty() ? 0.0 : -1.0 - data.base_text};
    reserve_text(data);
  } else if (const std::optional<Value> value = base_from(data.property, members)) {
    data.base = *value;
  } else {
    return false;
  }
  data.own_components = std::max(data.own_components, members.count);
  apply_base(link);
  return true;
}

void Connections::apply_base(std::uint32_t link) {
  Link& data = links_[link];
  if (data.own_components == 0) return;
  const Value declared = declared_base(data.property);
  for (std::size_t i = data.own_components; i < declared.size(); ++i) data.base[i] = declared[i];
  if (data.property.channel != none) give_base(data.property.channel, data.base);
}

void Connections::give_base(std::uint32_t channel, const Value& base) {
  const std::optional<std::span<const std::uint32_t>> changed = evaluator_->set_base(channel, base);
  if (!changed) {
    columns_.forget_plans();
    return;
  }
  for (const std::uint32_t each : *changed) columns_.forget_plans(each);
}

Result<std::uint32_t> Connections::link_for_base(std::string_view path, const Members& members) {
  const Result<PropertyRef> property = fitting(path, members);
  if (!property) return property.error();
  if (property->read_only) return failure(quote(path) + " is worked out from other properties, and has no base to set");
  evaluator_->expect_new_bases();
  return link_for(path, *property);
}

Result<void> Connections::set_base(std::string_view path, const Members& members, bool pinned) {
  const Result<std::uint32_t> link = link_for_base(path, members);
  if (!link) return link.error();
  if (!take(*link, members)) {
    const bool is_whole = links_[*link].property.type == ValueType::whole;
    return failure("the base of " + quote(path) + " must be finite and fit " +
                   (is_whole ? "a 32-bit integer" : "a float"));
  }
  links_[*link].pinned = pinned;
  return {};
}

/// An object that holds NaN or infinity leaves the base as it was.
void Connections::take_base() {
  for (std::uint32_t index = 0; index < links_.size(); ++index) {
    Link& link = links_[index];
    if (std::exchange(link.pinned, false) || !link.fits || link.members.count == 0 || link.property.read_only) continue;
    if (has_live_base(link)) continue;
    call(index, &Accessor::get);
    if (links_[index].members.count > 0) take(index, links_[index].members);
  }
}

std::vector<GivenBase> Connections::given_base() const {
  std::vector<GivenBase> base;
  for (const auto [index] : paths_) {
    if (const Link& link = links_[index]; gives_numbers(link))
      base.push_back({std::string(paths_[index]), merged(link.base, first_components(link.own_components), {}),
                      link.own_components});
  }
  return base;
}

bool Connections::has_given(std::span<const GivenBase> base) const {
  for (const auto [index] : paths_) {
    const Link& link = links_[index];
    if (!gives_numbers(link)) continue;
    if (base.empty() || base.front().path != paths_[index] || base.front().components != link.own_components ||
        base.front().value != merged(link.base, first_components(link.own_components), {})) {
      return false;
    }
    base = base.subspan(1);
  }
  return base.empty();
}

Result<std::pair<std::uint32_t, ValueType>> Connections::look_up(std::string_view path, bool (*fits)(ValueType)) {
  const Result<PropertyRef> property = property_that(path, fits);
  if (!property) return property.error();
  return std::pair(link_for(path, *property), property->type);
}

void Connections::read(const PropertyRef& property, const Members& members, Mask mask) const {
  const Value value = property.channel == none ? base_of(property) : evaluator_->value(property.channel);
  store(members, property.type, value, property.type == ValueType::text ? text_of(value) : std::string_view(), mask);
}

void Connections::read(std::uint32_t link, const Members& members) const {
  if (link >= links_.size() || !links_[link].fits) return;
  const bool wants_text = members.storage == Members::Storage::string || members.storage == Members::Storage::view;
  if (wants_text == (links_[link].property.type == ValueType::text)) read(links_[link].property, members);
}

Result<void> Connections::read(std::string_view path, const Members& members) const {
  const Result<PropertyRef> property = fitting(path, members);
  if (!property) return property.error();
  read(*property, members);
  return {};
}

Result<void> Connections::reconnect() {
  Diagnostics resting;
  unmentioned_.clear();
  if (!live_bases_.empty()) evaluator_->expect_new_bases();
  for (std::uint32_t index = 0; index < links_.size(); ++index) {
    Link& link = links_[index];
    const std::string_view path = paths_[index];
    const std::optional<PropertyRef> property = find_property(evaluator_->program(), path);
    link.fits = property && property->type == link.property.type;
    if (link.fits) {
      link.property = *property;
      paths_.lead_to(index);
      index_base(index);
      apply_base(index);
      reserve_text(link);
    } else if (link.members.count > 0 || has_live_base(link)) {
      resting.push_back(
          (property ? wrong_type(path, property->type) : unknown_property(evaluator_->program(), path)).front());
    }
  }
  enlist_again();
  return resting;
}

}  // namespace cueline::detail
