// The part of a save that holds the base values which a game gave. They are in the order of their paths, so the bytes
// do not depend on the order of the game's calls, and one walk beside `paths_` restores them.

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <span>

#include "play/connections.hpp"
#include "play/save/saved_numbers.hpp"
#include "program/numbers.hpp"

namespace cueline::detail {

struct SavedBase {
  std::string_view path;
  bool pinned = false;
  bool is_text = false;
  std::string_view text{};
  SavedNumbers numbers{};
};

namespace {

SavedBase read_saved_base(ByteReader& in) {
  SavedBase base{.path = in.text(), .pinned = in.flag(), .is_text = in.flag()};
  if (base.is_text) {
    base.text = in.text();
    base.numbers.count = 1;
  } else {
    base.numbers = read_numbers(in);
  }
  return base;
}

bool could_be_given(const SavedBase& base, const PropertyRef& property) {
  if (property.read_only || base.is_text != (property.type == ValueType::text)) return false;
  const auto& [value, count] = base.numbers;
  switch (property.type) {
    case ValueType::boolean: return count == 1 && (value[0] == 0 || value[0] == 1);
    case ValueType::vector: return count == 2 || count == 3;
    case ValueType::vector2: return count == 2;
    case ValueType::vector4: return count == 4;
    case ValueType::color: return count == 3 || count == 4;
    case ValueType::hdr_color: return (count == 3 || count == 4) && settled(property.type, value) == value;
    case ValueType::whole: return count == 1 && settled(property.type, value) == value;
    case ValueType::quaternion: {
      constexpr double tolerance = 1e-6;
      const double square =
          (value[0] * value[0]) + (value[1] * value[1]) + (value[2] * value[2]) + (value[3] * value[3]);
      return count == 4 && std::abs(square - 1) < tolerance;
    }
    case ValueType::number:
    case ValueType::text: break;
  }
  return count == 1;
}

/// Unlike `==`, it tells 0 from -0.
bool have_same_bits(const Value& left, const SavedNumbers& right) {
  const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
  return std::ranges::equal(std::span(left).first(right.count), std::span(right.value).first(right.count), {}, bits,
                            bits);
}

}  // namespace

void Connections::save_base(ByteWriter& out) const {
  const auto is_saved = [](const Link& link) { return link.fits && link.own_components > 0; };
  out.natural(static_cast<std::uint64_t>(std::ranges::count_if(links_, is_saved)));
  for (const auto [index] : paths_) {
    const Link& link = links_[index];
    if (!is_saved(link)) continue;
    const bool is_text = link.property.type == ValueType::text;
    out.text(paths_[index]);
    out.flag(link.pinned);
    out.flag(is_text);
    if (is_text) {
      out.text(base_texts_[link.base_text]);
    } else {
      write_numbers(out, {link.base, link.own_components});
    }
  }
}

void Connections::check_base(ByteReader& in) const {
  std::string_view last_path;
  for (std::size_t left = in.count(); left > 0 && !in.failed(); --left) {
    const SavedBase base = read_saved_base(in);
    const std::uint32_t known = paths_.find(base.path);
    const std::optional<PropertyRef> property =
        known != none && links_[known].fits ? links_[known].property : find_property(evaluator_->program(), base.path);
    in.require(base.path > last_path && property && could_be_given(base, *property));
    last_path = base.path;
  }
}

void Connections::restore_base(ByteReader in) {
  auto own = paths_.begin();
  for (std::size_t left = in.count(); left > 0; --left) {
    const SavedBase base = read_saved_base(in);
    for (; own != paths_.end() && paths_[own->link] < base.path; ++own) drop_base(links_[own->link]);
    const bool is_known = own != paths_.end() && paths_[own->link] == base.path;
    const std::uint32_t link = is_known && links_[own->link].fits
                                   ? own->link
                                   : link_for(base.path, *find_property(evaluator_->program(), base.path));
    if (is_known) ++own;
    restore_base(link, base);
  }
  for (; own != paths_.end(); ++own) drop_base(links_[own->link]);
}

/// A base that is the same already is left alone, since a change makes the evaluator and the columns work again.
void Connections::restore_base(std::uint32_t link, const SavedBase& saved) {
  Link& data = links_[link];
  data.pinned = saved.pinned;
  if (saved.is_text) {
    if (data.own_components > 0 && base_texts_[data.base_text] == saved.text) return;
    std::string_view text = saved.text;
    take(link, members_of(text, ValueType::text));
  } else if (data.own_components != saved.numbers.count || !have_same_bits(data.base, saved.numbers)) {
    data.base = saved.numbers.value;
    data.own_components = saved.numbers.count;
    apply_base(link);
  }
}

void Connections::drop_base(Link& link) {
  if (!link.fits || link.own_components == 0) return;
  link.own_components = 0;
  link.pinned = false;
  if (link.property.channel != none) give_base(link.property.channel, declared_base(link.property));
}

}  // namespace cueline::detail
