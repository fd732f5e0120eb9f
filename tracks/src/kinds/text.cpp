#include "kinds/text.hpp"

#include <algorithm>
#include <array>

#include "cueline/detail/text.hpp"
#include "values/picked.hpp"

namespace cueline::tracks {
namespace {

// A line of text takes these along through the mixer, beside its index, so that they are the winning clip's.
constexpr std::size_t opacity_lane = 1;
constexpr std::size_t reveal_lane = 2;
constexpr std::size_t from_clip_lane = 3;

class LineSource final : public Source {
 public:
  LineSource(double typing, std::size_t characters) : typing_(typing), characters_(static_cast<double>(characters)) {}

  [[nodiscard]] Value value(const Sample& sample) const override {
    const bool types = typing_ > 0 && characters_ > 0 && !sample.ended;
    const double reveal = types ? std::min(to_seconds(sample.elapsed) * typing_ / characters_, 1.0) : 1;
    return {sample.to[0], std::clamp(sample.weight, 0.0, 1.0) * sample.track_weight, reveal, 1};
  }
  [[nodiscard]] std::string describe() const override {
    return typing_ > 0 ? "typing " + detail::format_number(typing_) + " characters a second" : "";
  }

 private:
  double typing_;
  double characters_;
};

Value text_opacity_formula(std::span<const Value> text) {
  if (text[0][from_clip_lane] != 0) return {text[0][opacity_lane]};
  return {text[0][0] != 0 ? 1.0 : 0.0};
}

Value text_reveal_formula(std::span<const Value> text) {
  return {text[0][from_clip_lane] != 0 ? text[0][reveal_lane] : 1};
}

void warn_of_late_waits(TrackLowering& track) {
  for (const ClipView& clip : track.clips()) {
    const Node* wait = track.wait_at(clip.end);
    if (wait == nullptr || clip.end == clip.start || clip.fields["after"].text() == "hold") continue;
    track.warn(*wait, "this wait is right at the end of the text clip on line " +
                          std::to_string(clip.fields.place().line) +
                          R"(, when the text has already gone; put the "wait" on that clip instead)");
  }
}

void lower_text(TrackLowering& track) {
  const std::array text{track.channel("text")};
  Layer layer = track.layer({.channel = text[0], .blend = Blend{Blend::pick_active}});
  for (const ClipView& clip : track.clips()) {
    const Node& fields = clip.fields;
    const double typing = fields["typing"].number();
    if (fields["typing"] && typing == 0) track.error(fields["typing"], R"("typing" must be above 0)");
    if (typing > 0 && clip.end == clip.start)
      track.warn(fields["typing"], R"(a clip of length 0 has no time to type; give it a "duration")");
    const Operand line = track.constant(track.read(fields["set"], ValueType::text).value);
    layer.feed(clip, line, line,
               std::make_shared<const LineSource>(typing, detail::count_characters(fields["set"].text())));
    if (fields["wait"]) track.cue(clip, {.name = fields["wait"].text(), .waits = true, .at_last_tick = true});
  }
  track.derive(track.channel("text_opacity"), text_opacity_formula, text);
  track.derive(track.channel("text_reveal"), text_reveal_formula, text);
  if (!track.fields()["mute"].boolean()) track.defer(warn_of_late_waits);
}

}  // namespace

TrackKind text_kind() {
  TrackKind kind = picked_kind(
      {"text", ValueType::text, {}, "The words that it shows."}, "Shows lines of text, such as dialogue.",
      {{"set", Shape::of(Shape::Scalar::text), "The line; with no length, from then on.", true},
       {"typing", Shape::number(0), "How many characters a second are revealed."},
       {"wait", Shape::of(Shape::Scalar::name), "A wait at the clip's last tick, so that the line stays up."}});
  kind.properties.push_back({.name = "text_opacity", .base = {1}, .access = Property::Access::read_only});
  kind.properties.push_back({.name = "text_reveal", .base = {1}, .access = Property::Access::read_only});
  kind.lower = lower_text;
  return kind;
}

}  // namespace cueline::tracks
