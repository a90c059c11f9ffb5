#include "alhena/core/cpu/bit_pull.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/prefetch.hpp"

namespace alhena::detail {

void BitPull::load(std::span<const bool> messages, bool silence) {
  const std::size_t words = divide_up(messages.size(), 64);
  if (has_spoken_.size() < words) has_spoken_ = HostArray<std::uint64_t>(words);
  parallel_for(words, [=, bits = has_spoken_.data()](std::size_t word) {
    const auto pack = [=](const bool* flags) {
      std::uint64_t packed = 0;
      for (std::size_t first = 0; first < 64; first += 8) packed |= bits_of_eight(flags + first) << first;
      bits[word] = silence ? ~packed : packed;
    };
    if (64 * (word + 1) <= messages.size()) return pack(&messages[64 * word]);
    std::array<bool, 64> last{};
    std::ranges::copy(messages.subspan(64 * word), last.begin());
    pack(last.data());
  });
}

std::size_t BitPull::keep_reached(ListsView lists, std::span<Vertex> targets) const {
  constexpr std::size_t kListsAhead = 24;
  constexpr std::uint32_t kAtOnce = 4;
  struct Search {
    const std::uint32_t* next;
    std::uint32_t left;
    std::uint32_t place;
  };
  const auto has_spoken = [bits = has_spoken_.data()](std::uint32_t source) {
    return bits[source / 64] >> source % 64;
  };
  std::array<Search, kMostTested> searches;
  std::array<std::uint8_t, kMostTested> is_reached;

  // Hubs lead the lists, so most searches end at the first edge.
  std::size_t open = 0;
  for (std::uint32_t i = 0; i < targets.size(); ++i) {
    if (i + kListsAhead < targets.size())
      prefetch_line(lists.neighbours + lists.offsets[targets[i + kListsAhead].index]);
    const IdRange edges = lists.edges(targets[i].index);
    const auto found = static_cast<std::uint8_t>(has_spoken(lists.neighbours[edges.begin]) & 1);
    is_reached[i] = found;
    searches[open] = {lists.neighbours + edges.begin + 1, static_cast<std::uint32_t>(edges.size() - 1), i};
    open += (found ^ 1) & (edges.size() > 1 ? 1 : 0);
  }
  while (open > 0) {
    for (const Search search : std::span(searches.data(), std::exchange(open, 0))) {
      const std::uint32_t taken = std::min(search.left, kAtOnce);
      std::uint64_t found = 0;
      for (std::uint32_t i = 0; i < kAtOnce; ++i) found |= has_spoken(search.next[std::min(i, taken - 1)]);
      is_reached[search.place] = found & 1;
      searches[open] = {search.next + taken, search.left - taken, search.place};
      open += ~found & (search.left > kAtOnce ? 1 : 0);
    }
  }
  return list_chosen(
      {0, targets.size()},
      [&](std::size_t i) {
        return Choice{targets[i], is_reached[i] != 0};
      },
      targets.data());
}

}  // namespace alhena::detail
