// Pulling vectors on the CPU. The time goes to fetching rows, and a mispredicted branch drops the fetches that are in
// flight. So a task first lists, with no branch, the edges that bring anything. It then knows its rows far ahead.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/base/vectors.hpp"
#include "alhena/core/graph/vector_pull.hpp"

namespace alhena::detail {

// One thread's tasks of a VectorPull.
template <class Pull>
class VectorPuller {
  using Arrival = typename Pull::Arrival;

 public:
  // A task ends at this cost, in edges, so that what it lists stays in the cache. A target costs a few edges more.
  static constexpr EdgeCount kTaskCost = 1 << 12;
  static constexpr EdgeCount kTargetCost = 16;

  void run(const Pull pull, IdRange targets, EdgeCount cost) {
    if (arrivals_.size() < cost + kAhead) arrivals_ = HostArray<Arrival>(2 * cost + kAhead);
    pull.for_each_block([&](const auto& empty, IdRange columns) {
      list_arrivals(pull, targets, columns);
      deliver(pull, targets, columns, empty);
    });
  }

 private:
  static constexpr std::size_t kAhead = 16;  // arrivals between asking for a row and reading it
  static constexpr std::size_t kTargetsAhead = 8;
  static constexpr std::size_t kSlotsAhead = 3;  // a rule's `prefetch` saves betweenness a tenth of its time
  static constexpr std::size_t kLineColumns = divide_up(64, sizeof(typename Pull::Message));

  void list_arrivals(const Pull& pull, IdRange targets, IdRange columns) {
    Arrival* const arrivals = arrivals_.data();
    std::size_t count = 0;
    for (std::size_t i = targets.begin; i < targets.end; ++i) {
      const Vertex later = pull.targets.vertices[std::min(i + kTargetsAhead, targets.end - 1)];
      prefetch_line(pull.first.lists.neighbours + pull.first.lists.offsets[later.index]);
      const ColumnHint wanted = pull.targets.hint(i, columns);
      pull.for_each_side(i, [&](const auto side, IdRange edges) {
        for (EdgeCount edge = edges.begin; wanted != 0 && edge < edges.end; ++edge) {
          const Pinned source = side.pinned[side.lists.neighbours[edge]];
          arrivals[count] = pull.arrival(side, source, edge, columns);
          count += (source.columns & wanted) != 0 ? 1 : 0;
        }
      });
      ends_[i - targets.begin] = count;
    }
    std::fill_n(arrivals + count, kAhead, Arrival{pull.first.rows, nullptr});
  }

  template <class Block>
  void deliver(const Pull& pull, IdRange targets, IdRange columns, const Block& empty) const {
    const Arrival* const arrivals = arrivals_.data();
    for (std::size_t i = targets.begin, next = 0; i < targets.end; ++i) {
      const Vertex later = pull.targets.vertices[std::min(i + kSlotsAhead, targets.end - 1)];
      if constexpr (requires { pull.rule.prefetch(later); }) pull.rule.prefetch(later);
      Block block = empty;
      for (const std::size_t end = ends_[i - targets.begin]; next < end; ++next) {
        for (std::size_t column = 0; column < Block::kColumns; column += kLineColumns) {
          prefetch_line(arrivals[next + kAhead].messages + column);
        }
        for (std::size_t part = 0; part < Block::kColumns; part += kLeastBlock) {
#pragma GCC unroll 4  // unrolled whole, the loop would be gone before GCC came to vectorise it
          for (std::size_t k = 0; k < kLeastBlock; ++k) pull.add(block.totals[part + k], arrivals[next], part + k);
        }
      }
      pull.targets.for_each(i, columns, [&](std::size_t column) {
        pull.rule.slot(pull.targets.vertices[i], column,
                       static_cast<typename Pull::Message>(block.totals[column - columns.begin]));
      });
    }
  }

  HostArray<Arrival> arrivals_;
  std::array<std::size_t, kTaskCost / kTargetCost> ends_;  // of each target's arrivals
};

template <class Pull>
void pull_vectors_on_host(const Pull& pull, unsigned vector_bits) {
  using Puller = VectorPuller<Pull>;
  struct Task {
    IdRange targets;
    EdgeCount cost = 0;
  };
  std::vector<Task> tasks;
  for (std::size_t i = 0; i < pull.targets.vertices.count;) {
    Task task{{i, i}};
    for (; task.cost < Puller::kTaskCost && i < pull.targets.vertices.count; ++i) {
      task.cost += Puller::kTargetCost + pull.size(i);
    }
    task.targets.end = i;
    tasks.push_back(task);
  }
  std::vector<Puller> pullers(thread_count());
  parallel_tasks(tasks.size(), [&](std::size_t number) {
    const Task task = tasks[number];
    with_wide_vectors(vector_bits, [&] { pullers[thread_number()].run(pull, task.targets, task.cost); });
  });
}

}  // namespace alhena::detail
