// Gathers what parallel tasks produce: chosen vertices into a queue, or anything else into one total. A task gets an
// `emit`, whose each(range, result_of) takes the results of a range. One that totals also takes a single result.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/cpu/listing.hpp"

namespace alhena::detail {

// Vertices that threads append, in no fixed order.
class HostQueue {
 public:
  explicit HostQueue(std::size_t capacity) : vertices_(capacity) {}

  const Vertex* data() const { return vertices_.data(); }
  std::size_t size() const { return size_; }
  void clear() { size_ = 0; }

  // Any thread may call it.
  void append(const Vertex* vertices, std::size_t count) {
    if (count == 0) return;
    const std::size_t first = std::atomic_ref(size_).fetch_add(count, std::memory_order_relaxed);
    std::copy_n(vertices, count, vertices_.begin() + first);
  }

  // One task's end of the queue. It buffers, so that threads seldom meet at the counter.
  class Writer {
   public:
    explicit Writer(HostQueue& queue) : queue_(queue) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { queue_.append(buffer_.data(), size_); }

    template <class ChoiceOf>
    void each(IdRange items, const ChoiceOf& choice_of) {
      in_runs(items, [&](IdRange run, Vertex* room) { return list_chosen(run, choice_of, room); });
    }

    template <class Predicate>
    void each_satisfying(IdRange vertices, const Predicate& predicate) {
      in_runs(vertices, [&](IdRange run, Vertex* room) { return list_satisfying(run, predicate, room); });
    }

   private:
    static constexpr std::size_t kRun = kMostTested;

    template <class List>
    void in_runs(IdRange items, const List& list) {
      for (std::size_t first = items.begin; first < items.end; first += kRun) {
        size_ += list({first, std::min(items.end, first + kRun)}, buffer_.data() + size_);
        if (size_ >= kRun) queue_.append(buffer_.data(), std::exchange(size_, 0));
      }
    }

    HostQueue& queue_;
    std::size_t size_ = 0;
    std::array<Vertex, 2 * kRun + kListOverrun> buffer_;
  };

 private:
  HostArray<Vertex> vertices_;
  std::size_t size_ = 0;
};

// Puts the changed vertices that lie beyond the bucket on the pile, and lists the others, each once. The room may be
// where they are. `ahead` is as in core/engine/ahead_in_bucket.hpp.
template <class Ahead>
std::span<const Vertex> sort_out(const Ahead ahead, std::span<const Vertex> changed, HostQueue::Writer& to_pile,
                                 Vertex* room) {
  const IdRange all{0, changed.size()};
  to_pile.each(all, [=](std::size_t i) { return Choice{changed[i], ahead.wait(changed[i])}; });
  return {room, list_chosen(
                    all,
                    [=](std::size_t i) {
                      return Choice{changed[i], ahead.leave(changed[i])};
                    },
                    room)};
}

template <class T, class Combine>
struct Totaller {
  Combine combine;
  T total = identity_of<Combine, T>();

  void operator()(const T& value) { total = combine(total, value); }

  template <class ValueOf>
  void each(IdRange items, const ValueOf value_of) {
    T so_far = total;
    for (std::size_t i = items.begin; i < items.end; ++i) so_far = combine(so_far, value_of(i));
    total = so_far;
  }
};

// The sum of item(i) over a range. A running sum of doubles may not be reordered, which would keep the compiler from
// vectorising the items, so each place in a batch has a sum of its own.
template <class T, class Item>
T sum_over(std::uint32_t begin, std::uint32_t end, const Item item) {
  constexpr auto kBatch = static_cast<std::uint32_t>(std::bit_ceil(divide_up(1024, sizeof(T))));
  alignas(64) alignas(T) std::array<T, kBatch> sums{};
  while (begin < end) {
    const std::uint32_t last = begin + std::min(kBatch, end - begin);
    for (T* sum = sums.data(); begin < last; ++begin, ++sum) *sum = Sum{}(*sum, item(begin));
  }
  for (std::size_t half = kBatch / 2; half > 0; half /= 2) {
    for (std::size_t i = 0; i < half; ++i) sums[i] = Sum{}(sums[i], sums[half + i]);
  }
  return sums[0];
}

// Calls body(task, emit) for each task. Totals are folded in task order, so they are repeatable.
template <class T, class Combine, class Body>
T reduce_from_tasks(std::size_t tasks, Combine combine, const Body& body) {
  HostArray<T> totals(tasks);
  parallel_tasks(tasks, [&](std::size_t task) {
    Totaller<T, Combine> emit{combine};
    body(task, emit);
    totals[task] = emit.total;
  });
  T total = identity_of<Combine, T>();
  for (const T& part : totals) total = combine(total, part);
  return total;
}

// The same, but results that are Choices go to the queue, and any others are summed.
template <class Result, class Body>
auto collect(std::size_t tasks, HostQueue& queue, const Body& body) {
  if constexpr (std::is_same_v<Result, Choice>) {
    parallel_tasks(tasks, [&](std::size_t task) {
      HostQueue::Writer emit(queue);
      body(task, emit);
    });
    return Nothing{};
  } else {
    return reduce_from_tasks<Result>(tasks, Sum{}, body);
  }
}

}  // namespace alhena::detail
