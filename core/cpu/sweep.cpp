#include "alhena/core/cpu/sweep.hpp"

#include <atomic>

namespace alhena::detail {

std::vector<char> Sweeper::work_until_arrival(Transfer* in_flight, std::size_t tasks,
                                              const std::function<void(std::size_t)>& body) {
  std::vector<char> has_run(tasks);
  if (in_flight == nullptr) return has_run;
  std::atomic<bool> has_arrived = false;
  parallel_tasks(tasks, [&](std::size_t task) {
    if (thread_number() == 0 && !has_arrived) has_arrived = in_flight->poll();
    if (has_arrived) return;
    body(task);
    has_run[task] = 1;
  });
  in_flight->wait();
  return has_run;
}

}  // namespace alhena::detail
