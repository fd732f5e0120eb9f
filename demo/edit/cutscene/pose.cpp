#include "edit/cutscene/pose.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "edit/clip_identity.hpp"
#include "edit/cutscene/parts.hpp"
#include "edit/cutscene/points.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/cutscene/timing.hpp"
#include "edit/cutscene/tracks.hpp"
#include "edit/cutscene/vectors.hpp"
#include "edit/refusal.hpp"

// Each way to write a pose is tried in turn, from the smallest change to the largest. A way counts only if the compiled
// result shows the value, so none has to foresee what weights, spaces and the tracks above it will do.
namespace cueline::edit {
namespace {

/// Times that are closer than this are one instant to a pose, since those that it writes are rounded.
constexpr Time same_instant = to_time(std::chrono::microseconds(200));

bool is_near(Time a, Time b) { return a != forever && b != forever && std::chrono::abs(a - b) <= same_instant; }

bool can_add(const AnyValue& value) {
  return std::holds_alternative<float>(value) || std::holds_alternative<Vec3>(value);
}

bool is_discrete(const AnyValue& value) { return !can_add(value) && !std::holds_alternative<Color>(value); }

/// `value + (to - from)`. A value that has no sum becomes `to`.
AnyValue moved_by(const AnyValue& value, const AnyValue& from, const AnyValue& to) {
  if (const float* number = std::get_if<float>(&value)) return *number + (std::get<float>(to) - std::get<float>(from));
  if (const Vec3* vector = std::get_if<Vec3>(&value))
    return plus(*vector, plus(std::get<Vec3>(to), std::get<Vec3>(from), -1));
  return to;
}

AnyValue zero_like(const AnyValue& value) {
  return std::holds_alternative<Vec3>(value) ? AnyValue(Vec3()) : AnyValue(0.0F);
}

bool is_within(const AnyValue& a, const AnyValue& b, float slack) {
  const auto close = [slack](float x, float y) { return std::abs(x - y) <= slack; };
  if (const float* number = std::get_if<float>(&a)) return close(*number, std::get<float>(b));
  if (const Vec3* v = std::get_if<Vec3>(&a))
    return close(v->x, std::get<Vec3>(b).x) && close(v->y, std::get<Vec3>(b).y);
  if (const Color* color = std::get_if<Color>(&a))
    return spell_color(*color, {}) == spell_color(std::get<Color>(b), {});
  return a == b;
}

std::string path_of(const Cutscene& scene, const PoseSpot& spot) {
  if (spot.actor >= scene.outline().actors.size()) throw Refusal("there is no such actor");
  return scene.outline().actors[spot.actor].name + '.' + spot.property;
}

Explanation explained(const Cutscene& scene, const std::string& path, Time time) {
  Player player = scene.player();
  player.seek(time);
  return or_refuse(explain(player, path));
}

/// What a layer's own clips must give to leave things as they are.
AnyValue own_value(const Explanation::Layer& layer) {
  if (layer.acts) return layer.mixed;
  return layer.mix == "add" ? zero_like(layer.beneath) : layer.beneath;
}

class Poser {
 public:
  Poser(const Cutscene& scene, PoseSpot spot, AnyValue wanted)
      : scene_(scene),
        spot_(std::move(spot)),
        path_(path_of(scene, spot_)),
        rate_(scene.timeline().frame_rate()),
        now_(tidy_time(spot_.time, rate_)),
        why_(explained(scene, path_, now_)),
        wanted_(std::move(wanted)) {
    if (wanted_.index() != why_.value.index() || std::holds_alternative<Quat>(wanted_))
      throw Refusal("that value cannot be recorded for \"" + spot_.property + '"');
    if (now_ - same_instant > scene.timeline().duration() && scene.source(scene.path()).find(Path() / "duration"))
      throw Refusal(R"(the playhead is past the cutscene's "duration"; lengthen that first)");
  }

  [[nodiscard]] CutscenePtr pose() const {
    for (std::size_t layer = why_.layers.size(); layer-- > 0;) {
      for (const auto way : {&Poser::by_arrival, &Poser::by_key, &Poser::by_clip}) {
        if (CutscenePtr posed = answer([&] { return (this->*way)(layer); })) return posed;
      }
    }
    if (CutscenePtr posed = by_track()) return posed;
    throw Refusal("no key at the playhead can give \"" + path_ + "\" that value");
  }

 private:
  [[nodiscard]] bool shows_value(const Cutscene& posed, Time time) const {
    const bool in_large_units = spot_.property == "position" || spot_.property == "rotation";
    return is_within(explained(posed, path_, time).value, wanted_, in_large_units ? 0.2F : 0.004F);
  }

  /// Null unless the result shows the value, and every clip but `changed` starts when it did.
  [[nodiscard]] CutscenePtr checked(CutscenePtr posed, std::optional<ClipRef> changed = std::nullopt) const {
    const std::vector<Outline::Track>& tracks = scene_.outline().tracks;
    for (std::size_t track = 0; changed && track < tracks.size(); ++track) {
      for (std::size_t clip = 0; clip < tracks[track].clips.size(); ++clip) {
        const ClipRef other{track, clip};
        if (other != changed && posed->clip(other).start != scene_.clip(other).start) return nullptr;
      }
    }
    return shows_value(*posed, now_) ? std::move(posed) : nullptr;
  }

  [[nodiscard]] Node time_node(Time time) const {
    return Node::unquoted(spell_time(tidy_time(time, rate_), {}, rate_));
  }

  /// If `model` is a vector that names only some components, so is the result.
  [[nodiscard]] Node value_node(const AnyValue& value, std::optional<YamlNode> model = std::nullopt) const {
    const auto number = [](float x) { return Node::unquoted(spell_number(std::round(x * 1000.0) / 1000)); };
    if (const float* single = std::get_if<float>(&value)) return number(*single);
    if (const bool* truth = std::get_if<bool>(&value)) return Node::unquoted(*truth ? "true" : "false");
    if (const std::string* text = std::get_if<std::string>(&value)) return name_node(*text);
    if (const Color* color = std::get_if<Color>(&value)) return spell_color(*color, model ? model->text() : "");
    const Vec3 vector = std::get<Vec3>(value);
    Node::Map named;
    for (const auto& [axis, part] : {std::pair{"x", vector.x}, {"y", vector.y}, {"z", vector.z}}) {
      if (model && child_of(*model, axis)) named.push_back({axis, number(part)});
    }
    if (!named.empty()) return named;
    if (spot_.property != "scale") return vector_node(vector);
    return vector.x == vector.y && vector.x == vector.z ? number(vector.x) : vector_node({vector.x, vector.y, 0});
  }

  void write_value(YamlBuffer& file, const Path& path, const AnyValue& value) const {
    require_literal(file, path);
    file.set(path, value_node(value, file.find(path)));
  }

  [[nodiscard]] AnyValue posed(const AnyValue& value) const { return moved_by(value, why_.value, wanted_); }

  /// The clips that play in some of the property's layers.
  [[nodiscard]] std::vector<ClipRef> clips_in(std::size_t first, std::size_t end) const {
    std::vector<ClipRef> found;
    for (const Explanation::Layer& layer : std::span(why_.layers).subspan(first, end - first)) {
      const Outline::Track& track = scene_.track(layer.track);
      for (std::size_t clip = 0; clip < track.clips.size() && !track.muted; ++clip) {
        if (!track.clips[clip].left_out) found.push_back({layer.track, clip});
      }
    }
    return found;
  }

  [[nodiscard]] bool any_ends_after(const std::vector<ClipRef>& clips, Time time) const {
    return std::ranges::any_of(clips, [&](ClipRef clip) { return scene_.clip(clip).end > time + same_instant; });
  }

  /// The nearest edges of the property's clips before and after the playhead; else 0 and `forever`.
  [[nodiscard]] std::pair<Time, Time> edges_around() const {
    Time before{};
    Time after = forever;
    for (const ClipRef clip : clips_in(0, why_.layers.size())) {
      for (const Time edge : {scene_.clip(clip).start, scene_.clip(clip).end}) {
        if (edge < now_ - same_instant) before = std::max(before, edge);
        if (edge > now_ + same_instant) after = std::min(after, edge);
      }
    }
    return {tidy_time(before, rate_), after};
  }

  /// Whether a change to the layer's track reaches only this actor, in the main file.
  [[nodiscard]] bool is_own(std::size_t layer) const {
    const Outline::Track& track = scene_.track(why_.layers[layer].track);
    return !track.parent && track.copies == 1 && !track.muted && track.paths.front() == path_;
  }

  [[nodiscard]] bool has_key(ClipRef clip, const char* key) const {
    const Location at = scene_.locate(clip);
    return scene_.source(at.file).find(at.path / key).has_value();
  }

  /// Whether the clip's keys are at the times that they say.
  [[nodiscard]] bool has_plain_keys(ClipRef clip) const {
    return has_key(clip, "keys") && std::ranges::none_of(std::array{"duration", "end", "loops", "reverse", "ease"},
                                                         [&](const char* key) { return has_key(clip, key); });
  }

  /// Changes the value at which a clip arrives, or that it sets, at the playhead.
  [[nodiscard]] CutscenePtr by_arrival(std::size_t layer) const {
    if (!is_own(layer)) return nullptr;
    std::vector<ClipRef> clips = clips_in(layer, layer + 1);
    std::ranges::reverse(clips);
    const auto arrives = std::ranges::find_if(clips, [this](ClipRef clip) {
      const Outline::Clip& timing = scene_.clip(clip);
      if (is_near(timing.start, now_) && has_key(clip, "set")) return true;
      return is_near(timing.end, now_) && timing.loops == 1 && timing.holds && !has_key(clip, "keys");
    });
    if (arrives == clips.end()) return nullptr;
    const CutscenePtr changed = with_arrival(*arrives);
    if (!changed) return nullptr;
    // With a `speed`, the clip now arrives at another time.
    const Outline::Clip& timing =
        changed->clip(find_clip(changed->outline(), identify(scene_.outline(), *arrives)).value_or(*arrives));
    return shows_value(*changed, has_key(*arrives, "set") ? timing.start : timing.end) ? changed : nullptr;
  }

  [[nodiscard]] CutscenePtr with_arrival(ClipRef clip) const {
    const Player player = scene_.player();
    for (const ControlPoint& point : points_of(scene_, clip, player)) {
      if (point.role == ControlPoint::Role::end)
        return with_point_at(scene_, clip, point, std::get<Vec3>(posed(point.position)));
    }
    const Location at = scene_.locate(clip);
    YamlBuffer file = scene_.source(at.file);
    const std::optional<ClipEnds> ends = ends_of(player, clip.track, clip.clip);
    const AnyValue to = ends ? posed(ends->to) : wanted_;
    if (ends && has_key(clip, "by")) {
      write_value(file, at.path / "by", moved_by(zero_like(to), ends->from, to));
    } else {
      write_value(file, at.path / (has_key(clip, "set") ? "set" : "to"), to);
    }
    return scene_.with(at.file, file.bytes());
  }

  /// Sets a key of the clip that the playhead is in, or else draws the keys of a neighbour out to it.
  [[nodiscard]] CutscenePtr by_key(std::size_t layer) const {
    if (!is_own(layer)) return nullptr;
    std::vector<ClipRef> clips = clips_in(layer, layer + 1);
    const auto distance = [this](ClipRef clip) {
      const Outline::Clip& timing = scene_.clip(clip);
      const bool is_later = timing.start > now_ + same_instant;
      const Time gap = is_later ? timing.start - now_ : std::max(Time{}, now_ - timing.end - same_instant);
      return std::tuple(is_later, gap, !has_plain_keys(clip));
    };
    if (clips.empty()) return nullptr;
    const ClipRef clip = std::ranges::min(clips, {}, distance);
    if (!has_plain_keys(clip)) return nullptr;
    const Outline::Clip& timing = scene_.clip(clip);
    const bool grows = now_ < timing.start - same_instant || now_ > timing.end + same_instant;
    const bool hides_others =
        why_.layers[layer].mix != "add" && any_ends_after(clips_in(0, layer), std::min(now_, timing.end));
    if (grows && (hides_others || scene_.track(clip.track).in_sequence)) return nullptr;
    return checked(with_key(clip, posed(own_value(why_.layers[layer]))), clip);
  }

  [[nodiscard]] CutscenePtr with_key(ClipRef clip, const AnyValue& value) const {
    const Location at = scene_.locate(clip);
    YamlBuffer file = scene_.source(at.file);
    const Path keys = at.path / "keys";
    const std::vector<YamlNode> old = one_or_many(file.find(keys));
    const auto is_map = [&](std::size_t key) {
      return scene_.source(at.file).find(keys / key)->kind() == YamlNode::Kind::map;
    };
    const auto time_path = [&](std::size_t key) {
      return keys / key / (is_map(key) ? Step("time") : Step(std::size_t{0}));
    };
    const auto value_path = [&](std::size_t key) {
      return keys / key / (is_map(key) ? Step("value") : Step(std::size_t{1}));
    };
    const auto time_of = [&](std::size_t key) { return or_refuse(parse_time(file.text(time_path(key)), rate_)); };

    Time offset = tidy_time(now_ - scene_.clip(clip).start, rate_);
    std::size_t place = 0;
    while (place < old.size() && time_of(place) < offset - same_instant) ++place;
    if (place < old.size() && is_near(time_of(place), offset)) {
      write_value(file, value_path(place), value);
      return scene_.with(at.file, file.bytes());
    }
    if (offset < Time{}) {
      for (std::size_t key = 0; key < old.size(); ++key)
        file.set(time_path(key), shifted_time(file, time_path(key), -offset));
      const Path placing = placing_key(scene_, clip);
      file.set(placing, shifted_time(file, placing, std::exchange(offset, Time{})));
    }
    const std::size_t model = std::min(place, old.size() - 1);
    const Node written = value_node(value, file.find(value_path(model)));
    const Node time = time_node(offset);
    const Node as_map(Node::Map{{"time", time}, {"value", written}});
    const Node as_list(Node::List{time, written});
    file.append(keys, is_map(model) ? as_map : as_list);
    file.move(keys / old.size(), place);
    return scene_.with(at.file, file.bytes());
  }

  /// A clip with keys that runs from `start` to the pose, and on to the `last` key if there is one.
  [[nodiscard]] Node::Map keyed_clip(Time start, const Node& from, const Node& to,
                                     const std::optional<std::pair<Time, Node>>& last = std::nullopt) const {
    Node::List keys;
    if (start < now_) keys.emplace_back(Node::List{time_node({}), from});
    keys.emplace_back(Node::List{time_node(now_ - start), to});
    if (last) keys.emplace_back(Node::List{time_node(last->first - start), last->second});
    return {{"start", time_node(start)}, {"keys", std::move(keys)}};
  }

  [[nodiscard]] Node::Map instant_clip() const { return {{"start", time_node(now_)}, {"set", value_node(wanted_)}}; }

  /// A pose that changes nothing only holds the value, for the next pose to start from.
  [[nodiscard]] Time ramp_start() const { return wanted_ == why_.value ? now_ : edges_around().first; }

  /// Writes a clip in the gap that the playhead is in.
  [[nodiscard]] CutscenePtr by_clip(std::size_t layer) const {
    const std::size_t track = why_.layers[layer].track;
    if (!is_own(layer) || scene_.track(track).in_sequence || why_.layers[layer].mix != "override") return nullptr;
    const std::vector<ClipRef> clips = clips_in(layer, layer + 1);
    const auto is_in_the_way = [this](ClipRef clip) {
      return scene_.clip(clip).start < now_ && scene_.clip(clip).end >= now_ - same_instant;
    };
    const Location at = scene_.locate(TrackRef{track});
    YamlBuffer file = scene_.source(at.file);
    if (any_ends_after(clips_in(0, layer), now_) || std::ranges::any_of(clips, is_in_the_way)) return nullptr;
    if (is_discrete(wanted_)) {
      file.append(at.path / "clips", instant_clip());
    } else {
      std::optional<YamlNode> model;
      for (const char* key : {"to", "by", "set"})
        model = model ? model : file.find(at.path / "clips" / std::size_t{0} / key);
      const Time start = ramp_start();
      const AnyValue from = own_value(explained(scene_, path_, start).layers.at(layer));
      file.append(at.path / "clips",
                  keyed_clip(start, value_node(from, model), value_node(posed(own_value(why_.layers[layer])), model)));
    }
    return checked(scene_.with(at.file, file.bytes()));
  }

  /// A new track applies last, so it must not hide what the others still have to do: it adds an offset, or lets go.
  [[nodiscard]] CutscenePtr by_track() const {
    const std::string& actor = scene_.outline().actors[spot_.actor].name;
    if (actor.find('/') != std::string::npos)
      throw Refusal("this actor belongs to a nested file; open that file to pose it");
    NewTrack track{spot_.property, actor};
    if (const std::size_t dot = spot_.property.find('.'); dot != std::string::npos)
      track = {"parameter", actor, spot_.property.substr(dot + 1)};
    const std::vector<ClipRef> clips = clips_in(0, why_.layers.size());
    const Time start = ramp_start();
    const Time next = edges_around().second;
    const auto last_key = [next](const Node& value) {
      return next == forever ? std::nullopt : std::optional(std::pair(next, value));
    };
    const auto value_at = [this](Time time) { return value_node(explained(scene_, path_, time).value); };
    const bool has_steps =
        std::ranges::any_of(clips, [this](ClipRef clip) { return scene_.track(clip.track).in_sequence; });

    Node::Map clip;
    if (is_discrete(wanted_)) {
      clip = instant_clip();
      if (next != forever) clip.push_back({"duration", time_node(next - now_)});
    } else if (can_add(wanted_) && (has_steps || any_ends_after(clips, start))) {
      track.mix = "add";
      const Node zero = value_node(zero_like(wanted_));
      clip = keyed_clip(start, zero, value_node(posed(zero_like(wanted_))), last_key(zero));
    } else {
      clip = keyed_clip(start, value_at(start), value_node(wanted_),
                        last_key(value_at(std::min(next, scene_.outline().last_edge))));
      if (next != forever) clip.push_back({"after", Node::unquoted("release")});
    }
    return checked(with_track_of(scene_, track, clip));
  }

  const Cutscene& scene_;
  PoseSpot spot_;
  std::string path_;
  FrameRate rate_;
  Time now_;
  Explanation why_;
  AnyValue wanted_;
};

}  // namespace

AnyValue posed_value(const Cutscene& scene, const PoseSpot& spot) {
  return explained(scene, path_of(scene, spot), tidy_time(spot.time, scene.timeline().frame_rate())).value;
}

CutscenePtr with_pose(const Cutscene& scene, const PoseSpot& spot, const AnyValue& value) {
  return Poser(scene, spot, value).pose();
}

}  // namespace cueline::edit
