// Records as compact bytes, for the cache, for other ranks, and for keeping many in little memory.
//
// A number is a varint. Text and lists follow their length. A record lists its members in `fields()`.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "alhena/core/base/error.hpp"

namespace alhena::events {

// Below 2^64 - 1, where there is one.
using OptionalId = std::optional<std::uint64_t>;

template <class T>
void pack(std::string& out, const T& value) {
  if constexpr (std::is_unsigned_v<T>) {
    std::uint64_t rest = value;
    for (; rest >= 0x80; rest >>= 7) out += static_cast<char>(rest | 0x80);
    out += static_cast<char>(rest);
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
      const std::size_t size = length();
      value = rest_.substr(0, size);
      rest_.remove_prefix(size);
    } else if constexpr (requires { value.size(); }) {
      value.resize(length());
      for (auto& item : value) read(item);
    } else {
      std::apply([this](auto&... field) { (this->read(field), ...); }, value.fields());
    }
  }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return value;
    }
    throw Error("a packed number is cut short");
  }

  std::size_t length() {
    const std::uint64_t size = number();
    if (size > rest_.size()) throw Error("a packed list is cut short");
    return size;
  }

  std::string_view rest_;
};

}  // namespace alhena::events
