// Several measures on one load, as one table.
#include <algorithm>
#include <filesystem>

#include "alhena/analyzer/catalogue.hpp"
#include "alhena/analyzer/files.hpp"
#include "alhena/app/builtin/explain.hpp"
#include "alhena/app/builtin/figures.hpp"
#include "alhena/app/builtin/measure_line.hpp"
#include "alhena/app/program.hpp"
#include "alhena/app/summary.hpp"
#include "toolkits/parts/analyze/measure_list.hpp"

namespace alhena::app::detail {
namespace {

struct Step {
  Call* call;
  std::unique_ptr<Checkpoints> checkpoints;
  std::optional<Table> result;
};

std::string resumable_measures() {
  std::vector<std::string> names;
  for (const Measure* measure : MeasureList::offered()) {
    if (alhena::detail::compiled_named(measure->name).settings != nullptr) names.push_back(measure->name);
  }
  return alhena::detail::joined(names);
}

// Each measure that can resume keeps its checkpoints in a folder of its own name.
std::vector<Step> plan_steps(FramedJob& job, std::vector<Call>& calls, const CheckpointOptions& asked) {
  std::vector<Step> steps;
  for (Call& call : calls) {
    const std::string& name = call.measure().name;
    const CheckpointOptions own{std::filesystem::path(asked.folder) / name, asked.every, name, call.settings()};
    const bool saves = !asked.folder.empty() && own.settings;
    steps.push_back(
        {&call, saves ? open_checkpoints(job.communicator(), job.console(), own, options_of(job).repeat) : nullptr});
  }
  if (!asked.folder.empty() && std::ranges::all_of(steps, [](const Step& step) { return !step.checkpoints; })) {
    throw UsageError("--checkpoint: none of these measures can save its progress. These can: " + resumable_measures());
  }
  return steps;
}

// Those that need a simple copy of the graph go last, so that the analyzer changes engines only once.
void compute(FramedJob& job, Analyzer& analyzer, std::vector<Step>& steps) {
  for (const bool simple : {false, true}) {
    for (Step& step : steps) {
      const Measure& measure = step.call->measure();
      if (measure.needs.simple != simple) continue;
      job.compute_measure(
          measure.name, [&] { return analyzer.prepare(*step.call, step.checkpoints.get()); },
          [&] { step.result.reset(); }, [&] { step.result = analyzer.run(*step.call); });
    }
  }
  job.end_computing();
}

void analyze(const Communicator& communicator, Console& console, JobOptions common, MeasureList& list) {
  const Layouts layouts = plan_job(list.calls(), common);
  const CheckpointOptions checkpoint = std::exchange(common.checkpoint, {});
  common.is_brief = checkpoint.folder.empty() && (layouts.pull || !layouts.sweep);  // else tiles take the lists' place
  FramedJob job(communicator, console, common);
  std::vector<Step> steps = plan_steps(job, list.calls(), checkpoint);

  Analyzer analyzer = analyzer_for(job, job.load(layouts), [&](const Progress& progress) { tell_job(job, progress); });
  alhena::detail::require_one_merge(demands_of(list.calls()), common.read, analyzer.graph());
  std::optional<Table> table;
  if (!common.output.empty()) table = alhena::detail::vertex_table_of(analyzer.graph());
  job.begin(analyzer.graph(), {});
  for (Call& call : list.calls()) bind_call(call, job);
  compute(job, analyzer, steps);

  if (table) {
    for (const Step& step : steps) table->append(step.result.value());
    write_output(job, table->columns(), true);
  }
  for (const Step& step : steps) {
    announce_figures(job, step.result.value());
    for (const Column& column : step.result.value().columns()) summarise(job, column, account_of(*step.call));
  }
  job.end();
}

int run_analyze(int argc, char** argv) {
  std::vector<std::string> names;
  for (const Measure* measure : MeasureList::offered()) names.push_back(measure->name);
  const std::string summary =
      "Runs several measures on one load of a graph. --output is then one table, with a header: label, id and kind\n"
      "where the graph has them, and a column for each NAME. The names are\n  " +
      alhena::detail::joined(names);
  const About about{"analyze", "GRAPH NAME,NAME,... [options]", summary,
                    "toolkits/analyze graph.dat pagerank,cc,degree --output table.csv"};
  JobOptions common{.command = {argv, argv + argc}};
  MeasureList list;
  const auto declare = [&](Options& options) {
    common.declare(options);
    list.declare(options);
  };
  return run_program(argc, argv, about, declare, [&](const Communicator& communicator, Console& console) {
    analyze(communicator, console, common, list);
  });
}

}  // namespace
}  // namespace alhena::app::detail

int main(int argc, char** argv) { return alhena::app::detail::run_analyze(argc, argv); }
