#include "alhena/app/builtin/toolkit.hpp"

#include <fmt/format.h>

#include "alhena/analyzer/vertex_options.hpp"
#include "alhena/app/builtin/explain.hpp"
#include "alhena/app/builtin/figures.hpp"
#include "alhena/app/builtin/gemini.hpp"
#include "alhena/app/builtin/measure_line.hpp"
#include "alhena/app/frame.hpp"
#include "alhena/app/summary.hpp"

namespace alhena::app::detail {
namespace {

std::string arguments_of(const GeminiLine* gemini) {
  if (gemini == nullptr) return "GRAPH [options]";
  return fmt::format("GRAPH [VERTICES{}{}] [options]", gemini->last_word.empty() ? "" : " ", gemini->last_word);
}

class BuiltinFrame final : public Frame {
 public:
  BuiltinFrame(const Measure& measure, std::string_view example, const GeminiLine* gemini)
      : measure_(measure), example_(example), gemini_(gemini), arguments_(arguments_of(gemini)) {}

  About about() const override { return {measure_.name, arguments_, measure_.summary, example_}; }
  Layouts layouts() const override { return measure_.needs.layouts; }
  bool can_resume() const override { return alhena::detail::compiled_named(measure_.name).settings != nullptr; }

  std::string_view results() const override {
    if (measure_.columns.empty()) return "figures";
    const ColumnRole role = measure_.columns.front().role;
    return role == ColumnRole::group ? "groups" : role == ColumnRole::distance ? "distances" : "scores";
  }

  void declare(Options& options, JobOptions& common) override {
    declare_options(options, measure_, given_);
    if (measure_.columns.empty())
      common.rows = measure_.name == "path" ? "each step's label and distance" : "each figure's name and value";
    if (can_explain(measure_)) {
      options.text("explain", "LABEL", explained_,
                   "list the neighbours that give this vertex its score, with their shares");
    }
    if (gemini_ != nullptr) {
      Shorthand shorthand{.arguments = {{"VERTICES", "vertices"}}, .defaults = {{"top", "0"}}};
      if (!gemini_->last_word.empty()) shorthand.arguments.emplace_back(gemini_->last_word, gemini_->option);
      options.shorthand(std::move(shorthand), is_gemini_);
    }
    options.check([this] {
      if (is_gemini_ && measure_.option("gemini") != nullptr) given_.insert_or_assign("gemini", true);
      call_ = checked_call(measure_.name, given_);
    });
  }

  void adjust(JobOptions& common) override {
    plan_job({&call_.value(), 1}, common);
    if (is_gemini_ && common.read.format == GraphFormat::automatic) common.read.format = gemini_->format;
    common.checkpoint.settings = call_.value().settings();
    common.is_brief = !common.checkpoint.settings && !is_gemini_;  // a measure that may run long can save its progress
  }

  void run(FramedJob& job) override {
    Call& call = call_.value();
    std::map<std::uint64_t, double> changes;
    Analyzer analyzer = analyzer_for(job, job.load(layouts()), [&](const Progress& progress) {
      if (progress.measure != measure_.name) return;
      const Round& round = progress.round;
      if (is_gemini_ && round.change) changes[round.number] = *round.change;
      tell_job(job, progress);
    });
    job.begin(analyzer.graph(), analyzer.prepare(call, job.checkpoints()));
    bind_call(call, job);
    if (is_gemini_ && gemini_->option == "source" && call.vertices("source").size() != 1) {
      throw UsageError("ROOT is one vertex. For several, give --source");
    }
    if (call.has("personalize") && call.has("iterations")) {
      job.console().warn(
          "with --iterations, a vertex that the walk cannot reach keeps part of its first score, and may be among the "
          "leaders. With --tolerance it scores 0");
    }
    std::vector<VertexId> explained;
    if (!explained_.empty()) explained = alhena::detail::find_sources(analyzer.graph(), {explained_}, "--explain");
    const Table table = job.compute([&] { return analyzer.run(call); });
    if (table.columns().empty()) {
      report_whole_graph(job, measure_.name, table);
    } else if (table.columns().size() > 1) {
      announce_figures(job, table);
      write_output(job, table.columns(), true);
      for (const Column& column : table.columns()) summarise(job, column, account_of(call));
    } else {
      announce_figures(job, table);
      const Column& column = table.columns().front();
      is_gemini_ ? gemini_->report({job, analyzer, call, column, changes})
                 : report_column(job, column, account_of(call));
      for (const VertexId id : explained) explain(job, column, account_of(call), id);
    }
    job.end();
  }

 private:
  const Measure& measure_;
  std::string_view example_;
  const GeminiLine* gemini_;
  std::string arguments_;

  MeasureOptions given_;
  std::string explained_;
  bool is_gemini_ = false;
  std::optional<Call> call_;
};

}  // namespace

int run_builtin(int argc, char** argv, std::string_view measure, std::string_view example, const GeminiLine* gemini) {
  BuiltinFrame frame(measure_named(measure), example, gemini);
  return run_frame(argc, argv, frame,
                   [&](int count, char** words) { return run_builtin(count, words, measure, example, gemini); });
}

}  // namespace alhena::app::detail
