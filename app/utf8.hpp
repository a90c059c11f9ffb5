// Labels and paths may hold any bytes, but JSON and pages must be UTF-8.
#pragma once

#include <fmt/format.h>

#include <boost/locale/utf.hpp>
#include <string>
#include <string_view>

namespace alhena::app::detail {

namespace utf = boost::locale::utf;

// `text` with the bytes that are not UTF-8 spelled \xNN.
inline std::string as_utf8(std::string_view text) {
  std::string valid;
  auto copied = text.begin();
  for (auto next = text.begin(); next != text.end();) {
    const auto first = next;
    if (utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, text.end()))) continue;
    valid.append(copied, first) += fmt::format("\\x{:02x}", static_cast<unsigned char>(*first));
    copied = next = first + 1;
  }
  valid.append(copied, text.end());
  return valid;
}

}  // namespace alhena::app::detail
