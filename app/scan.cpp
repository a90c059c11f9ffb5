#include "alhena/app/scan.hpp"

#include <algorithm>
#include <vector>

#include "alhena/app/results.hpp"
#include "alhena/core/base/parallel.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

// Nearly every block has no value above the leaders' so far, and is counted with no branch and then passed over.
constexpr std::size_t kBlock = 256;

template <class T>
void scan_run(VertexId first_id, const T* values, IdRange run, const Entrants& entrants, Scanned& found) {
  const std::uint8_t* const kinds = entrants.kinds.empty() ? nullptr : entrants.kinds.data();
  const T left_out = entrants.are_nonzero ? T{} : Min::identity<T>();
  const auto takes_part = [=, kind = entrants.kind](std::size_t i) -> std::uint32_t {
    return int{is_finite(values[i])} & int{values[i] != left_out} & int{kinds == nullptr || kinds[i] == kind};
  };
  for (std::size_t begin = run.begin; begin < run.end; begin += kBlock) {
    const std::size_t end = std::min<std::size_t>(begin + kBlock, run.end);
    const std::optional<AnyValue> bar = found.leaders.bar();
    const auto least = static_cast<T>(bar.value_or(0));
    std::uint32_t count = 0;
    std::uint32_t above = 0;
    for (std::size_t i = begin; i < end; ++i) {
      count += takes_part(i);
      above += takes_part(i) & static_cast<std::uint32_t>(values[i] > least);
    }
    found.count += count;
    if (!found.leaders.wants_any() || (bar ? above : count) == 0) continue;
    for (std::size_t i = begin; i < end; ++i) {
      if (takes_part(i) != 0 && (!bar || values[i] > least)) {
        found.leaders.offer({static_cast<AnyValue>(values[i]), first_id + i});
      }
    }
  }
}

}  // namespace

Scanned scan(IdRange ids, const Column::Values& values, std::uint64_t wanted, const Entrants& entrants) {
  const std::size_t tasks = std::min<std::size_t>(core::thread_count(), 1 + ids.size() / core::kItemsPerTask);
  std::vector<Scanned> parts(tasks, {Leaders<AnyValue>(wanted), 0});
  core::parallel_tasks(tasks, [&](std::size_t task) {
    Scanned part = parts[task];  // apart from the other threads' cache lines
    const IdRange run = core::even_share(ids.size(), task, tasks);
    std::visit([&](auto typed) { scan_run(ids.begin, typed.data(), run, entrants, part); }, values);
    parts[task] = std::move(part);
  });
  for (std::size_t task = 1; task < tasks; ++task) {
    parts[0].leaders.offer_all(parts[task].leaders);
    parts[0].count += parts[task].count;
  }
  return std::move(parts[0]);
}

}  // namespace alhena::app::detail
