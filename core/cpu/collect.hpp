// Gathers what parallel tasks produce: chosen vertices into a queue, or anything else into one total.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/rule.hpp"

namespace alhena::detail {

// Vertices that threads append, in no fixed order.
class HostQueue {
 public:
  explicit HostQueue(std::size_t capacity) : vertices_(capacity) {}

  const Vertex* data() const { return vertices_.data(); }
  std::size_t size() const { return size_; }
  void clear() { size_ = in_order_ = 0; }
  void append(const HostQueue& other) {
    std::copy_n(other.data(), other.size_, vertices_.begin() + size_);
    size_ += other.size_;
  }

  // Puts a long queue of distinct vertices roughly in order, so that the passes which follow go through memory in
  // order.
  void sort_if_long();

  // Says that the last `count` vertices came roughly in order.
  void note_in_order(std::size_t count) { in_order_ += count; }

  // One task's end of the queue. It buffers, so that threads seldom meet at the counter.
  class Writer {
   public:
    explicit Writer(HostQueue& queue) : queue_(queue) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { flush(); }

    void operator()(Choice choice) {
      buffer_[size_] = choice.vertex;
      size_ += choice.chosen ? 1 : 0;
      if (size_ == buffer_.size()) flush();
    }

   private:
    void flush() {
      if (size_ == 0) return;
      const std::size_t first = std::atomic_ref(queue_.size_).fetch_add(size_, std::memory_order_relaxed);
      std::copy_n(buffer_.begin(), size_, queue_.vertices_.begin() + first);
      size_ = 0;
    }

    HostQueue& queue_;
    std::size_t size_ = 0;
    std::array<Vertex, 512> buffer_;
  };

 private:
  HostArray<Vertex> vertices_;
  HostArray<std::uint64_t> bits_;  // for sorting, and clear otherwise
  std::size_t size_ = 0;
  std::size_t in_order_ = 0;
};

// Calls body(task, emit) for each task, where emit takes a Choice.
template <class Body>
void append_from_tasks(std::size_t tasks, HostQueue& queue, const Body& body) {
  parallel_tasks(tasks, [&](std::size_t task) {
    HostQueue::Writer writer(queue);
    body(task, writer);
  });
}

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

// Calls body(task, emit) for each task, where emit takes a T. Totals are folded in task order, so they are repeatable.
template <class T, class Combine, class Body>
T reduce_from_tasks(std::size_t tasks, Combine combine, const Body& body) {
  HostArray<T> totals(tasks);
  parallel_tasks(tasks, [&](std::size_t task) {
    T total = identity_of<Combine, T>();
    body(task, [&](const T& value) { total = combine(total, value); });
    totals[task] = total;
  });
  T total = identity_of<Combine, T>();
  for (const T& part : totals) total = combine(total, part);
  return total;
}

}  // namespace alhena::detail
