// Combiners fold a target's messages into one. Each is associative and commutative, and has an identity.
//
// A combiner of your own needs `operator()` and `static identity()`. It may also declare
//   kIdempotent  combining a value with itself changes nothing, which spares the engine a flag for each vertex;
//   kTakesAny    any one message is as good as all, so a dense step stops at the first.
#pragma once

#include <limits>
#include <type_traits>

#include "alhena/core/base/types.hpp"

namespace alhena {
namespace detail {

template <class T>
concept Summable = requires(const T value) {
  static_cast<T>(value + value);
};

template <class T>
concept Number = std::numeric_limits<T>::is_specialized;

}  // namespace detail

// Also serves a struct that has `operator+` and starts at zero.
struct Sum {
  template <class T>
  ALHENA_HD static constexpr T identity() {
    return T{};
  }
  template <detail::Summable T>
  ALHENA_HD constexpr T operator()(const T& a, const T& b) const {
    return static_cast<T>(a + b);
  }
};

struct Min {
  static constexpr bool kIdempotent = true;

  template <detail::Number T>
  ALHENA_HD static constexpr T identity() {
    return std::numeric_limits<T>::has_infinity ? std::numeric_limits<T>::infinity() : std::numeric_limits<T>::max();
  }
  template <class T>
  ALHENA_HD constexpr T operator()(T a, T b) const {
    return b < a ? b : a;
  }
};

struct Max {
  static constexpr bool kIdempotent = true;

  template <detail::Number T>
  ALHENA_HD static constexpr T identity() {
    if constexpr (std::numeric_limits<T>::has_infinity) {
      return -std::numeric_limits<T>::infinity();
    } else {
      return std::numeric_limits<T>::lowest();
    }
  }
  template <class T>
  ALHENA_HD constexpr T operator()(T a, T b) const {
    return a < b ? b : a;
  }
};

// One of the messages, and not always the same one. The identity is false for a bool, and otherwise Min's.
struct Any {
  static constexpr bool kIdempotent = true;
  static constexpr bool kTakesAny = true;

  template <detail::Number T>
  ALHENA_HD static constexpr T identity() {
    return std::is_same_v<T, bool> ? T{} : Min::identity<T>();
  }
  template <class T>
  ALHENA_HD constexpr T operator()(T a, T b) const {
    if constexpr (std::is_same_v<T, bool>) return a | b;  // which needs no branch
    return a == identity<T>() ? b : a;
  }
};

namespace detail {

template <class Combine, class T>
concept HasGenericIdentity = requires {
  Combine::template identity<T>();
};

template <class Combine, class T>
ALHENA_HD constexpr T identity_of() {
  if constexpr (HasGenericIdentity<Combine, T>) {
    return Combine::template identity<T>();
  } else {
    return Combine::identity();
  }
}

template <class Combine>
concept TakesAny = Combine::kTakesAny;

template <class Combine>
concept Idempotent = Combine::kIdempotent || TakesAny<Combine>;

}  // namespace detail
}  // namespace alhena
