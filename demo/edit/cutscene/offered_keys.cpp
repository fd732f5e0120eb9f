// The format's tables say which keys a kind has. Which of them go together is decided where a kind is lowered, so it is
// said again here; a test holds the two to each other.
#include "edit/cutscene/offered_keys.hpp"

#include <algorithm>
#include <initializer_list>
#include <map>

#include "edit/cutscene/sources.hpp"
#include "edit/cutscene/spelling.hpp"

namespace cueline::edit {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// `50ms` for a help text that ends with "Default 50ms.".
std::string_view default_in(std::string_view help) {
  constexpr std::string_view lead = "Default ";
  const std::size_t begin = help.rfind(lead);
  if (begin == std::string_view::npos) return {};
  help.remove_prefix(begin + lead.size());
  help.remove_suffix(help.ends_with(" s.") ? 3 : 1);
  return help;
}

std::string form_to_type(const cueline::Field& field) {
  const Shape& shape = field.shape;
  if (const std::string_view list = default_in(field.help); list.starts_with('['))
    return std::string(list.substr(1, list.size() - 2));
  if (field.name == "when") return "name: >= 1";
  if (field.name == "clamp") return "low, high";
  if (!shape.entries.empty() || shape.scalar == Shape::Scalar::any) return "{name: value}";
  if (shape.scalar != Shape::Scalar::none || !shape.words.empty()) return {};
  return shape.min_items == 2 ? "x, y" : shape.min_items == 4 ? "x, y, z, w" : "";
}

class KeyOfferer {
 public:
  KeyOfferer(const Cutscene& scene, const EditTarget& subject, const KeyedPart& part)
      : scene_(scene),
        subject_(subject),
        part_(part),
        clip_(part.key.empty() ? std::get_if<ClipRef>(&subject) : nullptr),
        source_(clip_ != nullptr ? source_of(scene, *clip_) : "") {}

  [[nodiscard]] std::optional<OfferedKey> offer(const cueline::Field& field) const {
    const std::string& key = field.name;
    if (has(key) || !(clip_ != nullptr ? clip_takes(key) : part_takes(key))) return std::nullopt;
    OfferedKey offered{.field = &field, .displaces = rivals_of(key)};
    std::erase_if(offered.displaces, [this](const std::string& rival) { return !has(rival); });
    offered.seldom = !is_usual(key, offered.displaces.empty());
    if (offered.displaces.empty()) offered.fallback = fallback_of(field);
    offered.hint = offered.displaces.empty() ? form_to_type(field) : "in place of " + offered.displaces.front();
    return offered;
  }

 private:
  [[nodiscard]] bool has(std::string_view key) const { return part_.written(key).has_value(); }

  [[nodiscard]] std::string_view text(std::string_view key) const {
    const std::optional<YamlNode> value = part_.written(key);
    return value ? value->text() : std::string_view();
  }

  [[nodiscard]] const Outline::Track& track() const { return scene_.track(clip_->track); }
  [[nodiscard]] bool loops_for_ever() const { return same_word(text("loops"), "forever"); }

  [[nodiscard]] bool clip_takes(std::string_view key) const {
    const Time pass = scene_.clip(*clip_).pass;
    const bool is_loop_key = is_among(key, {"loops", "loop_mode", "loop_delay"});
    const bool has_no_length = source_ == "emit" || source_ == "face";
    if (is_among(key, {"choose", "options"})) return false;
    if (is_among(key, {"duration", "end"}) && has_no_length) return false;
    if (key == "end" && track().in_sequence) return spells_true(text("background"));
    if (has("choose")) return !is_among(key, {"wait", "linger", "background"});
    if (is_loop_key && pass == Time{} && !has("speed")) return false;
    if ((is_loop_key || key == "reverse") && pass == forever && track().kind != "audio") return false;
    if (track().kind == "active" && key == "set") return track().clips.size() == 1;
    if (source_.empty()) return true;

    if (source_ == "face" &&
        is_among(key, {"ease", "reverse", "weight", "blend_in", "blend_out", "blend_ease", "after"}))
      return false;
    if (is_among(key, {"ease", "speed"}) && has("wave")) return false;
    if (key == "wave" && has("speed")) return false;
    if (key == "free_run") return has("wave") || loops_for_ever();
    if (key == "stop_short" && has("to") && child_of(*part_.written("to"), "stop_short")) return false;
    return fits_source(key, source_);
  }

  [[nodiscard]] bool part_takes(std::string_view key) const {
    const bool is_target = has("actor") || has("between");
    if (part_.key.empty()) return key == "spacing" ? has("count") : key != "cueline";
    if (part_.key == "wave" && is_among(key, {"gap", "blinks", "blink"})) return same_word(text("shape"), "flicker");
    if (part_.key == "look" && key == "frame_size") return has("sprite");
    if (part_.key == "look" && key == "animations") return has("frame_size") || has("atlas");
    if (is_among(key, {"x", "y", "z"})) return !is_target;
    if (key == "offset") return is_target;
    // A clip has a `stop_short` of its own, and the forms of an orientation do not mix.
    return !is_among(key, {"stop_short", "axis", "angle", "euler", "latest"});
  }

  [[nodiscard]] std::vector<std::string> rivals_of(std::string_view key) const {
    if (part_.key == "look" && is_among(key, {"shape", "sprite", "atlas"})) {
      if (key == "sprite") return {"shape", "atlas"};
      if (key == "atlas") return {"shape", "sprite", "frame_size"};
      return {"sprite", "atlas", "frame_size", "animations"};
    }
    if (!part_.key.empty() && is_among(key, {"actor", "between"})) return {"actor", "between", "x", "y", "z"};
    if (!part_.key.empty() && is_among(key, {"frames", "tag"})) return {"frames", "tag"};
    if (clip_ == nullptr) return {};
    if (is_among(key, {"start", "delay"})) return {"start", "delay"};
    if (key == "wave" && !source_.empty()) return {"ease"};
    // On a clip with no source, `speed` is how fast it plays and not its length.
    std::vector<std::string> lengths{"duration"};
    if (!source_.empty()) lengths.emplace_back("speed");
    if (!loops_for_ever()) lengths.emplace_back("end");
    return std::ranges::count(lengths, key) > 0 ? lengths : std::vector<std::string>();
  }

  [[nodiscard]] bool is_usual(std::string_view key, bool stands_alone) const {
    if (!part_.key.empty()) {
      const std::string whole = part_.key + '.' + std::string(key);
      if (!stands_alone) return false;
      return is_among(whole, {"wave.period", "to.offset", "look.shape", "look.size", "stage.size", "stage.background",
                              "stage.camera"});
    }
    if (clip_ == nullptr) {
      if (key == "when") return std::holds_alternative<StepRef>(subject_);
      return is_among(key, {"name", "delay", "background", "again", "once", "weight", "mix", "animator", "scale",
                            "rotation", "color", "opacity", "active", "parent", "fps", "duration", "loops"});
    }
    if (is_among(key, {"start", "delay"})) return stands_alone && (key == "start") == opens_a_track();
    if (key == "loop_mode") return has("loops");
    if (key == "closed") return source_ == "path";
    if (key == "ease") return source_ != "set" && source_ != "follow";
    if (is_among(key, {"blend_in", "blend_out"})) return scene_.clip(*clip_).pass > Time{};
    return is_among(key, {"name", "duration", "speed", "from", "smooth", "offset", "stop_short", "typing", "wait",
                          "mood", "voice", "volume", "clip_in", "loops"}) ||
           (key == "data" && track().kind == "signal");
  }

  [[nodiscard]] bool opens_a_track() const { return clip_->clip == 0 && !track().in_sequence; }

  /// What depends on the clip's place, its neighbours or its file.
  [[nodiscard]] std::optional<std::string> fallback_in_clip(const std::string& key) const {
    const Outline::Clip& clip = scene_.clip(*clip_);
    const auto spelled = [this](Time time) {
      return time == forever ? "forever" : spell_time(time, {}, frame_rate_of(scene_.source(track().file)));
    };
    if (is_among(key, {"start", "delay"})) return key == "delay" || opens_a_track() ? "0" : "";
    if (key == "duration") return spelled(clip.pass);
    if (key == "blend_in") return spelled(clip.blend_in);
    if (key == "blend_out") return spelled(clip.blend_out);
    if (key == "after") return clip.holds ? "hold" : "release";
    if (key == "background" && track().kind == "audio" && !has("duration")) return "true";
    if (track().kind != "dialogue" || !is_among(key, {"typing", "wait", "linger"})) return std::nullopt;
    for (const std::string& file : scene_.file_and_includes(track().file)) {
      if (std::string set = scene_.source(file).text(Path() / "dialogue" / key); !set.empty()) return set;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string fallback_of(const cueline::Field& field) const {
    static const std::map<std::string_view, std::string_view> unsaid{
        {"scale", "1"},    {"opacity", "1"},    {"active", "true"},   {"loop", "true"},   {"mix", "override"},
        {"after", "hold"}, {"blend", "normal"}, {"filter", "linear"}, {"sort", "written"}};
    const std::string& key = field.name;
    if (const std::optional<std::string> own = clip_ != nullptr ? fallback_in_clip(key) : std::nullopt) return *own;
    if (const std::string_view said = default_in(field.help); !said.empty() && said.find(' ') == std::string_view::npos)
      return std::string(said);
    if (const auto known = unsaid.find(key); known != unsaid.end()) return std::string(known->second);
    if (key == "color" && part_.key.empty()) return "#ffffff";
    if (is_among(key, {"rotation", "delay", "loop_delay", "clip_in", "stagger", "stop_short", "phase", "phase_step",
                       "rest", "seed", "layer"})) {
      return "0";
    }
    return field.shape.scalar == Shape::Scalar::boolean && key != "set" ? "false" : "";
  }

  const Cutscene& scene_;
  const EditTarget& subject_;
  const KeyedPart& part_;
  const ClipRef* clip_;  ///< Null unless the part is a clip's own map.
  std::string source_;
};

}  // namespace

std::vector<OfferedKey> keys_offered(const Cutscene& scene, const EditTarget& subject, const KeyedPart& part) {
  const KeyOfferer offerer(scene, subject, part);
  std::vector<OfferedKey> offered;
  for (const cueline::Field& field : part.shape->fields) {
    if (std::optional<OfferedKey> key = offerer.offer(field)) offered.push_back(std::move(*key));
  }
  return offered;
}

}  // namespace cueline::edit
