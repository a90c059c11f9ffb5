#include "alhena/core/cpu/marks.hpp"
#include "alhena/core/base/prefetch.hpp"

namespace alhena::detail {

void Marks::set(const ListChain& chain, const std::uint32_t* targets) {
  constexpr std::size_t kListsAhead = 12;
  const std::size_t count = bitmaps();
  if (bits_.size() != count * words_) bits_ = HostArray<std::uint64_t>(count * words_, 0);
  are_set_ = true;
  parallel_tasks(count, [&](std::size_t task) {
    std::uint64_t* const bits = bits_.data() + task * words_;
    const std::span<const ListChain::Link> links = chain.links();
    const IdRange positions = even_share(chain.positions().size(), task, count);
    EdgeCount position = positions.begin;
    for (std::size_t list = chain.list_at(position); position < positions.end; ++list) {
      if (list + kListsAhead + 1 < links.size()) {
        const ListChain::Link ahead = links[list + kListsAhead + 1];
        prefetch_line(targets + (links[list + kListsAhead].end + ahead.shift));
        prefetch_line(targets + (ahead.end + ahead.shift));
      }
      const EdgeCount end = std::min(links[list].end, positions.end);
      for (const std::uint32_t target : std::span(targets + (position + links[list].shift), end - position)) {
        bits[target / 64] |= std::uint64_t{1} << target % 64;
      }
      position = end;
    }
  });
}

// No two bins share a word.
void Marks::take_from(Bins& bins, HostQueue& queue) {
  bins.collect_from<Nothing>(queue, [&](std::uint32_t bin, auto&) {
    bins.empty<bool>(bin, [&](std::span<const Signal<bool>> signals) {
      for (const Signal<bool> signal : signals) bits_[signal.source / 64] |= std::uint64_t{1} << signal.source % 64;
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
