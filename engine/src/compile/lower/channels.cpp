// What any kind may ask about channels: making them, finding them, and declaring their base values.
#include <algorithm>
#include <utility>

#include "compile/lower/context.hpp"
#include "cueline/detail/text.hpp"
#include "cueline/lowering.hpp"

namespace cueline {
namespace {

using detail::none;

/// An actor's first channels are found by walking its list of them, which saves most actors a place in a hash table.
constexpr std::uint32_t most_listed_channels = 16;

std::uint64_t channel_key(std::uint32_t actor, std::uint32_t name) { return (std::uint64_t{actor} << 32U) | name; }

/// `name` is a text.
std::uint32_t existing_channel(const detail::Build& build, std::uint32_t actor, std::uint32_t name) {
  if (actor == none || build.actors[actor].channel_count > most_listed_channels) {
    const auto found = build.channels_by_key.find(channel_key(actor, name));
    return found == build.channels_by_key.end() ? none : found->second;
  }
  std::uint32_t channel = build.actors[actor].last_channel;
  while (channel != none && build.program.channels[channel].name != name)
    channel = build.channels[channel].actors_previous;
  return channel;
}

/// Lets `existing_channel` find a channel that has just been added.
void index_channel(detail::Build& build, std::uint32_t actor, std::uint32_t channel) {
  const auto hash = [&](std::uint32_t index) {
    build.channels_by_key.emplace(channel_key(actor, build.program.channels[index].name), index);
  };
  if (actor == none) {
    hash(channel);
    return;
  }
  detail::Build::ActorDraft& draft = build.actors[actor];
  build.channels[channel].actors_previous = std::exchange(draft.last_channel, channel);
  if (++draft.channel_count == most_listed_channels + 1) {
    for (std::uint32_t index = channel; index != none; index = build.channels[index].actors_previous) hash(index);
  } else if (draft.channel_count > most_listed_channels) {
    hash(channel);
  }
}

/// A new channel is made from the actor's tables if they declare the name, and else from `wanted`.
std::uint32_t channel_for(detail::LoweringContext& context, std::uint32_t actor, const Property& wanted) {
  detail::Build& build = *context.build;
  const std::uint32_t name = build.text(wanted.name);
  if (const std::uint32_t found = existing_channel(build, actor, name); found != none) return found;
  const Property* declared = build.program.tables.find(actor, wanted.name).property;
  const Property& property = declared != nullptr ? *declared : wanted;
  if (build.channels.size() >= build.limits.properties) {
    build.give_up(context.composition().report, *context.subject.fields,
                  detail::over_limit(build.limits.properties, "properties in use with copies and nested timelines"));
  }
  if (actor != none && property.access != Property::Access::hidden) {
    build.count_names(context.composition().report, *context.subject.fields,
                      build.program.actors[actor].name.size() + 1 + property.name.size());
  }
  const std::uint32_t channel =
      detail::append(build.channels, {.base = build.terms.constant(property.base), .declared = declared != nullptr});
  build.program.channels.push_back({.actor = actor,
                                    .name = name,
                                    .type = property.type,
                                    .access = property.access,
                                    .clamped = property.clamped || property.type == ValueType::color});
  index_channel(build, actor, channel);
  return channel;
}

/// Gives `none` for no entries.
std::uint32_t add_table(detail::Program& program, std::vector<Property> entries) {
  if (entries.empty()) return none;
  for (Property& entry : entries) entry.base = detail::representable(entry.base, {});
  std::vector<std::uint32_t> by_name =
      detail::order_by(entries.size(), [&](std::uint32_t entry) { return std::string_view(entries[entry].name); });
  return detail::append(program.tables.tables, {std::move(entries), std::move(by_name)});
}

/// False if the actor has the table already. Adds to `clashes` the entries to which an earlier table gives another
/// type, the first time that the two tables meet.
bool use_table(detail::Build& build, std::uint32_t actor, std::uint32_t table, std::vector<std::size_t>& clashes) {
  detail::PropertyTables& all = build.program.tables;
  const std::vector<Property>& entries = all.tables[table].entries;
  for (std::uint32_t use = all.last_use(actor); use != none; use = all.uses[use].earlier) {
    const std::uint32_t earlier = all.uses[use].table;
    if (earlier == table) return false;
    if (!build.compared_tables.emplace(earlier, table).second) continue;
    for (const Property& other : all.tables[earlier].entries) {
      const Property* entry = all.tables[table].find(other.name);
      if (entry != nullptr && entry->type != other.type)
        clashes.push_back(static_cast<std::size_t>(entry - entries.data()));
    }
  }
  const std::uint32_t use = detail::append(all.uses, {table, all.last_use(actor), detail::count_of(build.channels)});
  if (actor >= all.last_uses.size()) all.last_uses.resize(std::size_t{actor} + 1, none);
  all.last_uses[actor] = use;
  return true;
}

}  // namespace

ChannelId Lowering::channel(std::string_view property) { return channel(actor(), property); }

ChannelId Lowering::channel(ActorId actor, std::string_view property) {
  const std::span<const Property> known = context_->build->program.properties;
  const auto found = std::ranges::find(known, property, &Property::name);
  if (found != known.end()) return channel(actor, *found);
  error(fields(), "no track kind has registered the property " + detail::quote(property));
  return channel(actor, Property{.name = std::string(property)});
}

ChannelId Lowering::channel(ActorId actor, const Property& property) {
  const auto index = static_cast<std::uint32_t>(actor);
  if (index == none) error(fields(), R"(this track needs an "actor")");
  return ChannelId{channel_for(*context_, index, property)};
}

std::optional<ChannelId> Lowering::find_channel(ActorId actor, std::string_view property) const {
  const detail::Build& build = *context_->build;
  const auto index = static_cast<std::uint32_t>(actor);
  const std::uint32_t found = existing_channel(build, index, build.find_text(property).value_or(none));
  if (found != none) return ChannelId{found};
  const Property* declared = build.program.tables.find(index, property).property;
  return declared == nullptr ? std::nullopt : std::optional(ChannelId{channel_for(*context_, index, *declared)});
}

void Lowering::derive(ChannelId channel, Formula formula, std::span<const ChannelId> arguments) {
  detail::Program& program = context_->build->program;
  const auto index = static_cast<std::size_t>(channel);
  // For a muted track it reads as it would under a player's mute, but is not written to objects.
  if (!context_->muted()) program.channels[index].driven = all_components;
  if (program.channels[index].derivation != none) return;
  program.channels[index].derivation =
      detail::append(program.derivations, {formula, context_->build->reads(arguments)});
  program.channels[index].reads = true;
}

ChannelId Lowering::clock() {
  const std::uint32_t index = channel_for(*context_, none, {.name = "time", .access = Property::Access::hidden});
  context_->build->program.channels[index].is_clock = true;
  return ChannelId{index};
}

ValueType Lowering::type_of(ChannelId channel) const {
  return context_->build->program.channels[static_cast<std::size_t>(channel)].type;
}

void Lowering::declare_base(ChannelId channel, const Value& base) {
  detail::Build::ChannelDraft& draft = context_->build->channels[static_cast<std::size_t>(channel)];
  draft.base = context_->build->terms.constant(detail::representable(base, {}));
  draft.declared = true;
}

std::vector<std::size_t> Lowering::declare_all(const Node& written,
                                               const std::function<std::vector<Property>()>& make) {
  detail::Build& build = *context_->build;
  std::vector<std::size_t> clashes;
  const auto declare = [&](ChannelId own, const std::vector<Property>& entries, const Property& entry) {
    if (type_of(own) != entry.type) clashes.push_back(static_cast<std::size_t>(&entry - entries.data()));
    if (!is_declared(own)) declare_base(own, entry.base);
  };
  if (!context_->subject.repeats()) {
    const std::vector<Property> entries = make();
    for (const Property& entry : entries) declare(channel(actor(), entry), entries, entry);
    return clashes;
  }
  const std::uint32_t index = *shared<std::uint32_t>(written, [&] { return add_table(build.program, make()); });
  if (index == none || !use_table(build, context_->subject.actor, index, clashes)) return clashes;
  const detail::PropertyTable& table = build.program.tables.tables[index];
  std::uint32_t own = build.actors[context_->subject.actor].last_channel;
  for (; own != none; own = build.channels[own].actors_previous) {
    const Property* entry = table.find(build.program.texts[build.program.channels[own].name]);
    if (entry != nullptr) declare(ChannelId{own}, table.entries, *entry);
  }
  return clashes;
}

bool Lowering::is_declared(ChannelId channel) const {
  return context_->build->channels[static_cast<std::size_t>(channel)].declared;
}

std::vector<std::string> Lowering::declared_properties(ActorId actor) const {
  const detail::Build& build = *context_->build;
  const auto index = static_cast<std::uint32_t>(actor);
  std::vector<std::string> names;
  std::uint32_t channel = build.actors[index].last_channel;
  for (; channel != none; channel = build.channels[channel].actors_previous) {
    const std::string& name = build.program.texts[build.program.channels[channel].name];
    if (build.channels[channel].declared && build.program.tables.find(index, name).property == nullptr)
      names.push_back(name);
  }
  build.program.tables.for_each(index,
                                [&](detail::PropertyTables::Entry entry) { names.push_back(entry.property->name); });
  return names;
}

}  // namespace cueline
