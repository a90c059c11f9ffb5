#include "alhena/core/base/wording.hpp"

#include <fmt/format.h>

namespace alhena::detail {

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, 1, ',');
  return digits;
}

std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural) {
  if (number == 1) return fmt::format("1 {}", singular);
  return plural.empty() ? fmt::format("{} {}s", with_commas(number), singular)
                        : fmt::format("{} {}", with_commas(number), plural);
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char character : text) {
    const auto code = static_cast<unsigned char>(character);
    // In UTF-8 the controls from U+0080 to U+009F are 0xc2 and then their own number.
    const bool ends_control = code >= 0x80 && code < 0xa0 && shown.ends_with('\xc2');
    if (ends_control) shown.pop_back();
    shown += code < 0x20 || code == 0x7f || ends_control ? fmt::format("\\x{:02x}", code) : std::string(1, character);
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
