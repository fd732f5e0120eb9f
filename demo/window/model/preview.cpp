#include "window/model/preview.hpp"

#include <algorithm>
#include <utility>

#include "edit/cutscene/clip_keys.hpp"
#include "edit/cutscene/cutscene.hpp"
#include "edit/refusal.hpp"
#include "edit/side_by_side.hpp"

namespace cueline::window {
namespace {

constexpr std::size_t most_series_kept = 512;

std::array<float, 4> numbers_of(float number) { return {number}; }
std::array<float, 4> numbers_of(bool truth) { return {truth ? 1.0F : 0.0F}; }
std::array<float, 4> numbers_of(Vec3 v) { return {v.x, v.y, v.z}; }
std::array<float, 4> numbers_of(Color c) { return {c.r, c.g, c.b, c.a}; }
std::array<float, 4> numbers_of(Quat q) { return {q.x, q.y, q.z, q.w}; }

}  // namespace

Preview::Preview(const edit::Cutscene& cutscene, edit::PreparedPlayer prepared)
    : cutscene_(cutscene.shared_from_this()),
      player_(std::move(prepared.player)),
      base_problems_(std::move(prepared.problems)) {}

Preview::Preview(const edit::Editor& editor, const Overrides& overrides, const Preview* earlier)
    : Preview(editor.scene(), editor.scene().prepared_player()) {
  const bool has_same_base = earlier != nullptr && earlier->base_problems_.empty() && base_problems_.empty();
  take_outline(editor, overrides, has_same_base ? &earlier->scene() : nullptr);
}

void Preview::follow_route(const edit::Editor& editor, const Overrides& overrides) {
  cutscene_ = editor.scene().shared_from_this();
  series_.clear();
  trail_.clear();
  audio_.clear();
  keys_.clear();
  take_outline(editor, overrides, nullptr);
}

void Preview::take_outline(const edit::Editor& editor, const Overrides& overrides, const stage::Scene* earlier) {
  const Time duration = player_.timeline().duration();
  const auto sound_length = [&](const std::string& path) { return editor.sound_length(path); };
  edit::side_by_side([&] { index_ = index_of(outline(), duration, sound_length); },
                     [&] { scene_.emplace(player_, outline(), earlier); });
  apply_mutes(overrides);
  for (const Outline::Audio& audio : outline().audio) audio_[{audio.track, audio.clip}] = &audio;
}

void Preview::apply_mutes(const Overrides& overrides) {
  const std::size_t count = index_.tracks.size();
  std::vector<bool> soloed(count);
  silent_.resize(count);
  for (std::size_t track = 0; track < count; ++track) {
    const std::string& key = index_.tracks[track].key;
    const std::optional<std::size_t> parent = outline().tracks[track].parent;
    const bool muted = overrides.muted.contains(key) && player_.set_mute(track, true);
    silent_[track] = muted || outline().tracks[track].muted || (parent && silent_[*parent]);
    soloed[track] = (overrides.soloed.contains(key) && player_.set_solo(track, true)) || (parent && soloed[*parent]);
  }
  if (std::ranges::count(soloed, true) == 0) return;
  for (std::size_t track = 0; track < count; ++track) silent_[track] = silent_[track] || !soloed[track];
}

void Preview::try_position(std::size_t actor, Vec3 position) {
  if (!player_.set_base(outline().actors[actor].name + ".position", position)) return;
  series_.clear();
  trail_.clear();
}

const Outline& Preview::outline() const { return cutscene_->outline(); }
const edit::ClipDirectory& Preview::directory() const { return cutscene_->directory(); }

Time Preview::length() const {
  const Time duration = player_.timeline().duration();
  return duration != forever ? duration : std::max<Time>(outline().last_edge * 5 / 4, std::chrono::seconds(8));
}

Vec3 Preview::base_position(std::size_t actor) const {
  const Result<Explanation> explained = explain(player_, outline().actors[actor].name + ".position");
  const Vec3* base = explained ? std::get_if<Vec3>(&explained->base) : nullptr;
  return base != nullptr ? *base : Vec3{};
}

const Outline::Audio* Preview::audio_of(std::size_t track, std::size_t clip) const {
  const auto found = audio_.find({track, clip});
  return found != audio_.end() ? found->second : nullptr;
}

std::shared_ptr<const edit::ClipKeys> Preview::keys_of(const edit::Editor& editor, edit::ClipRef clip) {
  const auto [entry, added] = keys_.try_emplace({clip.track, clip.clip});
  if (!added) return entry->second;
  if (std::optional<edit::ClipKeys> keys = edit::answer([&] { return edit::keys_of(editor.scene(), clip); }))
    entry->second = std::make_shared<const edit::ClipKeys>(std::move(*keys));
  return entry->second;
}

const SampledCurve& Preview::series(const std::string& path, Time from, Time to, std::size_t count) {
  if (series_.size() > most_series_kept) series_.clear();
  const auto [entry, added] = series_.try_emplace({path, from, to, count});
  SampledCurve& series = entry->second;
  const Result<Explanation> explained = added ? explain(player_, path) : failure("");
  if (!explained) return series;
  std::visit(
      [&]<class T>(const T& /*value*/) {
        if constexpr (!std::is_same_v<T, std::string>) {
          const Handle<T> handle = player_.handle<T>(path).value_or({});
          series.components = std::is_arithmetic_v<T> ? 1 : std::is_same_v<T, Vec3> ? 3 : 4;
          for (std::size_t i = 0; i < count; ++i) {
            const Time time = from + to_time((to - from) * (static_cast<double>(i) / static_cast<double>(count - 1)));
            series.values.push_back(numbers_of(player_.value_at(handle, time)));
          }
        }
      },
      explained->value);
  return series;
}

std::span<const Vec2> Preview::trail(std::size_t actor, std::int64_t first_frame, std::int64_t count) {
  if (!trail_.empty() && trail_key_ == std::tuple(actor, first_frame, count)) return trail_;
  trail_key_ = {actor, first_frame, count};
  trail_.clear();
  for (std::int64_t frame = first_frame; frame < first_frame + count; ++frame) {
    trail_.push_back(scene_->world(player_, actor, rate().time_of(frame)).origin());
  }
  return trail_;
}

}  // namespace cueline::window
