// Gathers what parallel tasks produce: chosen vertices into a queue, or anything else into one total.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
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
  void clear() { size_ = 0; }

  // Puts a long queue of distinct vertices roughly in order, so that the passes which follow go through memory in
  // order.
  void sort_if_long();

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
};

// Calls body(task, emit) for each task, where emit takes a Choice.
template <class Body>
void append_from_tasks(std::size_t tasks, HostQueue& queue, const Body& body) {
  parallel_tasks(tasks, [&](std::size_t task) {
    HostQueue::Writer writer(queue);
    body(task, writer);
  });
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
