#include "alhena/core/base/wording.hpp"

#include <fmt/format.h>

#include <cmath>

namespace alhena::detail {
namespace {

struct Character {
  std::uint32_t code;
  std::size_t bytes;
};

// The UTF-8 character of up to three bytes that starts `text`. Any other byte counts as U+FFFD.
Character short_character(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U; };
  const auto continues = [&](std::size_t i) { return byte(i) >> 6 == 2; };
  if (byte(0) < 0x80) return {byte(0), 1};
  if (byte(0) >> 5 == 6 && continues(1)) return {(byte(0) & 0x1f) << 6 | (byte(1) & 0x3f), 2};
  if (byte(0) >> 4 == 14 && continues(1) && continues(2)) {
    return {(byte(0) & 0xf) << 12 | (byte(1) & 0x3f) << 6 | (byte(2) & 0x3f), 3};
  }
  return {0xfffd, 1};
}

// Unicode's Bidi_Control property: the marks, embeddings, overrides and isolates.
bool sets_direction(std::uint32_t code) {
  return code == 0x61c || code == 0x200e || code == 0x200f || (code >= 0x202a && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, 1, ',');
  return digits;
}

std::string rounded(double number) {
  const bool is_long = std::abs(number) >= 1e5 && std::abs(number) < 1e15;
  return is_long ? fmt::format("{:.0f}", number) : fmt::format("{:.6g}", number);
}

std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural) {
  if (number == 1) return fmt::format("1 {}", singular);
  return plural.empty() ? fmt::format("{} {}s", with_commas(number), singular)
                        : fmt::format("{} {}", with_commas(number), plural);
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, length] = short_character(text.substr(at));
    if (code < 0x20 || (code >= 0x7f && code < 0xa0)) {
      shown += fmt::format("\\x{:02x}", code);
    } else if (sets_direction(code)) {
      shown += fmt::format("\\u{:04x}", code);
    } else {
      shown += text.substr(at, length);
    }
    at += length;
  }
  return shown;
}

std::vector<std::string> split_commas(std::string_view text) {
  std::vector<std::string> parts(1);
  for (const char character : text) {
    if (character == ',') {
      parts.emplace_back();
    } else {
      parts.back() += character;
    }
  }
  return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) (text += &part == parts.data() ? "" : separator) += part;
  return text;
}

}  // namespace alhena::detail
