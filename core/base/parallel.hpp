// Loops over OpenMP threads. Work is cut into tasks, so no result depends on how many threads the runtime grants.
#pragma once

#include <omp.h>

#include <algorithm>
#include <cstddef>
#include <exception>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

inline std::size_t thread_count() { return static_cast<std::size_t>(omp_get_max_threads()); }

// Below thread_count(), and 0 on the thread that started the loop.
inline std::size_t thread_number() { return static_cast<std::size_t>(omp_get_thread_num()); }

// Calls body(task) for each task, handing them out in order. If some throw, the earliest task's exception is rethrown.
template <class Body>
void parallel_tasks(std::size_t tasks, const Body& body) {
  // Inside the caller's own parallel region, even one thread needs a team of its own to be number 0.
  if ((tasks <= 1 || thread_count() == 1) && thread_number() == 0) {
    for (std::size_t task = 0; task < tasks; ++task) body(task);
    return;
  }
  std::exception_ptr failure;
  std::size_t failed_task = tasks;
#pragma omp parallel for schedule(dynamic, 1)
  for (std::size_t task = 0; task < tasks; ++task) {
    try {
      body(task);
    } catch (...) {
#pragma omp critical(alhena_failure)
      if (task < failed_task) {
        failed_task = task;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

// Calls body(task) for each task. A task runs on the same thread from call to call, and does not throw.
template <class Body>
void on_fixed_threads(std::size_t tasks, const Body& body) {
#pragma omp parallel for schedule(static, 1)
  for (std::size_t task = 0; task < tasks; ++task) body(task);
}

// The same for first(task) and, after all of those, second(task).
template <class First, class Second>
void in_two_phases(std::size_t tasks, const First& first, const Second& second) {
  if (tasks == 1) return first(0), second(0);
#pragma omp parallel
  {
#pragma omp for schedule(static, 1)
    for (std::size_t task = 0; task < tasks; ++task) first(task);
#pragma omp for schedule(static, 1) nowait
    for (std::size_t task = 0; task < tasks; ++task) second(task);
  }
}

// Cheap items to a task: some tens of microseconds of work, against about one to hand the task out.
inline constexpr std::size_t kItemsPerTask = std::size_t{1} << 14;

// Calls body(i) for each i below `count`.
template <class Body>
void parallel_for(std::size_t count, const Body& body) {
  parallel_tasks(divide_up(count, kItemsPerTask), [&](std::size_t task) {
    const Body local = body;  // nothing can alias a local copy, so its members stay in registers
    const std::size_t end = std::min(count, (task + 1) * kItemsPerTask);
    for (std::size_t i = task * kItemsPerTask; i < end; ++i) local(i);
  });
}

}  // namespace alhena::detail
