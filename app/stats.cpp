#include "alhena/app/stats.hpp"

#include <fmt/format.h>

#include "alhena/app/launch.hpp"
#include "alhena/app/report/page.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::app::detail {

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : as_utf8(text)) {
    const bool is_plain = static_cast<unsigned char>(character) >= ' ' && character != '"' && character != '\\';
    quoted += is_plain ? std::string(1, character) : fmt::format("\\u{:04x}", static_cast<int>(character));
  }
  return quoted + '"';
}

std::string list_seconds(const std::vector<double>& times, int decimals) {
  std::string list;
  for (const double seconds : times) list += fmt::format("{}{:.{}f}", list.empty() ? "" : ", ", seconds, decimals);
  return list;
}

namespace {

std::string list_measures(const Timings& timings) {
  if (timings.measures.empty()) return "";
  std::vector<std::string> entries;
  entries.reserve(timings.measures.size());
  for (const auto& [name, iterations, seconds] : timings.measures) {
    entries.push_back(fmt::format(R"({{"name": {}, "iterations": {}, "compute_seconds": [{}]}})", json_string(name),
                                  iterations, list_seconds(seconds, 6)));
  }
  return fmt::format("\n  \"measures\": [\n    {}\n  ],", alhena::detail::joined(entries, ",\n    "));
}

}  // namespace

void write_stats(const std::string& path, const Graph<>& graph, const Timings& timings,
                 const std::optional<Card>& card) {
  namespace core = alhena::detail;
  const Communicator& communicator = graph.communicator();
  const std::vector<std::string> ranks = communicator.all_gather_text(fmt::format(
      R"({{"host": {}, "device": "{}", {}"threads": {}, "vertices": {}, "edges": {}, "bytes_sent": {}, "peak_rss_bytes": {}}})",
      json_string(host_name()), card ? "gpu" : "cpu",
      card ? fmt::format(R"("card": {}, )", json_string(card->name)) : "", granted_threads(), graph.owned().size(),
      shard_of(graph).stored_arcs, communicator.bytes_sent(), core::peak_resident_bytes()));
  communicator.agree([&] {
    if (!communicator.is_root()) return;
    core::OutputFile file(path);
    file.write(fmt::format(R"({{
  "vertices": {},
  "edges": {},
  "iterations": {},
  "load_seconds": {:.6f},
  "compute_seconds": [{}],{}
  "ranks": [
    {}
  ]
}}
)",
                           graph.vertices(), graph.edges(), timings.iterations, timings.load_seconds,
                           list_seconds(timings.compute_seconds, 6), list_measures(timings),
                           core::joined(ranks, ",\n    ")));
    file.commit();
  });
}

}  // namespace alhena::app::detail
