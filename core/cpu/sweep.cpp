#include "alhena/core/cpu/sweep.hpp"

#include <algorithm>
#include <atomic>

namespace alhena::detail {

std::vector<char> Sweeper::work_until_arrival(Transfer* in_flight, std::size_t tasks,
                                              const std::function<void(std::size_t)>& body) const {
  std::vector<char> has_run(tasks);
  if (in_flight == nullptr) return has_run;
  std::atomic<bool> has_arrived = paths_.closed == Path::early_tiles;
  parallel_tasks(tasks, [&](std::size_t task) {
    if (thread_number() == 0 && !has_arrived) has_arrived = in_flight->poll();
    if (has_arrived) return;
    body(task);
    has_run[task] = 1;
  });
  in_flight->wait();
  if (std::ranges::count(has_run, 1) > 0) paths_.note(Path::early_tiles);
  return has_run;
}

}  // namespace alhena::detail
