#include "alhena/app/builtin/figures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/analyzer/path_step.hpp"
#include "alhena/app/json.hpp"
#include "alhena/app/report/report.hpp"
#include "alhena/core/io/output/table_writer.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

// Writes --output, with a text and a number for each item. Every rank has all the items.
template <class Item>
void write_pairs(FramedJob& job, const std::vector<Item>& items, const char* text_name, std::string Item::*text,
                 const char* number_name, double Item::*number) {
  using namespace alhena::detail;
  if (options_of(job).output.empty()) return;
  const std::vector<OutputColumn> columns{
      {text_name, CellType::text, [&](std::uint64_t row) -> core::Cell { return std::string_view(items[row].*text); }},
      {number_name, CellType::real, [&](std::uint64_t row) -> core::Cell { return items[row].*number; }}};
  const IdRange rows{0, job.communicator().is_root() ? items.size() : 0};
  for (const std::string& warning :
       write_table(job.communicator(), options_of(job).destination(), columns, rows, {.has_tsv_header = false})) {
    job.console().warn(warning);
  }
}

void report_steps(FramedJob& job, const std::vector<PathStep>& steps) {
  write_pairs(job, steps, "label", &PathStep::label, "distance", &PathStep::distance);
  constexpr std::string_view kRow = "{:>4}  {:>11}  {}";
  if (!steps.empty()) job.console().print(fmt::format(kRow, "step", "distance", "label"));
  std::vector<std::vector<Cell>> rows;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const std::string distance = alhena::detail::rounded(steps[i].distance);
    job.console().print(fmt::format(kRow, i, distance, printable(steps[i].label)));
    if (report_of(job) != nullptr) rows.push_back({count_cell(i), {steps[i].label}, {distance, steps[i].distance}});
  }
  if (Report* const report = report_of(job))
    report->add_answer("a shortest path", table({{"step", true}, {"label"}, {"distance", true}}, rows));
  job.add_stats([steps](JsonWriter& json) {
    json.array("path", [&] {
      for (const PathStep& step : steps) json.add({{.value = step.label}});
    });
  });
}

// What the graph says of itself, with no computing.
void report_nature(FramedJob& job) {
  const Graph<>& graph = graph_of(job);
  const alhena::detail::VertexTable& table = shard_of(graph).table;
  const bool are_strengths = graph.provenance().weights_are_strengths;
  job.announce(fmt::format("directed: {}", graph.is_directed() ? "yes" : "no"));
  job.announce(fmt::format("weighted: {}", !graph.has_edge_data() ? "no" : are_strengths ? "yes, by strength" : "yes"));
  std::vector<std::uint64_t> counts(table.kind_names.size());
  for (std::size_t kind = 0; kind < counts.size(); ++kind) {
    counts[kind] = job.communicator().sum<std::uint64_t>(std::ranges::count(table.kinds, kind));
    job.announce(fmt::format("{}: {}", printable(table.kind_names[kind]), with_commas(counts[kind])));
  }
  job.add_stats([&graph, &table, are_strengths, counts](JsonWriter& json) {
    json.add({{"directed", graph.is_directed()},
              {"weighted", graph.has_edge_data()},
              {"weights_are_strengths", are_strengths}});
    json.object("kinds", {}, [&] {
      for (std::size_t kind = 0; kind < counts.size(); ++kind) json.add({{table.kind_names[kind], counts[kind]}});
    });
  });
}

// A page shows this of every graph.
void report_making(FramedJob& job) {
  const std::vector<Provenance::Fact>& facts = graph_of(job).provenance().facts;
  if (!facts.empty()) job.console().print("How it was made:");
  for (const auto& [name, value] : facts)
    job.console().print(fmt::format("  {}: {}", printable(name), printable(value)));
  job.add_stats([&facts](JsonWriter& json) {
    json.array("facts", [&] {
      for (const auto& [name, value] : facts) json.object({}, {{"name", name}, {"value", value}});
    });
  });
}

}  // namespace

void announce_figures(FramedJob& job, const Table& table) {
  for (const Figure& figure : table.figures()) {
    job.announce(figure.sentence);
    if (figure.name == "vertices" || figure.name == "edges") continue;  // --stats always has these
    job.add_stats([figure](JsonWriter& json) { json.add({{figure.name, JsonWriter::Exact{figure.value}}}); });
  }
}

void report_whole_graph(FramedJob& job, std::string_view measure, const Table& table) {
  if (const auto* const steps = std::any_cast<std::vector<PathStep>>(&product_of(table))) {
    report_steps(job, *steps);
  } else {
    write_pairs(job, table.figures(), "name", &Figure::name, "value", &Figure::value);
  }
  if (measure == "info") report_nature(job);
  announce_figures(job, table);
  if (measure == "info") report_making(job);
  if (measure == "info" && report_of(job) != nullptr) report_of(job)->add_degrees(graph_of(job));
}

}  // namespace alhena::app::detail
