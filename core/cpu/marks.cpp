#include "alhena/core/cpu/marks.hpp"

namespace alhena::detail {

void Marks::set(const ListChain& chain, const std::uint32_t* targets) {
  constexpr std::size_t kListsAhead = 12;
  const std::size_t count = bitmaps();
  if (bits_.size() != count * words_) bits_ = HostArray<std::uint64_t>(count * words_, 0);
  parallel_tasks(count, [&](std::size_t task) {
    std::uint64_t* const bits = bits_.data() + task * words_;
    const std::span<const ListChain::Link> links = chain.links();
    const IdRange positions = even_share(chain.positions().size(), task, count);
    EdgeCount position = positions.begin;
    for (std::size_t list = chain.list_at(position); position < positions.end; ++list) {
      if (list + kListsAhead + 1 < links.size()) {
        const ListChain::Link ahead = links[list + kListsAhead + 1];
        __builtin_prefetch(targets + (links[list + kListsAhead].end + ahead.shift));
        __builtin_prefetch(targets + (ahead.end + ahead.shift));
      }
      const EdgeCount end = std::min(links[list].end, positions.end);
      for (const std::uint32_t target : std::span(targets + (position + links[list].shift), end - position)) {
        bits[target / 64] |= std::uint64_t{1} << target % 64;
      }
      position = end;
    }
  });
}

}  // namespace alhena::detail
