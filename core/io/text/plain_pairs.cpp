#include "alhena/core/io/text/plain_pairs.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <algorithm>
#include <array>
#include <cstdint>

#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/text/rows.hpp"

namespace alhena::detail {

#ifdef __x86_64__

namespace {

constexpr std::size_t kWindow = 64;
constexpr std::size_t kMostBlock = 32 * kWindow;
constexpr int kMostDigits = 8;

// Reads a block of text in two passes: one finds where the numbers start, and the other evaluates four at a time.
// NOLINTBEGIN(portability-simd-intrinsics): a compiler's own vectors take twice as long
class BlockReader {
 public:
  BlockReader(char delimiter, IdRange allowed)
      : delimiter_(delimiter),
        other_delimiter_(delimiter == kBlanks ? '\t' : delimiter),
        least_(static_cast<int>(allowed.begin)),
        greatest_(static_cast<int>(std::min<VertexId>(allowed.end, INT32_MAX)) - 1) {}

  // Returns the length of the rows that it took from the block's front.
  std::size_t read(const char* block, std::size_t bytes, std::vector<StoredEdge>& pairs) {
    const std::size_t plain = evaluate(block, find_numbers(block, bytes));
    pairs.insert(pairs.end(), pairs_.begin(), pairs_.begin() + plain / 2);
    return starts_[plain];
  }

 private:
  // Stops at a window that holds more than digits, and delimiters and line ends in turn.
  [[gnu::target("avx2,bmi")]] std::size_t find_numbers(const char* block, std::size_t bytes) {
    constexpr std::size_t kAtOnce = 10;
    const __m256i delimiter = _mm256_set1_epi8(delimiter_);
    const __m256i other_delimiter = _mm256_set1_epi8(other_delimiter_);
    std::uint32_t* next = starts_.data();
    *next++ = 0;
    std::uint64_t was_in_second = 0;
    for (std::uint32_t window = 0; window < bytes; window += kWindow) {
      std::uint64_t digits = 0, ends = 0, middles = 0;  // a bit for each byte
      for (std::size_t half = 0; half < kWindow; half += sizeof(__m256i)) {
        const __m256i text = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(block + window + half));
        const __m256i nine_on_top = _mm256_add_epi8(text, _mm256_set1_epi8(INT8_MAX - '9'));
        digits |= bits_of(_mm256_cmpgt_epi8(nine_on_top, _mm256_set1_epi8(INT8_MAX - 10))) << half;
        ends |= bits_of(_mm256_cmpeq_epi8(text, _mm256_set1_epi8('\n'))) << half;
        middles |= bits_of(_mm256_cmpeq_epi8(text, delimiter) | _mm256_cmpeq_epi8(text, other_delimiter)) << half;
      }
      const std::uint64_t in_second = ends - middles - was_in_second;  // from each delimiter up to the line's end
      const std::uint64_t before = in_second << 1 | was_in_second;
      std::uint64_t gaps = ends | middles;
      if (gaps != ~digits || (in_second & ~before) != middles || (before & ~in_second) != ends) break;
      was_in_second = in_second >> (kWindow - 1);
      std::uint32_t* const end = next + _mm_popcnt_u64(gaps);
      for (; next < end; next += kAtOnce) {
        for (std::size_t i = 0; i < kAtOnce; ++i, gaps = _blsr_u64(gaps))
          static_cast<volatile std::uint32_t&>(next[i]) =
              window + 1 + static_cast<std::uint32_t>(_tzcnt_u64(gaps));  // not gathered in a vector
      }
      next = end;
    }
    return next - starts_.data() - 1;
  }

  // Returns how many of the numbers are plain, in whole fours.
  [[gnu::target("avx2,bmi")]] std::size_t evaluate(const char* block, std::size_t count) {
    const __m128i least = _mm_set1_epi32(least_);
    const __m128i greatest = _mm_set1_epi32(greatest_);
    std::size_t done = 0;
    for (; done + 4 <= count; done += 4) {
      const std::uint32_t* const starts = &starts_[done];
      const auto word = [=](std::size_t i) { return load<std::int64_t>(block + starts[i]); };
      const __m256i words = _mm256_setr_epi64x(word(0), word(1), word(2), word(3)) & _mm256_set1_epi8(0x0f);
      const __m128i with_gaps = _mm_sub_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(starts + 1)),
                                              _mm_loadu_si128(reinterpret_cast<const __m128i*>(starts)));
      const __m256i spare_bits = 8 * (kMostDigits + 1 - _mm256_cvtepu32_epi64(with_gaps));
      const __m256i twos = _mm256_maddubs_epi16(_mm256_sllv_epi64(words, spare_bits), _mm256_set1_epi16(1 << 8 | 10));
      const __m256i fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
      const __m128i numbers =
          _mm_madd_epi16(_mm_packus_epi32(_mm256_castsi256_si128(fours), _mm256_extracti128_si256(fours, 1)),
                         _mm_set1_epi32(1 << 16 | 10000));
      const __m256i is_odd = (spare_bits < 0) | (spare_bits > 56) | (((words & 0xff) == 0) & (spare_bits < 56));
      if (bits_of(is_odd) != 0 ||
          _mm_movemask_epi8(_mm_cmpgt_epi32(least, numbers) | _mm_cmpgt_epi32(numbers, greatest)))
        break;
      _mm_storeu_si128(reinterpret_cast<__m128i*>(&pairs_[done / 2]), _mm_sub_epi32(numbers, least));
    }
    return done;
  }

  [[gnu::target("avx2,bmi")]] static std::uint64_t bits_of(__m256i tests) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(tests));
  }

  char delimiter_, other_delimiter_;
  int least_, greatest_;
  std::array<std::uint32_t, kMostBlock + kWindow> starts_;
  std::array<StoredEdge, kMostBlock / 2> pairs_;
};
// NOLINTEND(portability-simd-intrinsics)

}  // namespace

// Blocks start small, so that little is wasted on a file with few plain rows.
std::string_view read_plain_pairs(std::string_view text, char delimiter, IdRange allowed,
                                  std::vector<StoredEdge>& pairs) {
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi")) return text;
  BlockReader reader(delimiter, allowed);
  for (std::size_t most = kWindow; text.size() >= kWindow + kMostDigits; most = std::min(2 * most, kMostBlock)) {
    const std::size_t bytes = std::min(most, (text.size() - kMostDigits) / kWindow * kWindow);
    const std::size_t taken = reader.read(text.data(), bytes, pairs);
    if (taken == 0) break;
    text.remove_prefix(taken);
  }
  return text;
}

#else

std::string_view read_plain_pairs(std::string_view text, char, IdRange, std::vector<StoredEdge>&) { return text; }

#endif

}  // namespace alhena::detail
