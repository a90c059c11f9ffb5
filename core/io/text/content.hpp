// What the first bytes of a file tell about it.
#pragma once

#include <string_view>

namespace alhena::detail {

// UTF-8's. It may start any line, since files get joined.
inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

inline std::string_view without_mark(std::string_view text) {
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

// "UTF-16" or "UTF-32" for such text, else nothing.
std::string_view wide_encoding(std::string_view start);

// A few stray control bytes do not make a file binary: the text reader will name their line.
bool looks_binary(std::string_view start);

}  // namespace alhena::detail
