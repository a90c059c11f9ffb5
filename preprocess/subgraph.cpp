// Writes a part of a graph. The measure is in analyzer/measures/subgraph.cpp, and runs once for each choice.
#include <algorithm>
#include <span>

#include "alhena/analyzer/subgraphs.hpp"
#include "alhena/analyzer/vertex_options.hpp"
#include "alhena/app/builtin/measure_line.hpp"
#include "alhena/app/graph_output.hpp"
#include "alhena/app/notices.hpp"
#include "alhena/app/program.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

constexpr About kAbout{
    "subgraph", "IN OUT [options]",
    "Writes some of a graph's vertices and the edges among them, with their labels, kinds, ids and weights, in the\n"
    "format that OUT's ending names. Several choices apply one after another, in the order below.",
    "preprocess/subgraph repos.dat near.gexf --around sass/libsass --hops 2"};

struct Settings {
  const Measure& measure = measure_named(kAbout.name);
  JobOptions common{.is_brief = true};
  GraphOutput output;
  std::string keep;
  MeasureOptions given;
  std::vector<Call> calls;  // for each choice but `keep`

  void declare(Options& options) {
    options.input("IN", common.graph);
    options.output("OUT", output.path);
    options.heading("What to keep");
    options.text("keep", "FILE", keep, "keep the vertices whose labels start this file's lines");
    declare_options(options, measure, given);
    options.heading("Results");
    output.declare_format(options);
    options.output("stats", "FILE", common.stats, "write the input's size, times and each rank's figures as JSON");
    common.declare_reading_and_running(options);
    options.check([this] { plan_calls(); });
  }

  void plan_calls() {
    for (const std::string choice : {"min-weight", "around", "largest-component"}) {
      MeasureOptions own = given;
      std::erase_if(own,
                    [&](const auto& option) { return (option.first == "hops" ? "around" : option.first) != choice; });
      if (!own.empty()) calls.push_back(checked_call(measure.name, own));
    }
    if (keep.empty() && calls.empty()) {
      throw UsageError("say what to keep: --around, --largest-component, --keep or --min-weight");
    }
    if (common.stats == "-" && output.path == "-") throw UsageError("OUT and --stats name the same place");
  }
};

// A loaded graph does not hold its file's further data on edges.
std::vector<std::string> sections_for_edges(const Graph<>& graph) {
  std::vector<std::string> names;
  if (!shard_of(graph).file) return names;
  for (const auto& entry : shard_of(graph).file->sections()) {
    if (entry.per == core::Per::edge && core::is_extra(core::name_of(entry))) names.emplace_back(core::name_of(entry));
  }
  return names;
}

Analyzer analyzer_of(FramedJob& job, const Graph<>& graph) {
  return analyzer_for(job, graph, [&job](const Progress& progress) { tell_job(job, progress); });
}

core::Cutout cut_further(FramedJob& job, core::Cutout cutout, Call& call) {
  const LoadOptions loading{.layouts = call.measure().needs.layouts, .mode = options_of(job).mode};
  Analyzer analyzer = analyzer_of(job, Graph<>(load_cutout(job.communicator(), std::move(cutout), loading).shard));
  job.remark(analyzer.prepare(call, nullptr));
  call.bind(analyzer.graph(), notices_to(job.console()));
  return core::take_cutout(analyzer.run(call));
}

// The last subgraph is never loaded, which saves as long as writing it takes.
void write_subgraph(const Communicator& communicator, Console& console, Settings& settings) {
  settings.output.prepare(communicator, console);
  FramedJob job(communicator, console, settings.common);
  Analyzer analyzer = analyzer_of(job, job.load(settings.measure.needs.layouts));
  const Graph<>& whole = analyzer.graph();
  std::vector<Call>& calls = settings.calls;
  VertexValues<bool> listed;
  if (!settings.keep.empty()) {
    listed = core::members_from_file(whole, settings.keep, notices_to(console));
    calls.emplace(calls.begin(), settings.measure.name, MeasureOptions{{"keep", &listed}});
  }
  job.begin(whole, analyzer.prepare(calls.front(), nullptr));
  bind_call(calls.front(), job);
  core::Cutout cutout = job.compute([&] {
    core::Cutout part = core::take_cutout(analyzer.run(calls.front()));
    for (Call& call : std::span(calls).subspan(1)) part = cut_further(job, std::move(part), call);
    return part;
  });
  std::ranges::copy(sections_for_edges(whole), std::back_inserter(cutout.info.left_out));
  if (settings.output.destination().format != core::OutputFormat::alhena) sort_edges(cutout);
  console.progress("writing", -1);
  settings.output.write(communicator, console, *source_of(communicator, std::move(cutout)));
  job.end();
}

}  // namespace
}  // namespace alhena::app::detail

int main(int argc, char** argv) {
  using namespace alhena::app;
  detail::Settings settings;
  return run_program(
      argc, argv, detail::kAbout, [&](Options& options) { settings.declare(options); },
      [&](const alhena::Communicator& communicator, Console& console) {
        write_subgraph(communicator, console, settings);
      });
}
