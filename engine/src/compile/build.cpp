#include "compile/build.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace cueline::detail {
namespace {

/// Bytes. A shorter text is as quick to find by its hash as by its address.
constexpr std::size_t shortest_long_text = 64;

}  // namespace

Build::Build(const CheckedCutscene& checked, const LayoutRequest& asked, Loader* files)
    : cutscene(&checked),
      request(&asked),
      loader(files),
      kinds(&checked.kinds),
      limits(checked.limits),
      report(is_strict() ? checked.report : checked.report.for_errors_only()),
      program(),
      has_inputs(checked.has_inputs),
      has_speeds(checked.has_speeds),
      is_sketch(asked.rigor == Rigor::survey || (has_speeds && asked.measures && asked.paces.empty())) {
  if (!is_strict()) {
    // Which clips meet depends on the inputs, and a player's layout must not fail. The other limits bound the memory.
    limits.active_clips = UINT16_MAX;
    limits.tracks_per_property = SIZE_MAX;
  }
  program.add_ease(Ease::smoothstep);
  const auto properties = std::make_shared<std::vector<Property>>();
  for (const TrackKind& kind : kinds->kinds()) {
    for (const Property& property : kind.properties) {
      properties->push_back({.name = property.name,
                             .type = property.type,
                             .base = property.base,
                             .clamped = property.clamped,
                             .access = property.access,
                             .same_as = property.same_as});
    }
  }
  program.properties = *properties;
  program.properties_owner = properties;
}

std::optional<std::uint32_t> Build::find_text(std::string_view text) const {
  if (text.empty()) return 0;
  const auto found = texts_.find(text);
  return found == texts_.end() ? std::nullopt : std::optional(*found);
}

std::uint32_t Build::text(std::string_view text) {
  LongText* noted = long_text(text);
  if (noted != nullptr && noted->index != none) return noted->index;
  std::optional<std::uint32_t> index = find_text(text);
  if (!index) {
    index = append(program.texts, std::string(text));
    texts_.insert(*index);
  }
  if (noted != nullptr) noted->index = *index;
  return *index;
}

void Build::note_long_texts(const Node& node) {
  const std::string_view written = node.text();
  if (written.size() >= shortest_long_text) long_texts_.try_emplace(written.data(), LongText{written.size()});
  for (const Node& item : node.items()) note_long_texts(item);
  for (const Node::Entry& entry : node.entries()) note_long_texts(entry.value);
}

Build::LongText* Build::long_text(std::string_view text) {
  if (text.size() < shortest_long_text) return nullptr;
  const auto found = long_texts_.find(text.data());
  return found != long_texts_.end() && found->second.size == text.size() ? &found->second : nullptr;
}

std::optional<Range> Build::find_actors(const Composition& composition, const Node& name) {
  LongText* noted = long_text(name.text());
  if (noted != nullptr && noted->looked_up_in == &composition) return noted->actors;
  const std::optional<Range> found = composition.find_actors(name);
  if (noted != nullptr && found) *noted = {noted->size, noted->index, &composition, *found};
  return found;
}

std::uint32_t Build::style(const ClipStyle& style) {
  first_styles_.resize(program.texts.size(), none);
  std::uint32_t& first = first_styles_[style.name != 0 ? style.name : style.label];
  if (first == none) first = append(program.styles, style);
  if (program.styles[first] == style) return first;
  const auto [found, is_new] = later_styles_.try_emplace(style, count_of(program.styles));
  if (is_new) program.styles.push_back(style);
  return found->second;
}

std::uint32_t Build::data(Node data) { return data ? append(program.data, std::move(data)) : 0; }

Range Build::reads(std::span<const ChannelId> channels_read) {
  const Range range{count_of(program.reads), count_of(channels_read)};
  for (const ChannelId id : channels_read) {
    const auto channel = static_cast<std::uint32_t>(id);
    if (program.channels[channel].memo == none) program.channels[channel].memo = program.room.memos++;
    program.reads.push_back(channel);
  }
  program.room.arguments = std::max(program.room.arguments, range.count);
  return range;
}

void Build::give_up(const SourceReport& source, const Node& at, std::string cause) {
  if (!std::exchange(given_up, true)) source.error(at, std::move(cause));
}

void Build::count_names(const SourceReport& source, const Node& at, std::uint64_t bytes) {
  name_bytes_ += bytes;
  if (cutscene->name_bytes + name_bytes_ <= limits.names) return;
  give_up(source, at, over_names_limit(limits.names));
}

SourcePlace Build::spot_of_track(std::uint32_t track) const {
  return {program.tracks[track].file, tracks[track].source->fields->place()};
}

SourcePlace Build::spot_of_clip(std::uint32_t clip) const {
  const auto after =
      std::ranges::upper_bound(program.tracks, clip, {}, [](const Track& track) { return track.clips.first; });
  const auto track = static_cast<std::uint32_t>(after - program.tracks.begin()) - 1;
  return spot_of_clip(track, clip - program.tracks[track].clips.first);
}

SourcePlace Build::spot_of_clip(std::uint32_t track, std::uint32_t clip) const {
  return {program.tracks[track].file, tracks[track].source->clips[clip].fields->place()};
}

}  // namespace cueline::detail
