// Turns GitHub's event logs into a graph of repositories, of developers, or of both. The stages are in events/.

#include <fmt/format.h>

#include <filesystem>
#include <system_error>

#include "alhena/app/program.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "preprocess/events/explain.hpp"
#include "preprocess/events/facts.hpp"
#include "preprocess/events/output.hpp"
#include "preprocess/events/settings.hpp"
#include "preprocess/events/summary.hpp"

namespace alhena::events {
namespace {

constexpr app::About kAbout{
    "github", "INPUT... --output FILE [options]",
    "Turns GitHub event logs into a weighted, undirected graph. An input is a file or a folder: GH Archive hours, API\n"
    "pages, BigQuery rows or CSV exports, compressed or not, or tables in Parquet or Arrow.",
    "preprocess/github hours/ --output graph.dat && toolkits/pagerank graph.dat"};

void prepare_outputs(const Settings& settings) {
  std::error_code error;
  if (settings.split != Period::whole) std::filesystem::create_directories(settings.output, error);
  if (error) throw Error(fmt::format("cannot make the folder {} for --split: {}", settings.output, error.message()));
  if (!settings.output.empty()) check_destination(settings.destination("period"));
  if (!settings.stats.empty()) detail::check_writable(settings.stats);
}

void make_graph(const Shards& shards, const Settings& settings, const Rules& rules, const Tally& tally,
                Network& network, Summary& summary, app::Console& console) {
  const Score& score = rules.score;
  const bool is_bipartite = settings.graph == GraphKind::bipartite;
  MachineFinder finder(shards, network.vertices, score, settings.linking.rule);
  const auto observe = [&](std::size_t local, const Relay& relay) { finder.observe(local, relay); };
  Links links = is_bipartite ? link_sides(shards, network, score)
                             : project(shards, network, score, settings.linking, observe, console);
  const std::vector<Machine> machines = finder.finish();

  std::optional<BipartiteFacts> facts;
  if (is_bipartite) facts = {tally.outcomes.first, tally.outcomes.last, score.takes_square_root()};
  const detail::Destination destination = settings.destination(tally.period);
  app::detail::FileUses files = settings.files;  // only now is the name of a period's graph known
  files.outputs = {{"--output", destination.path}, {"the graph's list", side_file_of(destination)}};
  shards.communicator().agree([&] { files.refuse_clashes(); });
  console.progress("writing", -1);
  const detail::WrittenGraph written = write_network(shards, destination, network.vertices, std::move(links.runs),
                                                     provenance_of(tally, settings, rules), facts);
  for (const std::string& warning : written.warnings) console.warn(warning);
  summary.add_graph(destination.path, network, written.records, links.census, settings.linking.limit);
  if (!written.side_file.empty()) console.describe("Wrote " + written.side_file + " beside it");
  summary.add_machines(machines);
}

void run(const Settings& settings, const Communicator& communicator, app::Console& console) {
  if (detail::is_stream(settings.output) || detail::is_stream(settings.stats)) console.reserve_output();
  const LinkSettings& linking = settings.linking;
  const bool is_bipartite = settings.graph == GraphKind::bipartite;
  if (is_bipartite && (linking.rule != LinkRule::harmonic || linking.keep_top || settings.max_degree)) {
    console.warn("--link, --max-degree and --keep-top shape projections, and do nothing to the bipartite graph");
  }
  std::optional<Rules> rules;
  std::optional<Store> store;
  communicator.agree([&] {
    rules = settings.rules();
    if (communicator.is_root()) prepare_outputs(settings);
    store.emplace(settings.cache, settings.dates);
  });

  const Shards shards(communicator);
  const Corpus corpus = read_corpus(shards, settings.reading, *rules, *store, console);
  Summary summary(corpus, *rules, console);
  std::vector<std::string> explanation;
  const Side relays = linking.limit.relays;
  tally_events(shards, corpus, *store, *rules, relays, console, [&](Tally& tally) {
    summary.add(tally);
    if (tally.outcomes.events == 0) return;
    console.progress("numbering", -1);
    Network network = identify(shards, tally, is_bipartite ? std::nullopt : std::optional(relays));
    if (!settings.explain.empty()) explanation = explain(shards, network, settings, rules->score);
    if (!settings.output.empty()) make_graph(shards, settings, *rules, tally, network, summary, console);
  });
  summary.finish();
  if (!explanation.empty()) console.describe("");
  for (const std::string& line : explanation) console.print(line);

  communicator.agree([&] {
    if (!settings.stats.empty() && communicator.is_root()) summary.write_stats(settings.stats);
  });
}

}  // namespace
}  // namespace alhena::events

int main(int argc, char** argv) {
  using namespace alhena;
  events::Settings settings;
  return app::run_program(
      argc, argv, events::kAbout, [&](app::Options& options) { settings.declare(options); },
      [&](const Communicator& communicator, app::Console& console) { events::run(settings, communicator, console); });
}
