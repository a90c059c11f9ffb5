// What a running call tells the thread that waits for it, and how that one stops it. Neither needs the GIL of the
// other.
#include "python/native/binding.hpp"

namespace alhena::python::detail {
namespace {

struct Watch {
  std::atomic<bool> is_cancelled = false;
  std::atomic<std::uint64_t> rounds = 0;
  std::atomic<double> done = -1;
  std::mutex mutex;
  std::vector<std::pair<Notice, std::string>> notices;

  void reset() {
    is_cancelled = false;
    rounds = 0;
    done = -1;
    const std::scoped_lock lock(mutex);
    notices.clear();
  }

  nb::list take_notices() {
    constexpr const char* kNames[] = {"remark", "advice", "warning"};
    std::unique_lock lock(mutex);
    const auto taken = std::exchange(notices, {});
    lock.unlock();
    nb::list lines;
    for (const auto& [kind, line] : taken) lines.append(nb::make_tuple(kNames[static_cast<int>(kind)], text_of(line)));
    return lines;
  }
};

Watch& watch() {
  static Watch& only = *new Watch;  // which outlasts the interpreter's threads
  return only;
}

}  // namespace

AnalyzerOptions watched_options(DeviceWish device) {
  return {.device = device,
          .progress =
              [](const Progress& progress) {
                watch().rounds = progress.round.number;
                watch().done = progress.round.done;
              },
          .notice =
              [](Notice kind, const std::string& line) {
                const std::scoped_lock lock(watch().mutex);
                watch().notices.emplace_back(kind, line);
              },
          .cancel = [] { return watch().is_cancelled.load(); }};
}

void bind_watch(nb::module_& module) {
  module.def("begin_call", [] { watch().reset(); });
  module.def("cancel", [] { watch().is_cancelled = true; });
  module.def("progress", [] { return nb::make_tuple(watch().rounds.load(), watch().done.load()); });
  module.def("take_notices", [] { return watch().take_notices(); });
}

}  // namespace alhena::python::detail
