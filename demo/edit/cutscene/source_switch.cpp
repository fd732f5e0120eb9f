// The clip is written in the new way, compiled and measured, and then mended until it starts, lasts and ends as it did.
// So nothing here has to foresee crossfades, the values before the clip, or the speed of a nested file.
#include "edit/cutscene/source_switch.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "edit/clip_identity.hpp"
#include "edit/cutscene/clip_motion.hpp"
#include "edit/cutscene/parts.hpp"
#include "edit/cutscene/sources.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/cutscene/vectors.hpp"
#include "edit/refusal.hpp"
#include "edit/text/items.hpp"

namespace cueline::edit {
namespace {

[[noreturn]] void refuse_merged(const std::string& key) {
  throw Refusal("its \"" + key + R"(" is merged in with "<<", so the source can only be switched in the file)");
}

/// A key that overrides a merged one would only uncover that.
void remove_wholly(YamlBuffer& buffer, const Path& path) {
  buffer.remove_if_there(path);
  if (buffer.find(path)) refuse_merged(std::get<std::string>(path.steps.back()));
}

/// Puts a new key in the place of an old one. With no `value`, it has the old one's.
void replace_entry(YamlBuffer& buffer, const Path& map, const std::string& old, const std::string& key,
                   const std::optional<Node>& value) {
  const YamlNode owner = buffer.find(map).value();
  const std::vector<YamlNode::Entry> entries = owner.entries();
  const YamlNode::Entry entry =
      *std::ranges::find_if(entries, [&](const auto& each) { return same_word(each.key.text(), old); });
  if (!lies_in(entry.key, owner)) refuse_merged(old);
  const bool wants_lines = entry.value.style() == YamlNode::Style::block ||
                           (value && value->items().size() > 4 && owner.style() == YamlNode::Style::block);
  const bool has_anchor =
      std::ranges::any_of(all_within(entry.value), [](YamlNode node) { return !node.anchor().empty(); });
  if (value && (wants_lines || has_anchor)) {
    buffer.insert(map / key, *value, wants_lines ? 1 : 0, std::array{std::string_view(old)});
    remove_wholly(buffer, map / old);
    return;
  }
  std::vector<Replacement> replacements{{entry.key, Node::unquoted(key)}};
  if (value) replacements.push_back({entry.value, *value});
  buffer.replace_all(replacements);
  if (buffer.find(map / old)) refuse_merged(old);
}

/// A key is `[time, value]` or a map.
YamlNode key_value_node(YamlNode key) {
  return child_of(key, key.kind() == YamlNode::Kind::list ? Step(std::size_t{1}) : Step("value")).value().resolved();
}

class SourceSwitch {
 public:
  SourceSwitch(const Cutscene& scene, ClipRef clip, std::string source)
      : scene_(scene),
        clip_(clip),
        at_(scene.locate(clip)),
        file_(scene.source(at_.file)),
        rate_(frame_rate_of(file_)),
        kind_(scene.track(clip.track).kind),
        old_(source_of(scene, clip)),
        new_(std::move(source)),
        ends_(motion_ends(scene, clip)),
        length_(parse_time(file_.text(at_.path / "duration"), rate_).value_or(scene.clip(clip).pass)) {
    if (has("wave") && (new_ == "to" || new_ == "by")) {
      keep_swing();
    } else if (has("wave") && new_ != "keys") {
      ends_.to = ends_.from;
    }
    if (new_ == "by") step_ = step_between(ends_.from, ends_.to);
  }

  [[nodiscard]] CutscenePtr run() {
    if (new_ == "follow") return with_leader();
    return mended();
  }

 private:
  [[nodiscard]] std::optional<YamlNode> written(const std::string& key) const { return file_.find(at_.path / key); }
  [[nodiscard]] bool has(const std::string& key) const { return written(key).has_value(); }
  [[nodiscard]] bool keeps(const std::string& key) const { return has(key) && fits_source(key, new_); }
  [[nodiscard]] bool is_closed() const { return spells_true(file_.text(at_.path / "closed")); }
  [[nodiscard]] double steps_to_a_unit() const { return kind_ == "position" || kind_ == "rotation" ? 1e3 : 1e5; }

  [[nodiscard]] std::string wave_shape() const {
    return file_.text(file_.find(at_.path / "wave" / "shape") ? at_.path / "wave" / "shape" : at_.path / "wave");
  }

  /// With `by`, a sine or a noise swings to both sides of its start. With `to` it stays between its ends.
  void keep_swing() {
    if (!same_word(wave_shape(), "sine") && !same_word(wave_shape(), "noise")) return;
    ends_.from = stepped(ends_.from, step_between(ends_.from, ends_.to), new_ == "to" ? -1.0F : 0.5F);
    writes_from_ = true;
  }

  /// A sine between two ends starts at one of them, a quarter of a period before it passes the middle.
  void shift_phase(YamlBuffer& buffer) const {
    if (!same_word(wave_shape(), "sine")) return;
    const Path wave = at_.path / "wave";
    const auto shift = [&](const Path& path) {
      require_literal(file_, path);
      const double phase = read_number(file_.text(path)).value_or(0) + (new_ == "to" ? 0.25 : -0.25);
      const bool is_default = phase == 0 && std::holds_alternative<std::string>(path.steps.back());
      is_default ? buffer.remove(path) : buffer.set(path, spell_number(phase));
    };
    if (!file_.find(wave / "shape")) buffer.set(wave, Node::Map{{"shape", Node::unquoted("sine")}});
    const std::optional<YamlNode> phases = file_.find(wave / "phase");
    if (!phases || phases->children().empty()) shift(wave / "phase");
    for (std::size_t i = 0; phases && i < phases->children().size(); ++i) shift(wave / "phase" / i);
  }

  [[nodiscard]] std::vector<YamlNode> written_points() const {
    std::vector<YamlNode> points = one_or_many(written(old_));
    if (old_ == "keys") std::ranges::transform(points, points.begin(), key_value_node);
    return old_ == "keys" || old_ == "path" ? points : std::vector{*written(old_)};
  }

  /// Whether the clip drives an axis. It must not come to drive one that another track has to itself.
  [[nodiscard]] bool names_axis(std::size_t axis) const {
    const auto is_used = [&] {
      return axis < 2 || std::get<Vec3>(ends_.from).z != 0 || std::get<Vec3>(ends_.to).z != 0;
    };
    if (old_ == "face") return is_used();
    std::vector<YamlNode> points = written_points();
    if (has("from")) points.push_back(*written("from"));
    return std::ranges::any_of(points, [&](YamlNode point) {
      if (point.kind() == YamlNode::Kind::list) return axis < point.children().size();
      const bool is_partial =
          point.kind() == YamlNode::Kind::map && !child_of(point, "actor") && !child_of(point, "between");
      if (is_partial) return child_of(point, std::string(1, "xyz"[axis])).has_value();
      return kind_ == "scale" || is_used();
    });
  }

  [[nodiscard]] Node spelled(const AnyValue& value) const {
    const auto number = [scale = steps_to_a_unit()](float x) {
      return Node::unquoted(spell_number(std::round(x * scale) / scale));
    };
    if (const float* single = std::get_if<float>(&value)) return number(*single);
    if (const Color* color = std::get_if<Color>(&value)) return spell_color(*color, {});
    if (const Quat* q = std::get_if<Quat>(&value))
      return Node::List{number(q->x), number(q->y), number(q->z), number(q->w)};
    const Vec3* vector = std::get_if<Vec3>(&value);
    if (vector == nullptr) throw Refusal("this kind of value has no other source");
    const std::array parts{vector->x, vector->y, vector->z};
    Node::List list;
    Node::Map named;
    for (std::size_t axis = 0; axis < parts.size(); ++axis) {
      if (!names_axis(axis)) continue;
      list.push_back(number(parts[axis]));
      named.push_back({std::string(1, "xyz"[axis]), list.back()});
    }
    if (kind_ == "scale" && list.size() == 3 && parts[0] == parts[1] && parts[0] == parts[2]) return list.front();
    return names_axis(0) && names_axis(1) ? Node(std::move(list)) : Node(std::move(named));
  }

  /// A variable and a colour's spelling are carried over from the `model`.
  [[nodiscard]] Node spelled(const AnyValue& value, const std::optional<YamlNode>& model) const {
    const bool is_kept = model && (holds_variable(*model) || std::holds_alternative<Color>(value));
    return is_kept ? plain_data_of(*model) : spelled(value);
  }

  [[nodiscard]] Node start_node() const {
    return spelled(ends_.from, old_ == "keys" || old_ == "set" ? written_points().front() : written("from"));
  }

  [[nodiscard]] Node end_node() const {
    const bool is_an_end = !has("wave") && !is_closed() && old_ != "by" && old_ != "follow" && old_ != "face";
    if (is_an_end && new_ != "by") return spelled(ends_.to, written_points().back());
    if (holds_variable(written_points().back()))
      throw Refusal("its \"" + old_ + "\" comes from a variable, which \"" + new_ + "\" could not keep");
    return spelled(new_ == "by" ? step_ : ends_.to);
  }

  [[nodiscard]] Node time_node(Time time) const {
    const std::string duration = file_.text(at_.path / "duration");
    const bool has_unit = parse_time(duration, rate_).has_value() && time == length_;
    return Node::unquoted(has_unit ? duration : spell_time(tidy_time(time, rate_), {}, rate_));
  }

  [[nodiscard]] Node key_node(Time time, Node value, const Node& ease = {}) const {
    if (!ease) return Node::List{time_node(time), std::move(value)};
    return Node::Map{{"time", time_node(time)}, {"value", std::move(value)}, {"ease", ease}};
  }

  [[nodiscard]] bool must_be_sampled() const {
    return has("wave") || old_ == "follow" || is_closed() || spells_true(file_.text(at_.path / "smooth"));
  }

  [[nodiscard]] Node::List sampled_keys() const {
    const int spans = static_cast<int>(std::clamp(std::ceil(to_seconds(length_) * 8), 4.0, 64.0));
    const Time pass = scene_.clip(clip_).pass;
    Player player = scene_.player();
    Node::List keys;
    for (int i = 0; i <= spans; ++i) {
      const Time elapsed = std::min(pass * i / spans, pass - Time{1});
      keys.push_back(key_node(length_ * i / spans, spelled(motion_at(player, scene_, clip_, elapsed))));
    }
    return keys;
  }

  /// A key at each point, timed for a constant speed.
  [[nodiscard]] Node::List keys_along_path() const {
    std::vector<std::pair<double, YamlNode>> stops;
    Vec3 last = std::get<Vec3>(ends_.from);
    double distance = 0;
    for (const YamlNode point : written_points()) {
      if (holds_variable(point)) throw Refusal("a point of the path comes from a variable, so its time is not fixed");
      const Vec3 next = read_vector(point, std::get<Vec3>(ends_.from));
      const Vec3 leg = plus(next, std::exchange(last, next), -1);
      distance += std::hypot(leg.x, leg.y, leg.z);
      if (leg != Vec3()) stops.emplace_back(distance, point);
    }
    Node::List keys{key_node({}, start_node())};
    for (const auto& [reached, point] : stops) {
      const Time time = reached == distance ? length_ : to_time(length_ * (reached / distance));
      keys.push_back(key_node(time, plain_data_of(point), Node::unquoted("linear")));
    }
    if (stops.empty()) keys.push_back(key_node(length_, start_node()));
    return keys;
  }

  [[nodiscard]] Node::List new_keys() const {
    if (length_ == Time{}) return {key_node({}, end_node())};
    if (must_be_sampled()) return sampled_keys();
    if (old_ == "path") return keys_along_path();
    // Two keys with no ease are a smoothstep.
    Node ease = has("ease") ? plain_data_of(*written("ease")) : Node::unquoted("linear");
    const bool is_linear = std::holds_alternative<float>(ends_.to) || std::holds_alternative<Vec3>(ends_.to);
    if (old_ == "set" || (is_linear && same_word(ease.text(), "smoothstep"))) ease = {};
    return {key_node({}, start_node()), key_node(length_, end_node(), ease)};
  }

  [[nodiscard]] Node new_value() const {
    if (new_ == "keys") return new_keys();
    if (new_ == "follow") return name_node(leader_);
    if (new_ != "path") return end_node();
    Node::List points;
    const std::vector<YamlNode> old = written_points();
    for (std::size_t i = 1; old_ == "keys" && i + 1 < old.size(); ++i) points.push_back(plain_data_of(old[i]));
    points.push_back(end_node());
    return points;
  }

  void write_ease(YamlBuffer& buffer) const {
    const bool travels = fits_source("from", new_);
    const bool is_in_keys = new_ == "keys" && (old_ != "path" || must_be_sampled());
    if (is_in_keys || (!travels && new_ != "keys")) remove_wholly(buffer, at_.path / "ease");
    if (new_ == "keys" ? must_be_sampled() : !travels) remove_wholly(buffer, at_.path / "reverse");
    if (old_ != "keys" || !travels || has("ease") || written_points().size() != 2) return;
    const std::optional<YamlNode> ease = file_.find(at_.path / "keys" / std::size_t{1} / "ease");
    if (!ease || !same_word(ease->text(), "linear"))
      buffer.set(at_.path / "ease", ease ? plain_data_of(*ease) : Node::unquoted("smoothstep"));
  }

  void write_length(YamlBuffer& buffer) const {
    const bool has_fixed_duration = parse_time(file_.text(at_.path / "duration"), rate_).has_value();
    const bool is_implied = new_ == "keys" || new_ == "face" || (new_ == "set" && length_ == Time{});
    if (is_implied && has_fixed_duration) remove_wholly(buffer, at_.path / "duration");
    if (new_ == "face") remove_wholly(buffer, at_.path / "end");
    const bool end_decides = has("end") && scene_.clip(clip_).loops != loop_forever;
    if (has("speed") && !keeps("speed") && !is_implied) {
      replace_entry(buffer, at_.path, "speed", "duration", time_node(length_));
    } else if (!is_implied && !has("duration") && !has("speed") && !end_decides) {
      buffer.set(at_.path / "duration", time_node(length_));
    }
  }

  [[nodiscard]] CutscenePtr rewritten() const {
    YamlBuffer buffer = file_;
    if (scene_.track(clip_.track).in_sequence && !has("type")) {
      // The old source implied it.
      const std::string first(buffer.find(at_.path).value().children().front().text());
      buffer.insert(at_.path / "type", Node::unquoted(kind_), 0, std::array{std::string_view(first)});
    }
    replace_entry(buffer, at_.path, old_, new_, new_value());
    write_length(buffer);
    write_ease(buffer);
    for (const char* key : {"from", "speed", "wave", "smooth", "offset", "lag"}) {
      if (!keeps(key)) remove_wholly(buffer, at_.path / key);
    }
    // The end that is written has these in it.
    for (const char* key : {"turn", "stop_short", "closed"}) remove_wholly(buffer, at_.path / key);
    if (!keeps("wave") && scene_.clip(clip_).loops != loop_forever) remove_wholly(buffer, at_.path / "free_run");
    if (keeps("wave")) shift_phase(buffer);
    if (writes_from_) {
      require_literal(file_, at_.path / "from");
      remove_wholly(buffer, at_.path / "from");
      buffer.insert(at_.path / "from", has("wave") ? spelled(ends_.from) : start_node(), 0,
                    std::array{std::string_view(new_)});
    }
    if (offset_ != Vec3()) buffer.set(at_.path / "offset", vector_node(offset_));
    if (writes_after_) buffer.set(at_.path / "after", std::string(scene_.clip(clip_).holds ? "hold" : "release"));
    require_variables_kept(file_.find(at_.path).value(), std::array{buffer.find(at_.path).value()});
    return scene_.with(at_.file, buffer.bytes());
  }

  /// Changes the plan for the first thing that is amiss in `tried`, and says whether there was one.
  bool mend(const Cutscene& tried) {
    const ClipRef same = find_clip(tried.outline(), identify(scene_.outline(), clip_)).value_or(clip_);
    const Outline::Clip& old = scene_.clip(clip_);
    const Outline::Clip& now = tried.clip(same);
    const auto slack = static_cast<float>(2 / steps_to_a_unit());
    if (now.holds != old.holds && !std::exchange(writes_after_, true)) return true;
    if (fits_source("from", new_) && old.pass > Time{}) {
      const ClipEnds reached = motion_ends(tried, same);
      if (gap_between(reached.from, ends_.from) > slack && !std::exchange(writes_from_, true)) return true;
    }
    if (new_ == "by") {
      const AnyValue reached = motion_ends(tried, same).to;
      const AnyValue corrected = stepped(step_, step_between(reached, ends_.to));
      if (gap_between(std::exchange(step_, corrected), corrected) > slack) return true;
    }
    if (!scene_.track(clip_.track).parent || now.pass == Time{} || old.pass == forever ||
        std::chrono::abs(now.pass - old.pass) < std::chrono::milliseconds(1)) {
      return false;
    }
    length_ = to_time(length_ * (to_seconds(old.pass) / to_seconds(now.pass)));
    return true;
  }

  [[nodiscard]] CutscenePtr mended() {
    CutscenePtr tried = rewritten();
    for (int round = 0; round < 4 && mend(*tried); ++round) tried = rewritten();
    return tried;
  }

  /// Follows the actor that the clip went to, or else the nearest at its end that would make no circle.
  [[nodiscard]] CutscenePtr with_leader() {
    const Outline::Clip& clip = scene_.clip(clip_);
    const std::vector<Outline::Actor>& actors = scene_.outline().actors;
    const std::string& own = actors[scene_.track(clip_.track).actor.value()].name;
    const std::string target = file_.text(at_.path / old_ / "actor");
    Player player = scene_.player();
    player.seek(clip.start + (clip.pass == forever ? Time{} : std::max(clip.pass - Time{1}, Time{})));
    const auto place_of = [&](const std::string& actor) {
      return std::get<Vec3>(or_refuse(explain(player, actor + ".world_position")).value);
    };
    const Vec3 end = place_of(own);
    std::vector<std::pair<float, std::string>> leaders;
    for (const Outline::Actor& actor : actors) {
      if (actor.name == own || actor.name.find('/') != std::string::npos) continue;
      leaders.emplace_back(actor.name == target ? -1 : gap_between(place_of(actor.name), end), actor.name);
    }
    std::ranges::sort(leaders);
    constexpr std::size_t most_tried = 8;
    for (std::size_t i = 0; i < std::min(leaders.size(), most_tried); ++i) {
      leader_ = leaders[i].second;
      offset_ = plus(end, place_of(leader_), -1);
      if (gap_between(offset_, Vec3()) < 1e-3F) offset_ = {};
      if (CutscenePtr following = answer([this] { return mended(); })) return following;
    }
    if (leaders.empty()) throw Refusal("there is no other actor to follow");
    return mended();  // For its reason.
  }

  const Cutscene& scene_;
  ClipRef clip_;
  Location at_;
  const YamlBuffer& file_;
  FrameRate rate_;
  std::string kind_, old_, new_;
  ClipEnds ends_;

  // The plan.
  Time length_;  ///< Of a pass, in the time of the clip's file.
  AnyValue step_;
  std::string leader_;
  Vec3 offset_;
  bool writes_from_ = false, writes_after_ = false;
};

CutscenePtr with_cue(const Cutscene& scene, ClipRef clip, const std::string& source) {
  const Location at = scene.locate(clip);
  YamlBuffer buffer = scene.source(at.file);
  replace_entry(buffer, at.path, source_of(scene, clip), source, std::nullopt);
  for (const char* length : {"duration", "end"}) remove_wholly(buffer, at.path / length);
  return scene.with(at.file, buffer.bytes());
}

/// The maps that merge a clip in may override its source, and would then have two.
void require_unmerged(const Cutscene& scene, ClipRef clip) {
  const Location at = scene.locate(clip);
  const YamlBuffer& file = scene.source(at.file);
  const YamlNode own = file.find(at.path).value();
  if (own.anchor().empty()) return;
  for (const YamlNode map : all_within(file.document().root())) {
    const auto is_borrowed = [own](const YamlNode::Entry& entry) { return lies_in(entry.key, own); };
    if (map.kind() == YamlNode::Kind::map && !lies_in(map, own) && std::ranges::any_of(map.entries(), is_borrowed))
      throw Refusal(R"(this clip is merged into others with "<<", so the source can only be switched in the file)");
  }
}

void require_motion(const Cutscene& scene, ClipRef clip) {
  if (scene.clip(clip).left_out)
    throw Refusal("this is left out, so it has no motion to keep; pick the answer or the variables that lead to it");
}

}  // namespace

CutscenePtr with_source(const Cutscene& scene, ClipRef clip, const std::string& source) {
  if (std::ranges::count(sources_for(scene, clip), source) == 0)
    throw Refusal("this clip cannot have the source \"" + source + '"');
  if (source == source_of(scene, clip)) return scene.shared_from_this();
  require_unmerged(scene, clip);
  if (source == "emit" || source == "wait") return with_cue(scene, clip, source);
  require_motion(scene, clip);
  return SourceSwitch(scene, clip, source).run();
}

CutscenePtr with_target_fixed(const Cutscene& scene, ClipRef clip, const std::string& key) {
  require_motion(scene, clip);
  const Location at = scene.locate(clip);
  const ClipEnds ends = motion_ends(scene, clip);
  YamlBuffer buffer = scene.source(at.file);
  buffer.set(at.path / key, vector_node(std::get<Vec3>(key == "from" ? ends.from : ends.to)));
  if (key == "to") remove_wholly(buffer, at.path / "stop_short");
  return scene.with(at.file, buffer.bytes());
}

}  // namespace cueline::edit
