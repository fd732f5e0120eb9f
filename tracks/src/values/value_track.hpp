#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cueline/track_kind.hpp"
#include "values/motion.hpp"

// What the kinds whose clips have `to`, `by`, `set`, `keys` and `wave` have in common.
namespace cueline::tracks {

/// A kind for one property, with the fields that suit its type. `value` is how a value is written, if not as usual.
[[nodiscard]] TrackKind value_kind(Property property, std::string help, const std::optional<Shape>& value = {});

/// The same fields, for a kind that brings its own properties.
void add_value_fields(TrackKind& kind, ValueType type, const Shape& value);

/// The field of a clip that gives its values: the first, if there are several; or empty.
[[nodiscard]] std::string_view source_of(const Node& clip);

/// Whether it is a wave or an endless loop.
[[nodiscard]] bool may_run_free(const Node& clip);

/// Lowers such a track. A kind with more to say about its clips overrides the steps that it needs to.
class ValueTrack {
 public:
  ValueTrack(TrackLowering& track, ChannelId channel);
  ValueTrack(const ValueTrack&) = delete;
  ValueTrack& operator=(const ValueTrack&) = delete;
  virtual ~ValueTrack() = default;

  /// Change it before `lower`.
  [[nodiscard]] LayerDef& definition() { return definition_; }
  void lower();

 protected:
  enum class End : std::uint8_t { from, to };

  /// The components that the clip names.
  [[nodiscard]] virtual Mask mask_of(const ClipView& clip);
  [[nodiscard]] virtual Mask written_mask(const Node& value);
  virtual void lower_clip(const ClipView& clip);
  /// A written `from`, `set` or `to`. What it leaves out comes from the start value, or for `to` from `from`.
  [[nodiscard]] virtual Operand written_end(const ClipView& clip, const Node& value, End end, Operand from);
  /// The last word on where a `to` or a `by` ends.
  [[nodiscard]] virtual Operand final_to(const ClipView& /*clip*/, Operand /*from*/, Operand to) { return to; }
  /// What takes a `to` or a `by` with no wave from one end to the other; null for a ramp.
  [[nodiscard]] virtual std::shared_ptr<const Source> source_between(const ClipView& /*clip*/) { return nullptr; }
  /// Called for each clip that travels: along `motion`, or straight if that is null.
  virtual void travels(const ClipView& /*clip*/, const std::shared_ptr<const Motion>& /*motion*/) {}

  /// The written `from`, or the start value.
  [[nodiscard]] Operand from_of(const ClipView& clip);
  /// The components of `value` in `mask`, and those of `others` in the rest of `wanted`, which is the layer's mask by
  /// default.
  [[nodiscard]] Operand merge(Operand value, Mask mask, Operand others, std::optional<Mask> wanted = {});

  [[nodiscard]] TrackLowering& track() const { return *track_; }
  [[nodiscard]] Layer& layer() { return *layer_; }
  [[nodiscard]] std::size_t width() const;
  [[nodiscard]] bool ignores_from(const ClipView& clip) const { return relative_clip_ == clip.index; }

 private:
  [[nodiscard]] bool has_sound_fields(const ClipView& clip);
  [[nodiscard]] Operand moved_by(const ClipView& clip, Operand from);

  TrackLowering* track_;
  ValueType type_;
  LayerDef definition_;
  std::optional<Layer> layer_;
  std::optional<std::size_t> relative_clip_;
};

}  // namespace cueline::tracks
