#include "alhena/core/io/numbering/number_map.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "alhena/core/base/parallel.hpp"

namespace alhena::detail {
namespace {

bool rise_no_faster(std::span<const std::uint32_t> numbers, std::span<const std::uint32_t> ids) {
  for (std::size_t i = 1; i < ids.size(); ++i) {
    if (ids[i] - ids[i - 1] > numbers[i] - numbers[i - 1]) return false;
  }
  return true;
}

}  // namespace

NumberMap::NumberMap(std::uint32_t largest, EdgeCount edges, std::size_t chunks, const ChunkReader& read)
    : words_(largest / 64 + 1), before_(words_.size()) {
  // Threads that share one set lose most of their time to each other's writes. Copies cost at most 2 bytes an edge.
  const std::size_t copies = std::clamp<std::size_t>(edges / (4 * words_.size()), 1, thread_count());
  parallel_tasks(copies, [&](std::size_t copy) {
    std::vector<std::uint64_t> words(words_.size());
    std::vector<StoredEdge> scratch;
    const IdRange run = even_share(chunks, copy, copies);
    for (std::size_t chunk = run.begin; chunk < run.end; ++chunk) {
      for (const auto [source, target] : read(chunk, scratch)) {
        words[source / 64] |= std::uint64_t{1} << source % 64;
        words[target / 64] |= std::uint64_t{1} << target % 64;
      }
    }
#pragma omp critical(alhena_number_map)
    std::ranges::transform(words_, words, words_.begin(), std::bit_or<>{});
  });
  for (std::size_t word = 0; word < words_.size(); ++word) {
    before_[word] = static_cast<std::uint32_t>(members_.size());
    for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
      members_.push_back(static_cast<std::uint32_t>(64 * word + std::countr_zero(bits)));
    }
  }
}

void NumberMap::assign(HostArray<std::uint32_t> ids) {
  const std::vector<std::uint32_t> members = std::exchange(members_, {});
  const std::uint32_t shift = members.empty() ? 0 : members[0] - ids[0];
  if (std::ranges::equal(members, ids, [=](std::uint32_t number, std::uint32_t id) { return number - shift == id; })) {
    shift_ = shift;
  } else if (members.back() / 16 < members.size() && rise_no_faster(members, ids)) {
    // As when the numbers are the labels. A byte for each stays in cache where a whole id would not.
    steps_ = HostArray<std::uint8_t>(std::size_t{members.back()} + 1);
    parallel_for(ids.size(), [&](std::size_t i) {
      steps_[members[i]] = static_cast<std::uint8_t>(ids[i] - ids[before_[members[i] / 64]]);
    });
    for (std::uint32_t& first : before_) first = ids[std::min<std::size_t>(first, ids.size() - 1)];
  } else if (members.back() / 4 < members.size()) {  // a table is then small, and three times as fast
    is_table_ = true;
    ids_ = HostArray<std::uint32_t>(std::size_t{members.back()} + 1);
    parallel_for(ids.size(), [&](std::size_t i) { ids_[members[i]] = ids[i]; });
  } else {
    ids_ = std::move(ids);
  }
}

void NumberMap::translate(std::span<StoredEdge> edges) const {
  const auto apply = [edges](auto id_of) {
    for (StoredEdge& edge : edges) edge = {id_of(edge.source), id_of(edge.target)};
  };
  if (shift_) {
    if (*shift_ != 0) apply([shift = *shift_](std::uint32_t number) { return number - shift; });
  } else if (!steps_.empty()) {
    apply([firsts = before_.data(), steps = steps_.data()](std::uint32_t number) {
      return firsts[number / 64] + steps[number];
    });
  } else if (is_table_) {
    apply([table = ids_.data()](std::uint32_t number) { return table[number]; });
  } else {
    apply([this](std::uint32_t number) {
      return ids_[before_[number / 64] + std::popcount(words_[number / 64] & ((std::uint64_t{1} << number % 64) - 1))];
    });
  }
}

}  // namespace alhena::detail
