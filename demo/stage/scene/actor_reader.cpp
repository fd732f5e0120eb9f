#include "stage/scene/actor_reader.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace cueline::stage {
namespace {

template <class T>
void look_up(Handle<T>& handle, Player& player, const std::string& path) {
  handle = player.handle<T>(path).value_or({});
}

std::uint32_t frame_after(const SpriteAnimation& animation, double seconds) {
  // A time that is a frame's start on paper may have been rounded to just before it.
  constexpr double rounding = 1e-4;
  const double step = std::floor(std::max(seconds, 0.0) * animation.fps + rounding);
  const auto count = static_cast<double>(animation.frames.size());
  return animation
      .frames[static_cast<std::size_t>(animation.loop ? std::fmod(step, count) : std::min(step, count - 1))];
}

double seconds_waited(const PlayerMoment& moment, Time since) {
  return moment.waits == nullptr ? 0 : to_seconds(moment.waits->between(since, moment.player.time()));
}

/// A little late, since `seconds` was a float: an animation that follows a wait must not be given that wait's time.
Time start_of_animation(const PlayerMoment& moment, double seconds) {
  return moment.player.time() - to_time(std::chrono::duration<double>(seconds * (1 - 1e-6)));
}

}  // namespace

ActorReader::ActorReader(Player& player, const std::string& name, std::span<const std::string_view> mentioned,
                         const Look& look, const PathSet& speeds, const ActorReader* earlier) {
  // Most actors use few of their properties, and a handle costs several times as much to make as one read.
  const auto prepare = [&]<class T>(Reading<T> ActorReader::* member, std::string_view property) {
    Reading<T>& reading = this->*member;
    const auto path = [&] { return std::string(name).append(property); };
    if (std::ranges::find(mentioned, property) != mentioned.end()) {
      look_up(reading.handle.emplace(), player, path());
    } else if (earlier != nullptr && !(earlier->*member).handle) {
      reading = earlier->*member;
    } else {
      reading.constant = player.value<T>(path()).value_or({});
    }
  };
  look_up(position_, player, name + ".position");
  prepare(&ActorReader::scale_, ".scale");
  prepare(&ActorReader::orientation_, ".orientation");
  prepare(&ActorReader::rotation_, ".rotation");
  prepare(&ActorReader::color_, ".color");
  prepare(&ActorReader::active_, ".active");
  prepare(&ActorReader::opacity_, ".opacity");
  prepare(&ActorReader::text_, ".text");
  prepare(&ActorReader::text_opacity_, ".text_opacity");
  prepare(&ActorReader::text_reveal_, ".text_reveal");
  // A view of the player's text would not last.
  if (!text_.constant.empty()) look_up(text_.handle.emplace(), player, name + ".text");
  if (look.animations.empty() && look.atlas.empty()) return;
  look_up(animation_, player, name + ".animation");
  look_up(animation_time_, player, name + ".animation_time");
  for (const SpriteAnimation& animation : look.animations) {
    std::vector<Parameter>& parameters = tested_.emplace_back();
    if (!animation.when) continue;
    for (const SpriteAnimation::Condition& condition : *animation.when) {
      std::string path = name + ".parameters." + condition.parameter;
      // A parameter of that name hides the property.
      if (condition.parameter == "speaking" && !player.handle<float>(path) && !player.handle<bool>(path))
        path = name + ".speaking";
      look_up(parameters.emplace_back().number, player, path);
      look_up(parameters.back().flag, player, path);
      parameters.back().is_speed = speeds.contains(path);
    }
  }
}

ActorPose ActorReader::pose(const PlayerMoment& moment) const {
  return {moment[position_], moment[orientation_], moment[rotation_], moment[scale_]};
}

float ActorReader::opacity(const PlayerMoment& moment) const { return moment[active_] ? moment[opacity_] : 0; }

Transform ActorReader::lens(const PlayerMoment& moment) const {
  const Vec3 zoom = moment[scale_];
  return Transform::scaling(zoom.x, zoom.y) * Transform::rotation(-moment[rotation_]);
}

void ActorReader::describe(const PlayerMoment& moment, Item& item) const {
  item.tint = moment[color_];
  item.text = moment[text_];
  if (!item.text.empty()) {
    item.text_opacity = moment[text_opacity_];
    item.text_reveal = moment[text_reveal_];
    item.mirrors_text = item.look->form == Look::Form::none && pose(moment).flattened().mirrors();
  }
  if (!item.look->animations.empty() || !item.look->atlas.empty()) animate(moment, item);
}

void ActorReader::animate(const PlayerMoment& moment, Item& item) const {
  const Look& look = *item.look;
  item.animation = moment[animation_];
  item.animation_seconds = moment[animation_time_];
  const auto named = std::ranges::find(look.animations, item.animation, &SpriteAnimation::name);
  const SpriteAnimation* playing = named == look.animations.end() ? nullptr : &*named;
  // Any tag of an atlas plays by its name, with no entry in `animations`.
  if (playing == nullptr && (item.animation.empty() || look.atlas.empty())) {
    playing = first_that_holds(moment, look, false);
    item.animation_seconds = to_seconds(moment.at.value_or(moment.player.time()));
    // Nobody walks on the spot.
    if (playing == first_that_holds(moment, look, true)) item.animation_seconds += seconds_waited(moment, Time{});
  } else {
    item.animation_seconds += seconds_waited(moment, start_of_animation(moment, item.animation_seconds));
  }
  if (playing == nullptr) return;
  item.animation = playing->name;
  item.flip_x = playing->flip_x;
  if (look.atlas.empty()) item.sprite_frame = frame_after(*playing, item.animation_seconds);
}

const SpriteAnimation* ActorReader::first_that_holds(const PlayerMoment& moment, const Look& look, bool at_rest) const {
  for (std::size_t index = 0; index < look.animations.size(); ++index) {
    const SpriteAnimation& animation = look.animations[index];
    bool holds = animation.when.has_value();
    for (std::size_t test = 0; holds && test < tested_[index].size(); ++test) {
      const Parameter& parameter = tested_[index][test];
      const float value = moment[parameter.flag] ? 1 : moment[parameter.number];
      holds = (*animation.when)[test].holds(at_rest && parameter.is_speed ? 0 : value);
    }
    if (holds) return &animation;
  }
  return nullptr;
}

}  // namespace cueline::stage
