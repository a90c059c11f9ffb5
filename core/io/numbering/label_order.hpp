// The order of labels: as numbers if all are plain integers, else by bytes.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace alhena::detail {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

// An integer of any size, in the one way that a program would print it: 7 and -7, but not 007, +7, -0 or 7.0.
inline bool is_plain_integer(std::string_view text) {
  if (text == "0") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && text[0] != '0' && std::all_of(text.begin(), text.end(), is_digit);
}

// The value of a plain integer that is not negative and fits.
inline std::optional<std::uint64_t> plain_count(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (status != std::errc{} || end != text.data() + text.size() || (text[0] == '0' && text.size() > 1)) return {};
  return number;
}

struct LabelOrder {
  bool numeric = false;

  bool operator()(std::string_view a, std::string_view b) const {
    if (!numeric) return a < b;
    const bool negative = a.starts_with('-');
    if (negative != b.starts_with('-')) return negative;
    if (negative) std::swap(a, b);
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  }
};

}  // namespace alhena::detail
