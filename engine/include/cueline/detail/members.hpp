#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "cueline/values.hpp"

namespace cueline::detail {

/// The addresses of the parts of a game's object, so that the engine reads and writes every type in one way.
struct Members {
  enum class Storage : std::uint8_t { floats, doubles, boolean, string, view };
  Storage storage = Storage::floats;
  std::uint8_t count = 0;  ///< 0 if the object does not fit the property.
  std::array<void*, 4> at{};
};

template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;
template <class T>
concept HasXy = Real<decltype(T::x)> && std::same_as<decltype(T::x), decltype(T::y)>;
template <class T>
concept HasXyz = HasXy<T> && std::same_as<decltype(T::x), decltype(T::z)>;
template <class T>
concept HasXyzw = HasXyz<T> && std::same_as<decltype(T::x), decltype(T::w)>;
template <class T>
concept HasRgba = Real<decltype(T::r)> && std::same_as<decltype(T::r), decltype(T::g)> &&
                  std::same_as<decltype(T::r), decltype(T::b)> && std::same_as<decltype(T::r), decltype(T::a)>;

template <class T>
concept Bindable =
    !std::is_const_v<T> && (Real<T> || std::same_as<T, bool> || std::same_as<T, std::string> || HasXy<T> || HasRgba<T>);
template <class T>
concept Readable = Bindable<T> || std::same_as<T, std::string_view>;

template <Real First, class... Rest>
Members reals(First& first, Rest&... rest) {
  const auto storage = std::same_as<First, float> ? Members::Storage::floats : Members::Storage::doubles;
  return {storage, 1 + sizeof...(rest), {&first, &rest...}};
}

template <Readable T>
Members members_of(T& object, ValueType type) {
  if constexpr (Real<T>) {
    if (type == ValueType::number) return reals(object);
  } else if constexpr (std::same_as<T, bool>) {
    if (type == ValueType::boolean) return {Members::Storage::boolean, 1, {&object}};
  } else if constexpr (std::same_as<T, std::string>) {
    if (type == ValueType::text) return {Members::Storage::string, 1, {&object}};
  } else if constexpr (std::same_as<T, std::string_view>) {
    if (type == ValueType::text) return {Members::Storage::view, 1, {&object}};
  } else if constexpr (HasXyzw<T>) {
    if (type == ValueType::quaternion) return reals(object.x, object.y, object.z, object.w);
  } else if constexpr (HasXyz<T>) {
    if (type == ValueType::vector) return reals(object.x, object.y, object.z);
  } else if constexpr (HasXy<T>) {
    if (type == ValueType::vector) return reals(object.x, object.y);
  }
  if constexpr (HasRgba<T>) {
    if (type == ValueType::color) return reals(object.r, object.g, object.b, object.a);
  }
  return {};
}

/// A getter and a setter, with the object that passes between them.
class Accessor {
 public:
  virtual ~Accessor() = default;
  virtual void get() = 0;
  virtual void set() = 0;
};

template <class T, class Getter, class Setter>
class AccessorOf final : public Accessor {
 public:
  AccessorOf(Getter getter, Setter setter) : getter_(std::move(getter)), setter_(std::move(setter)) {}
  void get() override { object_ = getter_(); }
  void set() override { setter_(std::as_const(object_)); }
  T& object() { return object_; }

 private:
  Getter getter_;
  Setter setter_;
  T object_{};
};

}  // namespace cueline::detail
