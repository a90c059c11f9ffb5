#include "alhena/core/io/text/content.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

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

std::string_view foreign_format(std::string_view start) {
  constexpr std::string_view kMarkup = "XML or HTML, such as GraphML or an error page. Export the edges as CSV";
  constexpr std::string_view kJson = "JSON. Export the edges as CSV; for GitHub's events, run preprocess/github";
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> kStarts{{
      {"PK\3\4", "a zip archive or a workbook. Unpack it, or save the sheet as CSV"},
      {"PAR1\x15", "a Parquet file. Export the edges as CSV"},
      {"\x93NUMPY", "a NumPy array. Write it with numpy.savetxt"},
      {"<?xml", kMarkup},
      {"<graphml", kMarkup},
      {"<!DOCTYPE", kMarkup},
      {"<html", kMarkup},
      {"{\"", kJson},
      {"[{\"", kJson},
      {"*Vertices ", "a Pajek network. Export the edges as CSV"},
      {"graph [", "a GML file. Export the edges as CSV"},
      {"version https://git-lfs", "a Git LFS pointer. Run git lfs pull"},
  }};
  for (const auto& [prefix, what] : kStarts) {
    if (start.starts_with(prefix)) return what;
  }
  constexpr std::size_t kTarMagic = 257;
  const bool is_tar = start.size() > kTarMagic && start[99] == '\0' && start.substr(kTarMagic).starts_with("ustar");
  return is_tar ? "a tar archive. Unpack it first" : "";
}

}  // namespace alhena::detail
