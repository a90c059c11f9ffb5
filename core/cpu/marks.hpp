// Long pushes on the CPU for rules whose message only says that a target was reached, as in a breadth-first search.
//
// Threads set a bit for each edge's target, each in a bitmap of its own, which stays in a cache that the targets' state
// would not. The bitmaps are then read in order, so the state and the inbox are too, and nothing is atomic.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/cpu/sparse.hpp"

namespace alhena::detail {

template <class R, class Stored>
concept OnlyMarks =
    TakesAny<typename R::Combine> && std::is_same_v<typename R::Message, bool> && std::is_void_v<Stored>;

class Marks {
 public:
  explicit Marks(std::size_t targets) : words_(divide_up(targets, 64)) {}

  // Whether that many edges are worth reading the bitmaps for.
  bool pay_for(EdgeCount edges) const { return edges > words_ * bitmaps(); }

  // Marks the targets of the chain's edges.
  void set(const ListChain& chain, const std::uint32_t* targets);

  // Moves the marks to the inbox, and queues each wanted target that had no message.
  template <class R>
  void hand_over(Inbox<R> inbox, const R& rule, HostQueue& touched) {
    constexpr std::size_t kWordsPerTask = 1024;
    const std::size_t before = touched.size();
    append_from_tasks(divide_up(words_, kWordsPerTask), touched, [&](std::size_t task, HostQueue::Writer& emit) {
      const R local = rule;
      for (std::size_t word = task * kWordsPerTask; word < std::min(words_, (task + 1) * kWordsPerTask); ++word) {
        std::uint64_t bits = 0;
        for (std::size_t at = word; at < bits_.size(); at += words_) bits |= std::exchange(bits_[at], 0);
        for (; bits != 0; bits &= bits - 1) {
          const Vertex target{static_cast<std::uint32_t>(64 * word + std::countr_zero(bits))};
          const bool is_wanted = wants(local, target, !silence<R>());
          const bool is_first = inbox.add_alone(target.index, is_wanted != silence<R>());
          if constexpr (!ServesEveryTarget<R>) emit({target, is_wanted && is_first});
        }
      }
    });
    touched.note_in_order(touched.size() - before);
  }

 private:
  // So they take 2 bytes a vertex at most.
  static std::size_t bitmaps() { return std::min<std::size_t>(thread_count(), 16); }

  std::size_t words_;
  HostArray<std::uint64_t> bits_;  // one bitmap after another, and clear between steps
};

}  // namespace alhena::detail
