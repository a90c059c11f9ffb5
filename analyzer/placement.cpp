#include "alhena/analyzer/placement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/analyzer/shares.hpp"
#include "alhena/core/base/combiners.hpp"

namespace alhena::detail {

Graph<> load_for_devices(const Communicator& communicator, EdgeSource& source, LoadOptions options,
                         const GpuOptions& gpu, const NoticeListener& notice) {
  for (const std::string& warning : source.info().warnings) notice(Notice::warning, warning);
  if (!source.info().advice.empty()) notice(Notice::advice, source.info().advice);
  if (options.shares.empty()) {
    options.shares = measure_shares(communicator, source.info(), options.layouts.for_mode(options.mode), gpu);
  }
  return Graph<>(load_shard(communicator, source, options));
}

void fall_back_if_short(const Graph<>& graph, DeviceWish wish, GpuOptions& gpu, const NoticeListener& notice) {
  std::vector<std::string> mine;
  const std::string shortfall = gpu.card && wish == DeviceWish::automatic ? gpu_shortfall(shard_of(graph), gpu) : "";
  if (!shortfall.empty()) {
    gpu.card.reset();
    mine.push_back("using the CPU, as " + shortfall);
  }
  for (const std::string& line : first_lines(graph.communicator(), mine)) notice(Notice::warning, line);
}

std::vector<std::string> first_lines(const Communicator& communicator, const std::vector<std::string>& mine) {
  std::vector<std::string> chosen(communicator.all_reduce(mine.size(), Max{}));
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const std::vector<std::string> lines = communicator.all_gather_text(i < mine.size() ? mine[i] : "");
    const auto first = std::ranges::find_if_not(lines, &std::string::empty);
    if (first == lines.end()) continue;
    const bool is_common = std::ranges::count(lines, *first) == std::ssize(lines);
    chosen[i] = is_common ? *first : fmt::format("{} (on rank {})", *first, first - lines.begin());
  }
  std::erase(chosen, "");
  return chosen;
}

}  // namespace alhena::detail
