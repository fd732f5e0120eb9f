// The fields that the engine itself acts on, and how those of the kinds join them.
#include <algorithm>
#include <utility>

#include "cueline/detail/text.hpp"
#include "cueline/track_kind.hpp"

namespace cueline {
namespace {

using Scalar = Shape::Scalar;

Shape passes_shape() { return Shape::whole(1, 1e15) | Shape::word({"forever"}); }

std::vector<Field> timing_fields() {
  const Shape length = Shape::of(Scalar::length);
  return {
      {"duration", length | Shape::word({"forever"}), "The length of one pass."},
      {"end", Shape::of(Scalar::moment), "When the clip ends: a time or an anchor."},
      {"loops", passes_shape(), "How many passes. Default 1."},
      {"loop_mode", Shape::word({"restart", "ping_pong", "accumulate"}), "What follows each pass. Default restart."},
      {"loop_delay", length, "A wait between passes."},
      {"ease", Shape::of(Scalar::ease), "How progress maps to the way travelled. Default linear."},
      {"reverse", Shape::of(Scalar::boolean), "Progress runs from 1 to 0, before the ease."},
      {"weight", Shape::number(0), "The clip's weight in the mix. Default 1."},
      {"blend_in", length, "How long its weight takes to rise. Default: its overlap with the clip before."},
      {"blend_out", length, "How long its weight takes to fall. Default: its overlap with the clip after."},
      {"blend_ease", Shape::of(Scalar::ease), "The shape of both blends. Default smoothstep."},
      {"after", Shape::word({"hold", "release"}), "Whether the last value stays when the clip has ended."},
  };
}

void append(std::vector<Field>& fields, const std::vector<Field>& more) {
  fields.insert(fields.end(), more.begin(), more.end());
}

Shape track_shape(const TrackKind& kind) {
  std::vector<Field> clip{
      {"name", Shape::of(Scalar::name), "For anchors such as NAME.end; unique in the file."},
      {"start", Shape::of(Scalar::moment), "When the clip starts: a time or an anchor."},
      {"delay", Shape::of(Scalar::offset), "When it starts, from the end of the clip written before it. Default 0."},
  };
  append(clip, kind.clip_fields);
  std::vector<Field> track{
      {"type", Shape::word({kind.name}), kind.help, true},
      {"clips", Shape::list(Shape::record(std::move(clip))), "What happens on the track.", true},
      {"name", Shape::of(Scalar::text), "A label for the window and for code."},
      {"group", Shape::of(Scalar::text), "A label that several tracks share, for the window and for code."},
      {"mute", Shape::of(Scalar::boolean), "No values and no signals; the track's times still count."},
      {"weight", Shape::number(0, 1), "How much of the track's value is let through. Default 1."},
  };
  if (kind.actor != TrackKind::Actor::none) {
    const Shape name = Shape::of(Scalar::name);
    append(track, {{"actor", name | Shape::list(name, 1), "Whose track it is. With several, it is copied for each.",
                    kind.actor == TrackKind::Actor::required},
                   {"stagger", Shape::of(Scalar::offset), "How much later each copy runs than the one before."}});
  }
  append(track, kind.track_fields);
  return Shape::record(std::move(track));
}

Shape actor_shape(std::span<const TrackKind> kinds) {
  std::vector<Field> fields{
      {"parent", Shape::of(Scalar::name), "The actor in whose space this one lives."},
      {"count", Shape::whole(1, std::numeric_limits<double>::infinity()),
       "Declares that many actors: NAME_1, NAME_2 and so on."},
  };
  for (const TrackKind& kind : kinds) {
    for (const Property& property : kind.properties) {
      if (property.access != Property::Access::declared) continue;
      const Shape& own = property.shape;
      const bool usual = own.scalar == Scalar::none && own.items.empty() && own.fields.empty();
      fields.push_back({property.name, usual ? shape_of(property.type) : own, property.help});
    }
    append(fields, kind.actor_fields);
  }
  return Shape::record(std::move(fields));
}

Shape document_shape(std::span<const TrackKind> kinds, const Shape& curve) {
  std::vector<Field> fields{
      {"cueline", Shape::whole(1, 1), "The version of the format."},
      {"name", Shape::of(Scalar::text), "The title. Default: the file's name."},
      {"fps", Shape::of(Scalar::frame_rate), "For times such as 12f, frame stepping and export. Default 60."},
      {"duration", Shape::of(Scalar::moment) | Shape::word({"forever"}), "Default: the latest clip edge or marker."},
      {"loops", passes_shape(), "How many times the whole timeline plays. Default 1."},
      {"loop_mode", Shape::word({"restart", "ping_pong"}), "What follows each pass. Default restart."},
      {"after", Shape::word({"hold", "release"}), "With release, the base values come back when play ends."},
      {"markers", Shape::table(Shape::of(Scalar::moment)), "Named times, for use as anchors."},
      {"curves", Shape::table(curve), "Named key curves, for use as eases."},
      {"actors", Shape::table(actor_shape(kinds)), "Who takes part, with the base value of each property."},
      {"tracks", Shape::list(Shape::of(Scalar::any)), "What happens. Tracks on one property apply in order.", true},
  };
  for (const TrackKind& kind : kinds) append(fields, kind.document_fields);
  return Shape::record(std::move(fields));
}

/// A name that no file could spell, or that stands twice in one map.
const std::string* unusable_name(const std::vector<Field>& fields) {
  for (auto field = fields.begin(); field != fields.end(); ++field) {
    if (field->name != detail::canonical_word(field->name) || field->name.empty() ||
        std::ranges::find(fields.begin(), field, field->name, &Field::name) != field) {
      return &field->name;
    }
    const Shape& shape = field->shape;
    for (const Shape* inner : {&shape, shape.items.data(), shape.entries.data()}) {
      if (const std::string* name = inner == nullptr ? nullptr : unusable_name(inner->fields)) return name;
    }
  }
  return nullptr;
}

}  // namespace

std::vector<Field> with_timing(std::vector<Field> own, std::initializer_list<std::string_view> only) {
  for (Field& field : timing_fields()) {
    if (only.size() == 0 || std::ranges::find(only, field.name) != only.end()) own.push_back(std::move(field));
  }
  return own;
}

Registry::Registry() {
  shapes_.curve = Shape::keys(Shape::number(), Shape::number());
  shapes_.curve.min_items = 2;
  shapes_.document = document_shape({}, shapes_.curve);
}

Result<void> Registry::add(TrackKind kind) {
  const std::string name = kind.name;
  if (std::ranges::find(kinds_, name, &TrackKind::name) != kinds_.end()) {
    return failure("there is a track kind " + detail::quote(name) + " already");
  }
  Field track{name, track_shape(kind), kind.help};
  kinds_.push_back(std::move(kind));
  Shape document = document_shape(kinds_, shapes_.curve);
  const std::vector<Field> roots{{name == "document" ? "file" : "document", document}, track};
  if (const std::string* field = unusable_name(roots)) {
    kinds_.pop_back();
    return failure("the track kind " + detail::quote(name) + " cannot use the name " + detail::quote(*field) +
                   ": it is taken, or is not lower case with _ between words");
  }
  shapes_.document = std::move(document);
  if (kinds_.back().lower != nullptr) shapes_.tracks.push_back(std::move(track));
  return {};
}

const FormatShapes& shapes_of(const Registry& kinds) { return kinds.shapes_; }

}  // namespace cueline
