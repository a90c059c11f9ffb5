// Long pushes on the CPU for rules whose message only says that a target was reached, as in a breadth-first search.
//
// Threads set a bit for each edge's target, each in a bitmap of its own, which stays in a cache that the targets' state
// would not. The bitmaps are then read in order, so the state is too, and nothing is atomic.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "alhena/core/cpu/bins.hpp"
#include "alhena/core/cpu/sparse.hpp"

namespace alhena::detail {

class Marks {
 public:
  explicit Marks(std::size_t targets) : words_(divide_up(targets, 64)) {}

  // Whether that many edges are worth reading the bitmaps for.
  bool pay_for(EdgeCount edges) const { return are_set_ || edges > words_ * bitmaps(); }
  bool are_set() const { return are_set_; }

  // Marks the targets of the chain's edges.
  void set(const ListChain& chain, const std::uint32_t* targets);

  // Clears the marks and the bins, and collects result_of(target) for each target that either had, if it is wanted.
  template <class Result, class R, class ResultOf>
  auto deliver(Bins& bins, HostQueue& queue, const R& rule, const ResultOf& result_of) {
    take_from(bins, queue);
    return collect<Result>(divide_up(words_, kWordsPerTask), queue, [&](std::size_t task, auto& emit) {
      std::array<Vertex, 64 * kWordsAtOnce + kListOverrun> targets;
      for (std::size_t word = task * kWordsPerTask; word < std::min(words_, (task + 1) * kWordsPerTask);
           word += kWordsAtOnce) {
        const auto if_wanted = [rule, &targets](std::size_t i) {
          return Choice{targets[i], wants(rule, targets[i], !silence<R>())};
        };
        emit.each({0, list_chosen({0, take_run(word, targets.data())}, if_wanted, targets.data())},
                  [result_of, &targets](std::size_t i) { return result_of(targets[i]); });
      }
    });
  }

 private:
  static constexpr std::size_t kWordsPerTask = 1024;
  static constexpr std::size_t kWordsAtOnce = 32;

  // So they take 2 bytes a vertex at most.
  static std::size_t bitmaps() { return std::min<std::size_t>(thread_count(), 16); }

  void take_from(Bins& bins, HostQueue& queue);
  std::size_t take_run(std::size_t first_word, Vertex* targets);

  std::size_t words_;
  HostArray<std::uint64_t> bits_;  // one bitmap after another, and clear between steps
  bool are_set_ = false;
};

}  // namespace alhena::detail
