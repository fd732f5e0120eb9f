#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "cueline/detail/members.hpp"
#include "cueline/events.hpp"
#include "cueline/handles.hpp"
#include "cueline/timeline.hpp"

namespace cueline {

namespace detail {
class MovePlayback;
}

enum class State : std::uint8_t { stopped, playing, paused, waiting, finished };

/// One playing of a Timeline: a playhead, base values, bindings and handlers. It keeps its timeline alive, belongs to
/// one thread at a time, and allocates nothing in `advance` or `seek`. A path is `hero.position` or
/// `hero.parameters.Alert`. A player that has been moved from may only be assigned to or destroyed.
class Player {
 public:
  explicit Player(Timeline timeline);
  Player(Player&& other) noexcept;
  Player& operator=(Player&& other) noexcept;
  ~Player();

  /// Borrows an object until `unbind`, another `bind` of the path, or the player's end. It is a `float`, a `double`,
  /// an integer, a `bool` or a `std::string`; a struct with the numbers `x, y(, z(, w))` or a rectangle's `x, y, w, h`;
  /// one with `r, g, b(, a)`, as floating-point numbers or as bytes; or a type with an Adapter.
  template <detail::Bindable T>
  Result<void> bind(std::string_view path, T* object) {
    if (object == nullptr) return failure("cannot bind a null pointer");
    if constexpr (detail::Adapted<T>) {
      return attach(&Player::attach_object, path, std::make_unique<detail::AdapterAccessor<T>>(object));
    } else {
      return attach_object(path, detail::members_of(*object, type_of(path)), nullptr);
    }
  }
  template <std::invocable Getter, class Setter, class T = std::remove_cvref_t<std::invoke_result_t<Getter>>>
    requires detail::Bindable<T> && std::invocable<Setter, const T&>
  Result<void> bind(std::string_view path, Getter getter, Setter setter) {
    return attach(&Player::attach_object, path,
                  std::make_unique<detail::AccessorOf<T, Getter, Setter>>(std::move(getter), std::move(setter)));
  }
  /// As `bind`, until the Scoped is destroyed. Keep it beside the object and the binding cannot outlive it.
  template <class... Target>
  Result<Scoped> bind_scoped(std::string_view path, Target... target) {
    if (Result<void> bound = bind(path, std::move(target)...); !bound) return bound.error();
    return scope_binding(path);
  }
  void unbind(std::string_view path);

  /// Replaces one base value, at any time. Set before a play, it wins over the bound object's value for that play.
  template <detail::Readable T>
  Result<void> set_base(std::string_view path, T value) {
    detail::PlainOf<T> plain = detail::plain_of(value);
    return write_base(path, detail::members_of(plain, type_of(path)));
  }

  /// Borrows an object that is never written. It is read as the property's base at the start of each `advance` of a
  /// play, and of each call that starts one or moves the playhead. An object that `bind` has for the same path gets the
  /// whole value, even the components that no track drives. NaN or infinity leaves the base as it was.
  template <detail::Readable T>
  Result<void> bind_base(std::string_view path, const T* object) {
    if (object == nullptr) return failure("cannot bind a null pointer");
    if constexpr (detail::Adapted<T>) {
      return bind_base(path, [object]() -> const T& { return *object; });
    } else {
      return attach_base(path, detail::members_of(const_cast<T&>(*object), type_of(path)), nullptr);
    }
  }
  template <std::invocable Getter, detail::Readable T = std::remove_cvref_t<std::invoke_result_t<Getter>>>
  Result<void> bind_base(std::string_view path, Getter getter) {
    return attach(&Player::attach_base, path, std::make_unique<detail::ReaderOf<T, Getter>>(std::move(getter)));
  }
  /// As `bind_base`, until the Scoped is destroyed.
  template <class Target>
  Result<Scoped> bind_base_scoped(std::string_view path, Target target) {
    if (Result<void> bound = bind_base(path, std::move(target)); !bound) return bound.error();
    return scope_base(path);
  }
  /// The base stays as it was last read.
  void unbind_base(std::string_view path);

  /// Looks a property up once, for reading in every frame. `T` is a type that `bind` takes, or `std::string_view`.
  template <detail::Readable T>
  Result<Handle<T>> handle(std::string_view path) {
    const Result<std::pair<std::uint32_t, ValueType>> found = look_up(path, [](ValueType type) {
      detail::PlainOf<T> probe{};
      return detail::members_of(probe, type).count > 0;
    });
    if (!found) return found.error();
    return Handle<T>(found->first, found->second);
  }
  template <detail::Readable T>
  Result<T> value(std::string_view path) const {
    T result{};
    Result<void> found;
    detail::write_members(result, type_of(path), [&](const detail::Members& members) { found = read(path, members); });
    if (!found) return found.error();
    return result;
  }
  template <class T>
  [[nodiscard]] T value(Handle<T> handle) const {
    T result{};
    read_into(result, handle, nullptr);
    return result;
  }
  /// The value that a seek to `time` would give. Nothing moves.
  template <class T, class Rep, class Period>
  [[nodiscard]] T value_at(Handle<T> handle, std::chrono::duration<Rep, Period> time) const {
    T result{};
    const Time ticks = to_time(time);
    read_into(result, handle, &ticks);
    return result;
  }
  /// Reads a range of handles into a range of objects, such as a span, in order; or into one `member` of each, such as
  /// `&Transform::position`. An empty handle leaves its object alone. Gives the length of the shorter range.
  template <class Handles, class Objects, class Member = std::identity>
  std::size_t values(const Handles& handles, Objects&& objects, Member member = {}) const {
    std::size_t count = 0;
    auto object = std::begin(objects);
    for (auto next = std::begin(handles); next != std::end(handles) && object != std::end(objects); ++next, ++object) {
      read_into(std::invoke(member, *object), *next, nullptr);
      ++count;
    }
    return count;
  }

  /// Sets one of the file's variables and lays the scene out anew, which allocates. During a play, only the steps and
  /// clips that have not begun see it. The value must be of the variable's kind and suit each place that uses it; one
  /// that is refused changes nothing. From a handler, it takes effect on return.
  Result<void> set_variable(std::string_view name, const Node& value);
  Result<void> set_variable(std::string_view name, Vec2 value);
  Result<void> set_variable(std::string_view name, Vec3 value);
  Result<void> set_variable(std::string_view name, Color value);
  /// A template, so that four numbers in braces are still a Color.
  template <std::same_as<Vec4> Four>
  Result<void> set_variable(std::string_view name, Four value) {
    return set_vec4_variable(name, value);
  }
  /// A template, so that no other number is converted to a float. In text, 0.1F reads `0.1`.
  template <std::same_as<float> Float>
  Result<void> set_variable(std::string_view name, Float value) {
    return set_float_variable(name, value);
  }
  /// A variable's latest value, or the latest answer before the playhead if `name` is a choice's.
  Result<Node> variable(std::string_view name) const;

  /// Lays out the choices with these answers, in turn, in this play and later ones. The choices still wait. It is for
  /// previews and tests: unlike `choose`, it may change what has been played.
  Result<void> set_answers(std::span<const std::string> options);
  Result<void> set_answers(std::initializer_list<std::string> options) { return set_answers(std::span(options)); }

  /// Resumes; or, when stopped or finished, takes the bound objects' values as the base and starts: from the end if
  /// the speed is negative.
  void play();
  void pause();
  void stop();
  /// Plays from the start with the base that it has.
  void restart();
  /// Moves the playhead by `step` times the speed, fires the signals on the way and writes the bound objects. The part
  /// of a tick that is rounded off is carried. A step that is negative or not finite is ignored.
  template <class Rep, class Period>
  void advance(std::chrono::duration<Rep, Period> step) {
    advance_ticks(std::chrono::duration<double, Time::period>(step).count());
  }
  /// Jumps within the pass and fires nothing. A player that was stopped or finished becomes paused.
  template <class Rep, class Period>
  void seek(std::chrono::duration<Rep, Period> time) {
    seek_ticks(to_time(time));
  }
  /// Ends the wait, if there is one. At a choice, it takes the option that is laid out.
  void proceed();
  /// The "next" button: finishes a line that is under way, or else ends its wait or its lingering. It does nothing
  /// while a choice waits, or with no line.
  void confirm();
  /// Answers the choice that is waiting, and goes on. It lays the scene out anew, which allocates. `option` may be
  /// a view from `line()`.
  Result<void> choose(std::string_view option);
  /// Fires the signals still ahead in this pass, except waits and cosmetic ones, and finishes; or waits at the
  /// next choice.
  void skip();
  /// The same up to the next wait, if there is one, and waits there.
  void skip_to_wait();

  /// Any finite speed; below 0 plays backward.
  void set_speed(double speed);
  /// Blends every property between its base (0) and the timeline's value (1). At 0 the objects are left to the game.
  void set_weight(double weight);
  /// These take a track's `name` or `group`. The values become those of a file with that `mute` or `weight`.
  Result<void> set_mute(std::string_view track, bool mute);
  Result<void> set_solo(std::string_view track, bool solo);
  Result<void> set_track_weight(std::string_view track, double weight);
  /// The same by a track's place in the Outline of the present layout.
  Result<void> set_mute(std::size_t track, bool mute);
  Result<void> set_solo(std::size_t track, bool solo);
  Result<void> set_track_weight(std::size_t track, double weight);

  /// Carries on in another timeline, with the same time (or at the same wait), state, base, bindings, handles and
  /// handlers. It fails only to name the bindings that no longer fit, which rest until a later timeline has their
  /// properties again.
  Result<void> reload(Timeline timeline);

  /// All that is the player's own, as bytes that are the same on every platform; not its bindings, handles or handlers.
  /// From a handler, the signal counts as fired, and calls that have yet to move or halt the playhead are left out.
  [[nodiscard]] std::string save() const;
  /// The same in place of what `bytes` holds. It allocates nothing if `bytes` has the room.
  void save(std::string& bytes) const;
  /// Goes on as the player that was saved would have, to the bit. It fires nothing, and writes the bound objects unless
  /// that player was stopped. It is refused, and changes nothing, from a handler, if the bytes are damaged, or if the
  /// cutscene has changed in more than comments and spacing.
  Result<void> restore(std::string_view bytes);

  /// Adds a handler. It may call the player, but not throw; what moves or halts the playhead takes effect once every
  /// handler has had the signal.
  HandlerId on_signal(std::function<void(const Signal&)> handler);
  /// Adds a handler for each time that a play finishes or is stopped, and for the player's destruction.
  HandlerId on_end(std::function<void(Ending)> handler);
  void remove_handler(HandlerId id);
  /// Removes the handler when the Scoped is destroyed.
  [[nodiscard]] Scoped scoped(HandlerId id);

  /// The cutscene as it is laid out for this player's base, variables and answers. The object is replaced by each
  /// new layout; copy it to keep one.
  [[nodiscard]] const Timeline& timeline() const;
  [[nodiscard]] State state() const;
  [[nodiscard]] Time time() const;
  /// Which pass of the timeline's loop this is, from 0.
  [[nodiscard]] std::int64_t pass() const;
  [[nodiscard]] double speed() const;
  [[nodiscard]] double weight() const;
  /// The sounds at the playhead, valid until the next call to the player. None when stopped or finished.
  [[nodiscard]] std::span<const Sound> sounds() const;
  /// The line of dialogue at the playhead, or null. None when stopped or finished.
  [[nodiscard]] const Line* line() const;

 private:
  friend struct detail::Access;

  explicit Player(std::unique_ptr<detail::MovePlayback>&& move);

  /// Makes it first, if the player is still a `move_`.
  [[nodiscard]] detail::Playback& playback() const;
  [[nodiscard]] ValueType type_of(std::string_view path) const;
  Result<void> attach_object(std::string_view path, const detail::Members& members,
                             std::unique_ptr<detail::Accessor> calls);
  Result<void> attach_base(std::string_view path, const detail::Members& members,
                           std::unique_ptr<detail::Accessor> calls);
  /// `role` is `attach_object` or `attach_base`.
  template <class Role, class Calls>
  Result<void> attach(Role role, std::string_view path, std::unique_ptr<Calls> calls) {
    const detail::Members members = detail::members_of(calls->object(), type_of(path));
    return (this->*role)(path, members, std::move(calls));
  }
  template <class T>
  void read_into(T& object, Handle<T> handle, const Time* time) const {
    detail::write_members(object, handle.type_,
                          [&](const detail::Members& members) { read(handle.index_, time, members); });
  }
  Scoped scope_binding(std::string_view path);
  Scoped scope_base(std::string_view path);
  Result<void> write_base(std::string_view path, const detail::Members& members);
  Result<std::pair<std::uint32_t, ValueType>> look_up(std::string_view path, bool (*fits)(ValueType));
  Result<void> read(std::string_view path, const detail::Members& members) const;
  void read(std::uint32_t handle, const Time* time, const detail::Members& members) const;
  Result<void> set_float_variable(std::string_view name, float value);
  Result<void> set_vec4_variable(std::string_view name, Vec4 value);
  void advance_ticks(double ticks);
  void seek_ticks(Time time);

  // It has one or the other.
  mutable std::shared_ptr<detail::Playback> playback_;
  mutable std::unique_ptr<detail::MovePlayback> move_;
};

}  // namespace cueline
