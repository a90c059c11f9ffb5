#include "alhena/core/io/text/plain_pairs.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "alhena/core/io/text/rows.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kWindow = 64;
constexpr std::size_t kRowsPerWindow = 3;  // of up to 18 bytes

#ifdef __SSE2__

// A bit for each of a window's bytes that is not a digit, and for its last.
std::uint64_t find_gaps(const char* window) {
  using Bytes = char __attribute__((vector_size(16)));
  std::uint64_t gaps = std::uint64_t{1} << (kWindow - 1);
  for (std::size_t first = 0; first < kWindow; first += sizeof(Bytes)) {
    Bytes bytes;
    std::memcpy(&bytes, window + first, sizeof bytes);
    gaps |= static_cast<std::uint64_t>(__builtin_ia32_pmovmskb128(std::bit_cast<Bytes>((bytes < '0') | (bytes > '9'))))
            << first;
  }
  return gaps;
}

#else

std::uint64_t find_gaps(const char*) { return ~std::uint64_t{0}; }  // which leaves every row to the general reader

#endif

}  // namespace

std::string_view read_plain_pairs(std::string_view text, char delimiter, IdRange allowed,
                                  std::vector<StoredEdge>& pairs) {
  if (text.size() < kWindow) return text;
  const char* row = text.data();
  const char* const last_window = row + text.size() - kWindow;
  const char other_delimiter = delimiter == kBlanks ? '\t' : delimiter;
  const auto read = [&](const char* start, const char* end, std::uint32_t& number) {
    const auto length = static_cast<std::size_t>(end - start);
    if (length - 1 >= 8 || (*start == '0' && length > 1)) return false;
    number = value_of_digits(start, length);
    return number - allowed.begin < allowed.size();
  };

  std::array<StoredEdge, 128 * kRowsPerWindow> batch;
  std::size_t count = 0;
  const auto read_window = [&] {
    const char* const window = row;
    std::uint64_t gaps = find_gaps(window);
    const auto next_gap = [&] {
      const char* const gap = window + std::countr_zero(gaps);
      gaps = (gaps & (gaps - 1)) | std::uint64_t{1} << (kWindow - 1);
      return gap;
    };
#pragma GCC unroll 3
    for (std::size_t i = 0; i < kRowsPerWindow; ++i) {
      const char* const middle = next_gap();
      const char* const end = next_gap();
      if ((*middle != delimiter && *middle != other_delimiter) || *end != '\n') return false;
      if (!read(row, middle, batch[count].source) || !read(middle + 1, end, batch[count].target)) return false;
      row = end + 1;
      ++count;
    }
    return true;
  };
  for (bool goes_on = true; goes_on; count = 0) {
    while (count < batch.size() && (goes_on = row <= last_window && read_window())) continue;
    pairs.insert(pairs.end(), batch.begin(), batch.begin() + count);
  }
  return text.substr(row - text.data());
}

}  // namespace alhena::detail
