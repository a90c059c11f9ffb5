// The loops round a program's callbacks. They are templates, so the callbacks are inlined.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

#include "core/bitmap.hpp"
#include "core/detail/failure.hpp"
#include "core/detail/runtime.hpp"
#include "core/type.hpp"

namespace alhena {
namespace detail {
namespace gemini {

// A program that implements one mode may give null for the other's callbacks.
struct Missing {
  template <class... Arguments>
  int operator()(const Arguments&...) const {
    fail("process_edges chose a mode whose callback is null");
  }
};

template <class Callback, class = typename std::enable_if<!std::is_integral<Callback>::value>::type>
Callback& given(Callback& callback) {
  return callback;
}
inline Missing given(std::nullptr_t& /*null*/) { return {}; }
inline Missing given(long /*null*/) { return {}; }

// A result for each task. They are summed in order, so the bits of the sum do not depend on timing.
template <class Result>
class Totals {
 public:
  explicit Totals(size_t count) : count_(count), parts_(new Result[count]()) {}

  Result& operator[](size_t task) { return parts_[task]; }

  Result over_all_ranks(const Runtime& runtime) const {
    const Result mine = sum();
    Totals all(static_cast<size_t>(runtime.ranks()));
    runtime.all_gather(&mine, sizeof mine, &all[0]);
    return all.sum();
  }

 private:
  Result sum() const {
    Result total = Result();
    for (size_t i = 0; i < count_; ++i) total += parts_[i];
    return total;
  }

  size_t count_;
  std::unique_ptr<Result[]> parts_;
};

template <class EdgeData>
VertexAdjList<EdgeData> list_at(const ListsView& lists, uint64_t list) {
  auto* const entries = static_cast<AdjUnit<EdgeData>*>(lists.entries);
  return {entries + lists.starts[list], entries + lists.starts[list + 1]};
}

template <class Result, class Function>
Result vertex_step(const Runtime& runtime, Function& function, const Bitmap& active) {
  Totals<Result> totals(runtime.vertex_tasks());
  runtime.for_each_vertex_run([&](size_t task, uint64_t begin, uint64_t end) {
    Result total = Result();
    for_each_member(active.data, begin, end, [&](uint32_t vertex) { total += static_cast<Result>(function(vertex)); });
    totals[task] = total;
  });
  return totals.over_all_ranks(runtime);
}

template <class Result, class Message, class EdgeData, class Signal, class Slot>
Result sparse_step(Runtime& runtime, Signal&& signal, Slot&& slot, const Bitmap& active) {
  const MessageType type = type_of<Message>(std::is_arithmetic<Message>());
  Totals<Result> totals(runtime.signal_sparse(type, [&](uint64_t begin, uint64_t end) {
    for_each_member(active.data, begin, end, [&](uint32_t vertex) { signal(vertex); });
  }));
  const ListsView lists = runtime.outgoing();
  runtime.run_sparse_slots([&, lists](size_t task, const char* unit, const char* end) {
    Result total = Result();
    for (; unit != end; unit += sizeof(uint32_t) + sizeof(Message)) {
      const uint32_t list = lists.list_of[vertex_in(unit)];
      if (list == 0) continue;
      total += static_cast<Result>(slot(vertex_in(unit), message_in<Message>(unit), list_at<EdgeData>(lists, list)));
    }
    totals[task] += total;
  });
  return totals.over_all_ranks(runtime);
}

template <class Result, class Message, class EdgeData, class Signal, class Slot>
Result dense_step(Runtime& runtime, Signal&& signal, Slot&& slot) {
  const MessageType type = type_of<Message>(std::is_arithmetic<Message>());
  const ListsView lists = runtime.incoming();
  Totals<Result> totals(runtime.signal_dense(type, [&, lists](uint64_t begin, uint64_t end) {
    constexpr uint64_t kAhead = 16;  // a signal may read only a list's start, which the processor does not foresee
    for (uint64_t list = begin; list < end; ++list) {
      if (list + kAhead < lists.count) __builtin_prefetch(list_at<EdgeData>(lists, list + kAhead).begin);
      signal(lists.vertex[list], list_at<EdgeData>(lists, list));
    }
  }));
  runtime.run_dense_slots([&](size_t task, const char* unit, const char* end) {
    Result total = Result();
    for (; unit != end; unit += sizeof(uint32_t) + sizeof(Message)) {
      total += static_cast<Result>(slot(vertex_in(unit), message_in<Message>(unit)));
    }
    totals[task] += total;
  });
  return totals.over_all_ranks(runtime);
}

}  // namespace gemini
}  // namespace detail
}  // namespace alhena
