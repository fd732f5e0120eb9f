#include "edit/cutscene/counterparts.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <string_view>
#include <utility>

#include "edit/cutscene/screenplay.hpp"

namespace cueline::edit {
namespace {

/// What a thing is known by. All but the time are hashes.
struct Traits {
  std::size_t kind = 0;
  std::size_t lane = 0;  ///< Its kind and its actor.
  std::size_t text = 0;  ///< Its lane, and how it is written.
  std::optional<std::size_t> name;
  Time start{};
};

using Matches = std::vector<std::optional<std::size_t>>;

Traits traits_of(std::string_view kind, std::string_view actor, std::string_view text, std::string_view name,
                 Time start) {
  const std::hash<std::string_view> hash;
  const std::size_t lane = hash(kind) * 31 + hash(actor);
  return {hash(kind), lane, lane * 31 + hash(text), name.empty() ? std::nullopt : std::optional(hash(name)), start};
}

/// For each of `before`, its index in `after`. The surest signs come first, and each pairs off only what is left.
Matches match(const std::vector<Traits>& before, const std::vector<Traits>& after) {
  using Sign = std::optional<std::pair<std::size_t, std::uint64_t>>;
  Matches matches(before.size());
  std::vector<bool> is_taken(after.size());
  const auto pair_off = [&](const std::function<Sign(const Traits&, std::size_t index)>& sign_of) {
    std::multimap<Sign, std::size_t> free;
    for (std::size_t index = 0; index < after.size(); ++index) {
      if (!is_taken[index]) free.emplace(sign_of(after[index], index), index);
    }
    for (std::size_t index = 0; index < before.size(); ++index) {
      const Sign sign = matches[index] ? std::nullopt : sign_of(before[index], index);
      const auto found = free.lower_bound(sign);
      if (!sign || found == free.end() || found->first != sign) continue;
      matches[index] = found->second;
      is_taken[found->second] = true;
      free.erase(found);
    }
  };
  // An edit that keeps the count may retime anything. One that changes it moves things along their lists instead.
  const bool has_same_count = before.size() == after.size();
  const auto ticks = [](const Traits& each) { return static_cast<std::uint64_t>(each.start.count()); };
  pair_off(
      [&](const Traits& each, std::size_t index) { return Sign({each.text, has_same_count ? index : ticks(each)}); });
  pair_off([](const Traits& each, std::size_t) { return Sign({each.text, 0}); });
  pair_off([](const Traits& each, std::size_t) { return each.name ? Sign({each.lane, *each.name}) : Sign(); });
  pair_off([&](const Traits& each, std::size_t) { return Sign({each.lane, has_same_count ? 0 : ticks(each)}); });
  if (has_same_count) pair_off([](const Traits& each, std::size_t) { return Sign({each.kind, 0}); });
  return matches;
}

std::string_view written_text(const Cutscene& scene, const EditTarget& subject) {
  const Location at = scene.locate(subject);
  const YamlBuffer& file = scene.source(at.file);
  const std::optional<YamlNode> node = file.find(at.path);
  return node ? file.document().text().substr(node->begin(), node->end() - node->begin()) : std::string_view();
}

std::string_view actor_of(const Cutscene& scene, const Outline::Track& track) {
  return track.actor ? std::string_view(scene.outline().actors[*track.actor].name) : std::string_view();
}

template <class Ref>
struct Listed {
  std::vector<Ref> refs;
  std::vector<Traits> traits;
};

/// By track and then by index.
Listed<ClipRef> listed_clips(const Cutscene& scene) {
  Listed<ClipRef> all;
  for (std::size_t index = 0; index < scene.outline().tracks.size(); ++index) {
    const Outline::Track& track = scene.track(index);
    for (std::size_t place = 0; place < track.clips.size(); ++place) {
      const ClipRef ref = all.refs.emplace_back(ClipRef{index, place});
      const Outline::Clip& clip = track.clips[place];
      all.traits.push_back(
          traits_of(track.kind, actor_of(scene, track), written_text(scene, ref), clip.name, clip.start));
    }
  }
  return all;
}

std::vector<Traits> traits_of_tracks(const Cutscene& scene) {
  std::vector<Traits> all;
  for (const Outline::Track& track : scene.outline().tracks) {
    const std::string_view text = track.in_sequence ? "" : written_text(scene, TrackRef{all.size()});
    all.push_back(traits_of(track.kind, actor_of(scene, track), text, track.name, {}));
  }
  return all;
}

Listed<StepRef> listed_steps_without_clips(const Cutscene& scene) {
  Listed<StepRef> all;
  for (const Screenplay::Row& row : scene.screenplay()->rows()) {
    if (!row.clips.empty()) continue;
    const std::string_view kind = row.is_group() ? "group" : row.holds_steps() ? "option" : "pause";
    all.refs.push_back(row.step);
    all.traits.push_back(
        traits_of(kind, {}, written_text(scene, row.step), row.text("name"), row.start.value_or(Time{})));
  }
  return all;
}

}  // namespace

std::vector<ClipRef> counterparts(const Cutscene& before, const Cutscene& after, std::span<const ClipRef> clips) {
  if (clips.empty()) return {};
  const Listed<ClipRef> old = listed_clips(before);
  const Listed<ClipRef> now = listed_clips(after);
  const Matches matches = match(old.traits, now.traits);
  std::vector<ClipRef> found;
  for (const ClipRef clip : clips) {
    const auto first_of_track = std::ranges::lower_bound(old.refs, clip.track, {}, &ClipRef::track);
    if (const auto index = matches.at(first_of_track - old.refs.begin() + clip.clip)) found.push_back(now.refs[*index]);
  }
  return found;
}

std::optional<TrackRef> counterpart(const Cutscene& before, const Cutscene& after, TrackRef track) {
  const std::optional<std::size_t> index = match(traits_of_tracks(before), traits_of_tracks(after)).at(track.track);
  return index ? std::optional(TrackRef{*index}) : std::nullopt;
}

std::optional<StepRef> counterpart(const Cutscene& before, const Cutscene& after, const StepRef& step) {
  const Listed<StepRef> old = listed_steps_without_clips(before);
  const Listed<StepRef> now = listed_steps_without_clips(after);
  const auto place = std::ranges::find(old.refs, step);
  if (place == old.refs.end()) return std::nullopt;
  const std::optional<std::size_t> index = match(old.traits, now.traits)[place - old.refs.begin()];
  return index ? std::optional(now.refs[*index]) : std::nullopt;
}

}  // namespace cueline::edit
