#include "alhena/app/stats.hpp"

#include "alhena/app/json.hpp"
#include "alhena/app/launch.hpp"
#include "alhena/app/read_account.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

struct RankFigures {
  std::uint64_t threads;
  std::uint64_t vertices;
  std::uint64_t edges;
  std::uint64_t bytes_sent;
  std::uint64_t peak_bytes;
  bool has_card;
  core::PathCounts paths;
};

void add_seconds(JsonWriter& json, const std::vector<double>& times) {
  json.array("compute_seconds", [&] {
    for (const double seconds : times) json.add({{.value = seconds}});
  });
}

void add_timings(JsonWriter& json, const Timings& timings) {
  json.add({{"iterations", timings.iterations}, {"load_seconds", timings.load_seconds}});
  add_seconds(json, timings.compute_seconds);
  if (timings.measures.empty()) return;
  json.array("measures", [&] {
    for (const MeasureTimings& part : timings.measures) {
      json.object({}, {{"name", part.name}, {"iterations", part.iterations}},
                  [&] { add_seconds(json, part.compute_seconds); });
    }
  });
}

void add_paths(JsonWriter& json, const core::PathCounts& counts) {
  json.object("paths", {}, [&] {
    for (std::size_t path = 0; path < counts.size(); ++path) json.add({{core::kPathNames[path], counts[path]}});
  });
}

}  // namespace

void write_stats(const std::string& path, const Graph<>& graph, const Timings& timings, const core::PathCounts& paths,
                 const std::optional<Card>& card, const std::vector<AddToStats>& results) {
  const Communicator& communicator = graph.communicator();
  const HostArray<RankFigures> ranks = communicator.all_gather(
      RankFigures{static_cast<std::uint64_t>(granted_threads()), graph.owned().size(), shard_of(graph).stored_arcs,
                  communicator.bytes_sent(), core::peak_resident_bytes(), card.has_value(), paths});
  const std::vector<std::string> hosts = communicator.all_gather_text(host_name());
  const std::vector<std::string> cards = communicator.all_gather_text(card ? card->name : "");
  communicator.agree([&] {
    if (!communicator.is_root()) return;
    JsonWriter json;
    json.add({{"vertices", graph.vertices()}, {"edges", graph.edges()}});
    for (const AddToStats& add : results) add(json);
    add_account(json, shard_of(graph).info.account);
    add_timings(json, timings);
    json.array("ranks", [&] {
      for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
        const RankFigures& own = ranks[rank];
        json.object({}, {{"host", hosts[rank]}, {"device", own.has_card ? "gpu" : "cpu"}}, [&] {
          if (own.has_card) json.add({{"card", cards[rank]}});
          json.add({{"threads", own.threads}, {"vertices", own.vertices}, {"edges", own.edges}});
          json.add({{"bytes_sent", own.bytes_sent}, {"peak_rss_bytes", own.peak_bytes}});
          if (!own.has_card) add_paths(json, own.paths);
        });
      }
    });
    json.save(path);
  });
}

}  // namespace alhena::app::detail
