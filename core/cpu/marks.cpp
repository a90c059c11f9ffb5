#include "alhena/core/cpu/marks.hpp"
#include "alhena/core/base/prefetch.hpp"

namespace alhena::detail {
namespace {

void mark(std::uint64_t* bits, std::uint32_t target) { bits[target / 64] |= std::uint64_t{1} << target % 64; }

}  // namespace

void Marks::set(const ListChain& chain, const std::uint32_t* targets) {
  constexpr std::size_t kListsAhead = 12;
  const std::size_t count = bitmaps();
  if (bits_.size() != count * words_) bits_ = HostArray<std::uint64_t>(count * words_, 0);
  are_set_ = true;
  parallel_tasks(count, [&](std::size_t task) {
    std::uint64_t* const bits = bits_.data() + task * words_;
    const IdRange positions = even_share(chain.positions().size(), task, count);
    if (positions.size() == 0) return;
    const IdRange lists = chain.lists_in(positions);
    const auto edges_of = chain.edges_in(positions);
    for (std::size_t list = lists.begin; list < lists.end; ++list) {
      const IdRange later = edges_of(std::min(list + kListsAhead, lists.end - 1));
      prefetch_line(targets + later.begin);
      prefetch_line(targets + later.end);
      const IdRange edges = edges_of(list);
      for (const std::uint32_t target : std::span(targets + edges.begin, edges.size())) mark(bits, target);
    }
  });
}

// No two bins share a word.
void Marks::take_from(Bins& bins, HostQueue& queue) {
  bins.collect_from<Nothing>(queue, [&](std::uint32_t bin, auto&) {
    bins.empty<bool>(bin, [&](std::span<const Signal<bool>> signals) {
      for (const Signal<bool> signal : signals) mark(bits_.data(), signal.source);
    });
  });
  are_set_ = false;
}

std::size_t Marks::take_run(std::size_t first_word, Vertex* targets) {
  const std::span words(bits_.data() + first_word, std::min(kWordsAtOnce, words_ - first_word));
  for (std::size_t other = words_ + first_word; other < bits_.size(); other += words_) {
    for (std::size_t i = 0; i < words.size(); ++i) words[i] |= std::exchange(bits_[other + i], 0);
  }
  return take_set_bits(words, static_cast<std::uint32_t>(64 * first_word), targets);
}

}  // namespace alhena::detail
