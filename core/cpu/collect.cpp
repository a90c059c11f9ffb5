#include "alhena/core/cpu/collect.hpp"

#include <bit>
#include <utility>

#include "alhena/core/graph/routing.hpp"

namespace alhena::detail {

void HostQueue::sort_if_long() {
  constexpr std::size_t kLeastSorted = 1 << 14;  // fewer vertices' state stays in the cache from pass to pass
  constexpr std::size_t kWordsPerTask = 1 << 11;
  const std::size_t words = divide_up(vertices_.size(), 64);
  if (size_ - in_order_ < std::max(kLeastSorted, words / 4)) return;
  if (bits_.empty()) bits_ = HostArray<std::uint64_t>(words, 0);
  update_by_index(
      size_, [vertices = vertices_.data()](std::size_t i) { return vertices[i]; },
      [bits = bits_.data()](Vertex vertex) { bits[vertex.index / 64] |= std::uint64_t{1} << vertex.index % 64; });
  clear();
  append_from_tasks(divide_up(words, kWordsPerTask), *this, [&](std::size_t task, Writer& emit) {
    for (std::size_t i = task * kWordsPerTask; i < std::min(words, (task + 1) * kWordsPerTask); ++i) {
      for (std::uint64_t word = std::exchange(bits_[i], 0); word != 0; word &= word - 1) {
        emit({Vertex{static_cast<std::uint32_t>(64 * i + std::countr_zero(word))}, true});
      }
    }
  });
}

}  // namespace alhena::detail
