#include "edit/cutscene/split.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cueline/explain.hpp"
#include "edit/cutscene/anchors.hpp"
#include "edit/cutscene/clip_names.hpp"
#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/ease_parts.hpp"
#include "edit/cutscene/key_edits.hpp"
#include "edit/cutscene/likeness.hpp"
#include "edit/cutscene/parts.hpp"
#include "edit/cutscene/points.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/cutscene/timing.hpp"
#include "edit/cutscene/vectors.hpp"
#include "edit/refusal.hpp"
#include "edit/text/items.hpp"

namespace cueline::edit {
namespace {

double distance_apart(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

/// Rounds to a power of ten that is at most a thousandth of the way from `from` through it to `to`.
float rounded_on_way(float from, float middle, float to) {
  const double way = std::abs(middle - from) + std::abs(to - middle);
  if (!(way > 0)) return middle;
  const double unit = std::pow(10.0, std::min(0.0, std::floor(std::log10(way)) - 3));
  return static_cast<float>(std::round(middle / unit) * unit);
}

AnyValue rounded_between(const std::optional<ClipEnds>& ends, AnyValue middle) {
  if (!ends) return middle;
  const Components from = components_of(ends->from);
  const Components to = components_of(ends->to);
  const auto shorten = [&](float& number, std::size_t axis) {
    number = rounded_on_way(static_cast<float>(from.at(axis)), number, static_cast<float>(to.at(axis)));
  };
  if (float* number = std::get_if<float>(&middle)) shorten(*number, 0);
  if (Vec3* vector = std::get_if<Vec3>(&middle)) {
    shorten(vector->x, 0);
    shorten(vector->y, 1);
    shorten(vector->z, 2);
  }
  return middle;
}

class Splitter {
 public:
  Splitter(const Cutscene& scene, ClipRef ref, Time time)
      : scene_(scene),
        ref_(ref),
        clip_(scene.clip(ref)),
        at_(scene.locate(ref)),
        file_(scene.source(at_.file)),
        buffer_(file_),
        first_(at_.path),
        second_(first_.parent() / (std::get<std::size_t>(first_.steps.back()) + 1)),
        time_(time),
        offset_(to_time((time - clip_.start) * speed_of_file(scene, ref))) {}

  [[nodiscard]] CutscenePtr split() {
    require_splittable();
    const std::optional<ClipKeys> keys = keys_of(scene_, ref_);
    if (!keys && (has("keys") || (has("volume") && !read_number(file_.text(first_ / "volume")))))
      throw Refusal("its keys or its volume come from a variable");
    const std::optional<std::size_t> cut_key = keys ? key_at_cut(*keys) : std::nullopt;
    buffer_.duplicate(first_);
    split_times();
    if (keys) split_keys(*keys, cut_key);
    if (has("file")) shift_clip_in(buffer_, second_, to_time((time_ - clip_.start) * playback_speed(scene_, ref_)));
    if (has("wave")) {
      shift_phase();
    } else if (has("to") || has("by") || has("path")) {
      split_motion();
    }
    shorten_times(keys);
    require_variables_kept(file_.find(first_).value(),
                           std::array{buffer_.find(first_).value(), buffer_.find(second_).value()});
    hand_name_on();
    return scene_.with(at_.file, buffer_.bytes());
  }

 private:
  [[nodiscard]] bool has(const char* key) const { return file_.find(first_ / key).has_value(); }
  [[nodiscard]] double share() const { return to_seconds(time_ - clip_.start) / to_seconds(clip_.pass); }
  [[nodiscard]] bool is_step() const { return scene_.track(ref_.track).in_sequence; }

  void require_splittable() const {
    const std::string& kind = scene_.track(ref_.track).kind;
    if (clip_.left_out || time_ <= clip_.start || time_ >= clip_.end) throw Refusal("the clip is not playing there");
    if (kind == "dialogue" || kind == "signal" || has("wait")) throw Refusal("a line or a wait cannot be split");
    if (clip_.loops != 1 || clip_.reverse) throw Refusal("a clip that loops or runs in reverse cannot be split");
    if (is_step() && starts_with_next_step(scene_, ref_) && first_.parent().steps.back() != Step("together"))
      throw Refusal("a step in the background cannot be split");
    const auto is_anchored = [](YamlNode node) { return !node.anchor().empty(); };
    if (is_written_elsewhere(file_, first_) || std::ranges::any_of(all_within(*file_.find(first_)), is_anchored))
      throw Refusal("a clip that aliases share cannot be split");
  }

  /// The second part follows on from the first, and ends as the clip did.
  void split_times() {
    buffer_.remove_if_there(first_ / "blend_out");
    for (const char* key : {"blend_in", "start", "delay"}) buffer_.remove_if_there(second_ / key);
    if (is_step() && starts_with_next_step(scene_, ref_))
      buffer_.set_own(second_ / "delay", shifted_time(file_, first_ / "delay", offset_));
    const bool keeps_speed = is_timed_by_speed(scene_, ref_) && clip_.ease == Ease();
    if (keeps_speed || (has("keys") && !has("duration") && !has("end"))) return;

    const std::string duration = file_.text(first_ / "duration");
    const bool has_length = static_cast<bool>(parse_time(duration, frame_rate_of(file_)));
    require_literal(file_, first_ / "duration");
    buffer_.set_own(first_ / "duration", spell_time(offset_, has_length ? duration : "", frame_rate_of(file_)));
    buffer_.remove_if_there(first_ / "end");
    if (has_length) buffer_.set_own(second_ / "duration", shifted_time(file_, first_ / "duration", -offset_));
    if (!is_timed_by_speed(scene_, ref_)) return;
    const Time rest = to_time((clip_.end - time_) * speed_of_file(scene_, ref_));
    buffer_.set_own(second_ / "duration", spell_time(tidy_time(rest, frame_rate_of(file_)), {}, frame_rate_of(file_)));
    for (const Path& part : {first_, second_}) buffer_.remove(part / "speed");
  }

  [[nodiscard]] Time time_among(const ClipKeys& keys) const {
    return keys.stretch == 1 ? offset_ : tidy_time(keys.among_keys(time_), frame_rate_of(file_));
  }

  /// Nothing if the cut comes after the last key, as it may in a sound.
  std::optional<std::size_t> key_at_cut(const ClipKeys& keys) {
    if (keys.is_warped) throw Refusal("keys that an ease warps cannot be split");
    if (is_written_elsewhere(file_, keys.list.path)) throw Refusal("keys that aliases share cannot be split");
    if (time_among(keys) > keys.keys.back().time) return std::nullopt;
    return prepare_cut(buffer_, keys, time_among(keys));
  }

  void split_keys(const ClipKeys& keys, std::optional<std::size_t> cut) {
    const Path later = second_ / keys.list.path.steps.back();
    if (!cut) {
      buffer_.set(later, short_number(keys.values_at(offset_)[0]));
      return;
    }
    const std::size_t count = one_or_many(buffer_.find(later)).size();
    std::vector<Path> dropped;
    for (std::size_t key = 0; key < count; ++key) {
      if (key != cut) dropped.push_back((key < cut ? later : keys.list.path) / key);
    }
    buffer_.remove_all(dropped);
    buffer_.remove_if_there(later / std::size_t{0} / "ease");
    buffer_.batch([&] {
      for (std::size_t key = 0; key < count - *cut; ++key) {
        const Path when = later / key / time_step(buffer_.find(later / key).value());
        buffer_.set(when, shifted_time(buffer_, when, -time_among(keys)));
      }
    });
  }

  void shift_phase() {
    const Path wave = first_ / "wave";
    for (const char* key : {"period", "phase"}) require_literal(file_, wave / key);
    const std::string period = file_.text(wave / "period");
    const double turns =
        to_seconds(offset_) / to_seconds(parse_time(period, frame_rate_of(file_)).value_or(std::chrono::seconds(1)));
    Node keys = plain_data_of(*file_.find(wave));
    if (keys.kind() != Node::Kind::map) keys = Node::Map{{"shape", keys}};
    buffer_.set_own_value(second_ / "wave", keys);
    buffer_.set(second_ / "wave" / "phase", short_number(read_number(file_.text(wave / "phase")).value_or(0) + turns));
  }

  /// What the clip itself gives at the cut, in its track's space.
  [[nodiscard]] AnyValue value_at_cut() const {
    Player player = scene_.player();
    player.seek(time_);
    const Explanation why = or_refuse(explain(player, scene_.track(ref_.track).paths.at(0)));
    for (const Explanation::Layer& layer : why.layers) {
      const auto input = std::ranges::find(layer.inputs, ref_.clip, &Explanation::Input::clip);
      if (layer.track == ref_.track && input != layer.inputs.end()) return input->value;
    }
    throw Refusal("the clip gives no value there, so it cannot be split");
  }

  /// A value in the form of the one at `model`, if that is plain numbers.
  [[nodiscard]] Node written_like(const Path& model, const AnyValue& value) const {
    Components numbers = components_of(value);
    for (double& number : numbers) number = read_number(spell_float(static_cast<float>(number))).value_or(number);
    if (std::holds_alternative<Quat>(value)) {
      return Node::List{short_number(numbers[0]), short_number(numbers[1]), short_number(numbers[2]),
                        short_number(numbers[3])};
    }
    require_literal(file_, model);
    const YamlNode written = file_.find(model).value();
    const Vec3* vector = std::get_if<Vec3>(&value);
    const bool is_uniform = vector != nullptr && vector->x == vector->y;
    const bool fits = written.kind() == YamlNode::Kind::scalar ? is_uniform : component_count(written) > 0;
    return vector == nullptr || fits ? value_like(written, numbers) : vector_node(*vector);
  }

  void split_motion() {
    const AnyValue middle = rounded_between(ends_of(scene_.player(), ref_.track, ref_.clip), value_at_cut());
    const Path source = has("path") ? first_ / "path" / std::size_t{0} : first_ / (has("by") ? "by" : "to");
    // The value at the cut would be written as a number.
    if (!has("by")) require_literal(file_, first_ / "from");
    if (has("ease")) {
      buffer_.set_own_value(first_ / "ease", part_of_ease(clip_.ease, 0, share()));
      buffer_.set_own_value(second_ / "ease", part_of_ease(clip_.ease, share(), 1));
    }
    // A clip that holds leaves its last value for the next to start from.
    if (clip_.holds && clip_.weight == 1) {
      buffer_.remove_if_there(second_ / "from");
    } else {
      buffer_.set_own_value(second_ / "from", written_like(source, middle));
    }
    if (has("path")) {
      split_path(written_like(source, middle));
    } else if (has("by")) {
      split_distance(middle);
    } else {
      buffer_.set_own_value(source, written_like(source, middle));
      for (const char* key : {"turn", "stop_short"}) buffer_.remove_if_there(first_ / key);
    }
  }

  void split_distance(const AnyValue& middle) {
    const std::optional<ClipEnds> ends = ends_of(scene_.player(), ref_.track, ref_.clip);
    if (!ends || std::holds_alternative<Quat>(middle)) throw Refusal(R"(a turn "by" an orientation cannot be split)");
    require_literal(file_, first_ / "by");
    const YamlNode whole = file_.find(first_ / "by").value();
    Components gone = components_of(middle);
    Components left{};
    for (std::size_t component = 0; component < gone.size(); ++component) {
      gone.at(component) = std::round((gone.at(component) - components_of(ends->from).at(component)) * 1e3) / 1e3;
      left.at(component) = read_component(whole, component).value_or(0) - gone.at(component);
    }
    buffer_.set_own_value(first_ / "by", value_like(whole, gone));
    buffer_.set_own_value(second_ / "by", value_like(whole, left));
  }

  void split_path(const Node& middle) {
    if (!takes_path_points(scene_, ref_) || is_written_elsewhere(file_, first_ / "path"))
      throw Refusal("a path that holds a variable or is shared cannot be split");
    const std::vector<ControlPoint> points = points_of(scene_, ref_, scene_.player());
    std::vector<double> reached{0};
    for (std::size_t i = 1; i < points.size(); ++i)
      reached.push_back(reached.back() + distance_apart(points[i - 1].position, points[i].position));
    const double cut = clip_.ease(share()) * reached.back();
    std::vector<Path> dropped;
    for (std::size_t stop = 0; stop + 1 < points.size(); ++stop) {
      const bool is_passed = reached[stop + 1] < cut && stop + 2 < points.size();
      dropped.push_back((is_passed ? second_ : first_) / "path" / stop);
    }
    insert_item(buffer_, first_ / "path", dropped.size(), middle);
    buffer_.remove_all(dropped);
  }

  /// The playhead is on a frame, which in seconds may take nine decimals.
  void shorten_times(const std::optional<ClipKeys>& keys) {
    std::vector<Path> times{first_ / "duration", second_ / "duration", second_ / "delay", second_ / "clip_in"};
    for (const Path& part : keys ? std::vector{first_, second_} : std::vector<Path>()) {
      const Path list = part / keys->list.path.steps.back();
      const std::vector<YamlNode> items = buffer_.find(list).value().children();
      for (std::size_t key = 0; key < items.size(); ++key) times.push_back(list / key / time_step(items[key]));
    }
    const YamlNode whole = file_.find(first_).value();
    const std::string_view old = file_.document().text().substr(whole.begin(), whole.end() - whole.begin());
    const FrameRate rate = frame_rate_of(file_);
    buffer_.batch([&] {
      for (const Path& path : times) {
        const std::string text = buffer_.text(path);
        const Result<Time> time = parse_time(text, rate);
        const bool is_long = text.size() - std::min(text.find('.'), text.size()) > std::string_view(".1234ms").size();
        if (time && is_long && old.find(text) == std::string_view::npos) buffer_.set(path, spell_time(*time, {}, rate));
      }
    });
  }

  void hand_name_on() {
    const std::string name = file_.text(first_ / "name");
    if (name.empty()) return;
    const std::string heir = ClipNames(file_).take(name);
    buffer_.set_own(second_ / "name", heir);
    std::vector<Replacement> renamed;
    for (const WrittenAnchor& anchor : anchors_of(buffer_)) {
      if (anchor.name == name && same_word(anchor.edge, ".end")) renamed.push_back(anchor.renamed(heir));
    }
    buffer_.replace_all(renamed);
  }

  const Cutscene& scene_;
  ClipRef ref_;
  const Outline::Clip& clip_;
  Location at_;
  const YamlBuffer& file_;
  YamlBuffer buffer_;
  Path first_, second_;
  Time time_;
  Time offset_;  ///< Of the cut from the clip's start, in its own file's time.
};

CutscenePtr with_checked_split(const Cutscene& scene, ClipRef clip, Time time) {
  CutscenePtr split = Splitter(scene, clip, time).split();
  if (!keeps_clip_edges(scene, *split)) throw Refusal("it cannot be split there: other clips would move");
  const std::optional<std::string> changed = property_that_differs(scene, *split, clip);
  if (!changed) return split;
  if (scene.track(clip.track).kind == "timeline") {
    throw Refusal("it cannot be split there: the nested file would move \"" + *changed +
                  R"(" again from where the first part leaves it; give its moves a "from")");
  }
  throw Refusal("it cannot be split there: its two parts would give \"" + *changed + "\" other values");
}

}  // namespace

CutscenePtr with_clip_split(const Cutscene& scene, ClipRef clip, Time time) {
  try {
    return with_checked_split(scene, clip, time);
  } catch (const Refusal& refusal) {
    // It may be one of many that are split together.
    throw Refusal(placed_at(scene, clip, refusal.reasons()));
  }
}

}  // namespace cueline::edit
