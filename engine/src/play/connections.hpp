#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cache/columns.hpp"
#include "cueline/detail/members.hpp"
#include "cueline/result.hpp"
#include "mix/evaluator.hpp"
#include "play/link_paths.hpp"
#include "play/members.hpp"
#include "play/save/bytes.hpp"
#include "program/properties.hpp"

namespace cueline::detail {

struct SavedBase;

/// All that a game has tied to a player's properties: bindings, base values of its own, and handles. Each is kept with
/// its path, so that it can be tied again to another timeline.
class alignas(cache_line) Connections {
 public:
  /// The evaluator need not have been made yet.
  explicit Connections(Evaluator* evaluator) : evaluator_(evaluator), columns_(evaluator) {}

  /// These two ask for what `write` reads for a small player. The first is for the one so many bytes further on.
  void ask_for_head(std::size_t ahead) const { prefetch(this, 2 * cache_line, ahead); }
  void ask_for_cells() const { columns_.ask_for_memory(); }

  /// `id` is what a Scoped undoes it by.
  Result<void> bind(std::string_view path, const Members& members, std::unique_ptr<Accessor> accessor,
                    std::uint64_t id);
  void unbind(std::string_view path);
  /// Unless the path has been bound again since.
  void unbind(std::uint32_t link, std::uint64_t id);
  void unbind_all();
  /// The link and the id of a path that is bound.
  [[nodiscard]] std::pair<std::uint32_t, std::uint64_t> binding_of(std::string_view path) const;

  [[nodiscard]] bool is_bound(std::string_view path) const;

  // live_bases.cpp
  Result<void> bind_base(std::string_view path, const Members& members, std::unique_ptr<Accessor> accessor,
                         std::uint64_t id);
  void unbind_base(std::string_view path);
  /// Unless the path's base has been bound again since.
  void unbind_base(std::uint32_t link, std::uint64_t id);
  /// The link and the id of a path whose base is bound.
  [[nodiscard]] std::pair<std::uint32_t, std::uint64_t> live_base_of(std::string_view path) const;
  /// Takes the values that have changed.
  void read_live_bases();

  /// With `pinned`, the next `take_base` leaves it as it is.
  Result<void> set_base(std::string_view path, const Members& members, bool pinned);
  void take_base();
  /// As `take_base` would if the path's object, which must be bound, held these numbers.
  void take_base_from(std::string_view path, const Members& members) { take(paths_.find(path), members); }
  /// The base values that are the game's, by path, but for text; and whether they are just these, which allocates
  /// nothing.
  [[nodiscard]] std::vector<GivenBase> given_base() const;
  [[nodiscard]] bool has_given(std::span<const GivenBase> base) const;
  /// `ahead` is as for `Columns::write`.
  void write(Time time, std::size_t ahead = 0) {
    if (dropped_ > 0) enlist_again();
    const bool cached = cache_allowed_ && columns_.write(time, ahead);
    if (!cached || has_indirect_) write_the_rest(cached, time);
  }
  /// Writes one actor's bindings, looking at no more than `most` of its paths.
  void write_actor(std::string_view actor, Time time, std::size_t most);
  [[nodiscard]] std::size_t bound_count() const;
  void set_weight(double weight);
  /// Call it when the evaluator's track weights change.
  void forget_plans() { columns_.forget_plans(); }
  /// For tests and benchmarks: the instructions to use, or nothing for no cache at all.
  void use_cache(std::optional<InstructionSet> instructions);
  /// Whether writing may run the game's code.
  [[nodiscard]] bool calls_back() const { return calls_back_; }

  /// The path's link and its type, if that is one that `fits`.
  Result<std::pair<std::uint32_t, ValueType>> look_up(std::string_view path, bool (*fits)(ValueType));
  /// These two read at the evaluator's time.
  void read(std::uint32_t link, const Members& members) const;
  Result<void> read(std::string_view path, const Members& members) const;
  /// The text that a value stands for.
  [[nodiscard]] std::string_view text_of(const Value& value) const;
  [[nodiscard]] Value base_of(const PropertyRef& property) const;

  // save/saved_base.cpp
  void save_base(ByteWriter& out) const;
  /// Reads past what `save_base` wrote, and fails the reader if no game could have given those values.
  void check_base(ByteReader& in) const;
  /// Takes the values that have passed `check_base`, and drops the game's others.
  void restore_base(ByteReader in);

  /// Ties everything to the evaluator's new program, and names the bindings that no longer fit.
  Result<void> reconnect();

 private:
  /// One path that the game has used.
  struct Link {
    [[no_unique_address]] PropertyRef property;  ///< The small members lie in its padding.
    bool fits = true;                 ///< False while the timeline has no such property, or it has another type.
    std::uint8_t own_components = 0;  ///< How many numbers of the base are the game's.
    bool pinned = false;
    bool is_indirect = false;        ///< It is in `indirect_`.
    std::uint32_t base_text = none;  ///< For text: its place in `base_texts_`.
    std::uint32_t live_base = none;  ///< Its place in `live_bases_`, which it keeps once it has one.
    Value base{};

    Members members;  ///< None if it is not bound.
    std::unique_ptr<Accessor> accessor;
    std::uint64_t id = 0;
  };

  /// An object that is read, in each frame, as a link's base.
  struct LiveBase {
    std::uint32_t link = 0;
    Members members;  ///< None once it has been unbound.
    std::unique_ptr<Accessor> accessor;
    std::uint64_t id = 0;
  };

  [[nodiscard]] bool has_live_base(const Link& link) const {
    return link.live_base != none && live_bases_[link.live_base].members.count > 0;
  }
  /// The link for a base that the members can give.
  [[nodiscard]] Result<std::uint32_t> link_for_base(std::string_view path, const Members& members);
  /// The base that the members give; nothing if the property cannot hold it. Not for text.
  [[nodiscard]] std::optional<Value> base_from(const PropertyRef& property, const Members& members) const;
  [[nodiscard]] bool would_change(const Link& link, const Members& members) const;
  [[nodiscard]] static bool gives_numbers(const Link& link) {
    return link.own_components > 0 && link.property.type != ValueType::text;
  }
  template <class Fits>
  [[nodiscard]] Result<PropertyRef> property_that(std::string_view path, const Fits& fits) const;
  [[nodiscard]] Result<PropertyRef> fitting(std::string_view path, const Members& members) const;
  [[nodiscard]] std::uint32_t link_for(std::string_view path, const PropertyRef& property);
  [[nodiscard]] Value declared_base(const PropertyRef& property) const;
  void apply_base(std::uint32_t link);
  void give_base(std::uint32_t channel, const Value& base);
  bool take(std::uint32_t link, const Members& members);
  void restore_base(std::uint32_t link, const SavedBase& saved);
  void drop_base(Link& link);
  void reserve_text(const Link& link);
  void read(const PropertyRef& property, const Members& members, Mask mask = all_components) const;
  void index_base(std::uint32_t link);
  [[nodiscard]] Mask written_components(const Link& link) const;
  [[nodiscard]] bool is_observed(const Link& link) const;
  void enlist(std::uint32_t link);
  CUELINE_NEVER_INLINE void enlist_again();
  /// Calls the link's getter or setter, if it has one.
  void call(std::uint32_t link, void (Accessor::*function)());
  void call(Accessor& accessor, void (Accessor::*function)());
  void retire(std::unique_ptr<Accessor> accessor);
  /// With `cached`, from the columns of this frame, for as long as nothing has changed under them.
  void write_link(std::uint32_t link, Time time, bool cached);
  CUELINE_NEVER_INLINE void write_the_rest(bool cached, Time time);

  Evaluator* evaluator_;
  std::uint32_t dropped_ = 0;  ///< How many bindings have been undone, or put out of place, since `enlist_again`.
  bool calls_back_ = false;
  bool cache_allowed_ = true;
  bool has_indirect_ = false;
  Columns columns_;
  std::uint32_t scattered_ = 0;          ///< How many that an observer writes have been bound since `enlist_again`.
  std::vector<std::uint32_t> indirect_;  ///< The links whose objects the columns do not write themselves.
  const Accessor* running_ = nullptr;
  std::unique_ptr<Accessor> retired_;  ///< The running one, once it has been unbound.
  std::vector<Link> links_;
  std::vector<LiveBase> live_bases_;
  std::vector<std::string> base_texts_;
  LinkPaths paths_;
  /// The links that hold the base of a property with no channel, by actor.
  std::map<std::pair<std::uint32_t, const Property*>, std::uint32_t> unmentioned_;
};

}  // namespace cueline::detail
