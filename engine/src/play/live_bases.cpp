// Objects of the game that are read, in each frame, as base values.
#include <utility>

#include "basics/memory.hpp"
#include "play/connections.hpp"

namespace cueline::detail {

Result<void> Connections::bind_base(std::string_view path, const Members& members, std::unique_ptr<Accessor> accessor,
                                    std::uint64_t id) {
  const Result<std::uint32_t> index = link_for_base(path, members);
  if (!index) return index.error();
  Link& link = links_[*index];
  if (link.live_base == none) {
    link.live_base = static_cast<std::uint32_t>(live_bases_.size());
    live_bases_.emplace_back();
  }
  calls_back_ = calls_back_ || accessor != nullptr;
  retire(std::exchange(live_bases_[link.live_base], {*index, members, std::move(accessor), id}).accessor);
  if (link.members.count > 0) {
    // The columns stop writing the bound object at the next write, which must find the room for that.
    enlist(*index);
    ++dropped_;
  }
  return {};
}

void Connections::unbind_base(std::string_view path) {
  const std::uint32_t link = paths_.find(path);
  if (link != none && has_live_base(links_[link])) unbind_base(link, live_bases_[links_[link].live_base].id);
}

void Connections::unbind_base(std::uint32_t link, std::uint64_t id) {
  if (!has_live_base(links_[link])) return;
  LiveBase& live = live_bases_[links_[link].live_base];
  if (live.id != id) return;
  live.members = {};
  retire(std::move(live.accessor));
}

std::pair<std::uint32_t, std::uint64_t> Connections::live_base_of(std::string_view path) const {
  const std::uint32_t link = paths_.find(path);
  return {link, live_bases_[links_[link].live_base].id};
}

bool Connections::would_change(const Link& link, const Members& members) const {
  if (link.own_components < members.count) return true;
  if (link.property.type == ValueType::text) return base_texts_[link.base_text] != fetch_text(members);
  return base_from(link.property, members).value_or(link.base) != link.base;
}

/// A getter may bind or unbind, so nothing is kept across a call to one.
void Connections::read_live_bases() {
  // NOLINTNEXTLINE(modernize-loop-convert): the list may grow meanwhile.
  for (std::size_t i = 0, count = live_bases_.size(); i < count; ++i) {
    const std::uint32_t link = live_bases_[i].link;
    const std::uint64_t id = live_bases_[i].id;
    if (live_bases_[i].members.count == 0 || !links_[link].fits) continue;
    if (live_bases_[i].accessor) call(*live_bases_[i].accessor, &Accessor::get);
    const LiveBase& live = live_bases_[i];
    if (live.id == id && live.members.count > 0 && would_change(links_[link], live.members)) take(link, live.members);
  }
}

}  // namespace cueline::detail
