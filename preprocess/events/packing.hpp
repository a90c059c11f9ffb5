// Records as compact bytes, for the cache, for other ranks, and for keeping many in little memory.
//
// Text and lists follow their length. A record lists its members in `fields()`, or else packs and reads itself.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "alhena/core/base/error.hpp"

namespace alhena::events {

// Below 2^64 - 1, where there is one.
using OptionalId = std::optional<std::uint64_t>;

// A number up to this is one byte. A larger one is this plus its count of bytes, and then those, lowest first.
inline constexpr unsigned kLargestShortNumber = 247;

inline void pack_number(std::string& out, std::uint64_t number) {
  static_assert(std::endian::native == std::endian::little);
  if (number <= kLargestShortNumber) return out.push_back(static_cast<char>(number));
  const std::size_t size = (std::bit_width(number) + 7) / 8;
  std::array<char, 1 + sizeof number> bytes{static_cast<char>(kLargestShortNumber + size)};
  std::memcpy(&bytes[1], &number, sizeof number);
  out.append(bytes.data(), 1 + size);
}

template <class T>
void pack(std::string& out, const T& value) {
  if constexpr (std::is_unsigned_v<T>) {
    pack_number(out, value);
  } else if constexpr (std::is_same_v<T, double>) {
    pack(out, std::bit_cast<std::uint64_t>(value));
  } else if constexpr (std::is_same_v<T, OptionalId>) {
    pack(out, value ? *value + 1 : 0);
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    pack(out, value.size());
    out += value;
  } else if constexpr (requires { value.size(); }) {
    pack(out, value.size());
    for (const auto& item : value) pack(out, item);
  } else if constexpr (requires { value.pack_into(out); }) {
    value.pack_into(out);
  } else {
    std::apply([&](const auto&... field) { (pack(out, field), ...); }, const_cast<T&>(value).fields());
  }
}

// Takes values off the front of packed bytes. A string_view that it gives points into them.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }

  template <class T>
  T take() {
    T value{};
    read(value);
    return value;
  }

  template <class... T>
  void fill(std::tuple<T&...> fields) {
    std::apply([this](auto&... field) { (this->read(field), ...); }, fields);
  }

 private:
  template <class T>
  void read(T& value) {
    if constexpr (std::is_unsigned_v<T>) {
      value = static_cast<T>(number());
    } else if constexpr (std::is_same_v<T, double>) {
      value = std::bit_cast<double>(number());
    } else if constexpr (std::is_same_v<T, OptionalId>) {
      if (const std::uint64_t stored = number()) value = stored - 1;
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      const std::size_t size = require(number());
      value = rest_.substr(0, size);
      rest_.remove_prefix(size);
    } else if constexpr (requires { value.size(); }) {
      value.resize(require(number()));
      for (auto& item : value) read(item);
    } else if constexpr (requires { value.read_from(*this); }) {
      value.read_from(*this);
    } else {
      fill(value.fields());
    }
  }

  std::uint64_t number() {
    require(1);
    std::uint64_t value = static_cast<std::uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    if (value <= kLargestShortNumber) return value;
    const std::size_t size = require(value - kLargestShortNumber);
    // A copy of fixed size is one instruction, and only the last few numbers lack the room for it.
    rest_.size() >= sizeof value ? std::memcpy(&value, rest_.data(), sizeof value)
                                 : std::memcpy(&value, rest_.data(), size);
    rest_.remove_prefix(size);
    return value & ~std::uint64_t{0} >> (64 - 8 * size);
  }

  std::size_t require(std::uint64_t size) const {
    if (size > rest_.size()) fail();
    return size;
  }

  [[noreturn, gnu::noinline]] static void fail() { throw Error("a packed record is cut short"); }

  std::string_view rest_;
};

}  // namespace alhena::events
