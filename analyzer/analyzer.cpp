#include "alhena/analyzer/analyzer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "alhena/analyzer/card_for.hpp"
#include "alhena/analyzer/catalogue.hpp"
#include "alhena/analyzer/checkpoint/checkpoints.hpp"
#include "alhena/analyzer/placement.hpp"
#include "alhena/analyzer/state.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/graph/simple_graph.hpp"

namespace alhena {
namespace detail {
namespace {

CheckpointPlan plan_checkpoints(const Call& call, const Checkpointing& asked, const AnalyzerOptions& options) {
  const std::optional<std::vector<Setting>> settings = call.settings();
  if (!settings) refuse_argument(call.measure().name + " cannot save its progress");
  if (!(asked.every_seconds >= 0)) refuse_argument("the seconds between checkpoints must be 0 or more");
  return {
      .folder = asked.folder,
      .seconds_between_saves = asked.every_seconds,
      .program = call.measure().name,
      .settings = *settings,
      .notice = options.notice,
      .reason_to_stop = [&options] { return options.cancel() ? 1 : 0; },
      .stop = [](int, const std::string& saved) { throw JobError("cancelled, with " + saved, ErrorKind::cancelled); },
      .stopping = "cancelling"};
}

}  // namespace

AnalyzerState::AnalyzerState(const Communicator& communicator, AnalyzerOptions given)
    : options(std::move(given)), can_cancel(communicator.any(options.cancel != nullptr)) {
  if (!options.progress) options.progress = [](const Progress&) {};
  if (!options.notice) options.notice = [](Notice, const std::string&) {};
  if (!options.cancel) options.cancel = [] { return false; };
  const CardChoice choice = card_for(communicator, options.card ? DeviceWish::cpu : options.device, options.notice);
  if (options.device != DeviceWish::cpu) gpu.card = options.card ? options.card : choice.card;
  gpu.memory_limit = options.gpu_memory;
}

void AnalyzerState::take(const Graph<>& loaded) {
  graph = std::make_shared<const Graph<>>(loaded);
  fall_back_if_short(loaded, options.device, gpu, options.notice);
}

void AnalyzerState::require_summed_strengths() const {
  const ReadOptions& reading = options.reading;
  if (options.measures.empty() || !reading.simplify || reading.merge == MergeWeights::sum || !graph->has_edge_data())
    return;
  refuse_argument(
      "this analyzer kept the lightest of parallel edges, but strengths add up. Open it with no `measures`");
}

void AnalyzerState::stop_if_cancelled() const {
  if (can_cancel && graph->communicator().any(options.cancel())) throw JobError("cancelled", ErrorKind::cancelled);
}

void AnalyzerState::prepare(const Measure& measure) {
  if (!options.measures.empty() && std::ranges::count(options.measures, measure.name) == 0) {
    refuse_argument(fmt::format("this analyzer is for {}, and not for {}", joined(options.measures), measure.name));
  }
  const bool needs_copy = measure.needs.simple && (graph->is_directed() || !graph->is_simplified());
  if (needs_copy && !simple_graph) {
    simple_graph = simple_undirected(*graph, {.layouts = measure.needs.layouts, .mode = shard_of(*graph).mode});
  }
  const Graph<>* const wanted = needs_copy ? &*simple_graph : graph.get();
  if (runner == nullptr || running_on != wanted) {
    runner.reset();
    runner = gpu.card ? make_runner<Gpu>(*wanted, gpu) : make_runner<Cpu>(*wanted, gpu);
    running_on = wanted;
  }
  if (measure.needs.layouts != Layouts{}) runner->prepare(measure.needs.layouts);
}

void AnalyzerState::pass_on(const std::vector<std::string>& own_remarks) const {
  for (const std::string& line : first_lines(graph->communicator(), own_remarks)) options.notice(Notice::remark, line);
}

}  // namespace detail

Analyzer::Analyzer(const Graph<>& graph, AnalyzerOptions options)
    : state_(std::make_unique<detail::AnalyzerState>(graph.communicator(), std::move(options))) {
  state_->take(graph);
}

Analyzer::Analyzer(Analyzer&&) noexcept = default;
Analyzer& Analyzer::operator=(Analyzer&&) noexcept = default;
Analyzer::~Analyzer() = default;

Table Analyzer::run(std::string_view measure, const MeasureOptions& options, const Checkpointing& checkpointing) {
  detail::Call call(measure, options);
  if (call.reads_strengths()) state_->require_summed_strengths();
  state_->stop_if_cancelled();
  std::optional<detail::Checkpoints> checkpoints;
  if (!checkpointing.folder.empty()) {
    checkpoints.emplace(communicator(), detail::plan_checkpoints(call, checkpointing, state_->options));
  }
  call.bind(graph(), state_->options.notice);
  state_->pass_on(prepare(call, checkpoints ? &*checkpoints : nullptr));
  return run(call);
}

Table Analyzer::run(std::string_view measure, std::initializer_list<MeasureOptions::value_type> options,
                    const Checkpointing& checkpointing) {
  return run(measure, MeasureOptions(options), checkpointing);
}

std::vector<PathStep> Analyzer::path(const MeasureOptions& options) {
  return std::any_cast<std::vector<PathStep>>(product_of(run("path", options)));
}

void Analyzer::prepare(std::string_view measure) { state_->prepare(measure_named(measure)); }

std::vector<std::string> Analyzer::prepare(const detail::Call& call, detail::Checkpoints* checkpoints) {
  detail::AnalyzerState& state = *state_;
  const Measure& measure = call.measure();
  state.prepare(measure);
  state.runner->keep(checkpoints, [&](const Round& round) { state.options.progress({measure.name, round, true}); });
  // Checkpoints ask about cancelling themselves, so as to save first.
  state.runner->on_round([&state, &measure, is_saved = checkpoints != nullptr](const Round& round) {
    state.options.progress({measure.name, round});
    if (!is_saved) state.stop_if_cancelled();
  });
  return state.remarks = state.runner->remarks();
}

Table Analyzer::run(const detail::Call& bound_and_prepared) {
  const detail::CompiledMeasure& compiled = bound_and_prepared.compiled();
  auto [columns, figures, product] = (card() ? compiled.on_gpu : compiled.on_cpu)(*state_->runner, bound_and_prepared);
  // Only now is it known what of the measure's own work went to host memory.
  std::vector<std::string> added = state_->runner->remarks();
  const std::vector<std::string> known = std::exchange(state_->remarks, added);
  std::erase_if(added, [&](const std::string& line) { return std::ranges::count(known, line) > 0; });
  state_->pass_on(added);
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i] = columns[i].described(compiled.measure.columns.at(i));
  Table table(state_->graph, std::move(columns), std::move(figures));
  product_of(table) = std::move(product);
  return table;
}

VertexId Analyzer::vertices() const { return graph().vertices(); }
EdgeCount Analyzer::edges() const { return graph().edges(); }
const Graph<>& Analyzer::graph() const { return *state_->graph; }
const Communicator& Analyzer::communicator() const { return graph().communicator(); }
const std::optional<Card>& Analyzer::card() const { return state_->gpu.card; }

}  // namespace alhena
