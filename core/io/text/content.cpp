#include "alhena/core/io/text/content.hpp"

#include <algorithm>
#include <cstdint>

namespace alhena::detail {
namespace {

constexpr std::size_t kSampleBytes = 4096;

bool is_control(std::uint32_t code) { return code < ' ' && code != '\t' && code != '\n' && code != '\r'; }

// Gemini's ids can spell a byte-order mark, but their upper halves are control codes.
bool is_wide_text(std::string_view bytes, std::size_t width, bool big_endian) {
  bool marked = false;
  std::size_t line_ends = 0;
  std::size_t ascii = 0;
  const std::size_t units = bytes.size() / width;
  for (std::size_t unit = 0; unit < units; ++unit) {
    std::uint32_t code = 0;
    for (std::size_t i = 0; i < width; ++i) {
      code = code << 8 | static_cast<unsigned char>(bytes[unit * width + (big_endian ? i : width - 1 - i)]);
    }
    if (is_control(code) || code > 0x10ffff) return false;
    marked |= unit == 0 && code == 0xfeff;
    line_ends += code == '\n' || code == '\r' ? 1 : 0;
    ascii += code < 0x7f ? 1 : 0;
  }
  return marked ? ascii > 1 : width == 2 && line_ends > 0 && 3 * ascii > 2 * units && ascii > 2;
}

}  // namespace

std::string_view wide_encoding(std::string_view start) {
  start = start.substr(0, kSampleBytes);
  if (is_wide_text(start, 2, false) || is_wide_text(start, 2, true)) return "UTF-16";
  return is_wide_text(start, 4, false) || is_wide_text(start, 4, true) ? "UTF-32" : "";
}

bool looks_binary(std::string_view start) {
  start = start.substr(0, kSampleBytes);
  // A crash can leave lines of text followed by zeros.
  const std::size_t zeros = start.find('\0');
  if (zeros > 8 && start.find_first_not_of('\0', zeros) == std::string_view::npos && start.find('\n') < zeros) {
    start = start.substr(0, zeros);
  }
  const auto controls = std::ranges::count_if(start, [](unsigned char c) { return is_control(c); });
  return 12 * static_cast<std::size_t>(controls) > start.size();
}

}  // namespace alhena::detail
