// Running measures, and their tables as arrays, files and pages.
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <deque>

#include "alhena/app/report/report.hpp"
#include "alhena/core/engine/subgraph_result.hpp"
#include "python/native/binding.hpp"

namespace alhena::python::detail {
namespace {

// A measure's options, from a dictionary. An array in it has this rank's vertices' values.
class Options {
 public:
  Options(const Analyzer& analyzer, const nb::dict& given) : owned_(analyzer.graph().owned()) {
    for (const auto [name, value] : given) options_.emplace(bytes_of(name), value_of(value));
  }

  const MeasureOptions& operator*() const { return options_; }

 private:
  OptionValue value_of(nb::handle value) {
    if (nb::isinstance<nb::bool_>(value)) return nb::cast<bool>(value);
    if (nb::isinstance<nb::str>(value)) return bytes_of(value);
    if (std::uint64_t count = 0; nb::isinstance<nb::int_>(value) && nb::try_cast(value, count)) return count;
    if (nb::isinstance<nb::int_>(value) || nb::isinstance<nb::float_>(value)) return nb::cast<double>(value);
    if (nb::isinstance<nb::list>(value)) {
      std::vector<std::string> labels;
      for (const nb::handle label : value) labels.push_back(bytes_of(label));
      return labels;
    }
    const auto array = nb::cast<Given>(value, false);
    return holds<bool>(array) ? OptionValue(keep(flags_, array)) : OptionValue(keep(reals_, array));
  }

  template <class T>
  const VertexValues<T>* keep(std::deque<VertexValues<T>>& kept, const Given& array) {
    return &kept.emplace_back(VertexValues<T>{owned_, HostArray<T>(span_of<T>(array))});
  }

  IdRange owned_;
  MeasureOptions options_;
  std::deque<VertexValues<bool>> flags_;
  std::deque<VertexValues<double>> reals_;
};

Table run(Analyzer& analyzer, const std::string& measure, const nb::dict& given) {
  const Options options(analyzer, given);
  return without_gil([&] { return analyzer.run(measure, *options); });
}

template <class T, class Owner>
nb::object values_of(const Analyzer& analyzer, std::span<const T> own, const Owner& owner, bool of_all) {
  if (!of_all || analyzer.communicator().size() == 1) return array_over(own, owner);
  return array_of(without_gil([&] { return gathered(analyzer.communicator(), own); }));
}

// Each column's name, role, categories and values: of every vertex, or of this rank's. Collective.
nb::list columns_of(const Analyzer& analyzer, const Table& table, bool of_all) {
  constexpr const char* kRoles[] = {"quantity", "distance", "group", "category", "identifier", "match"};
  nb::list columns;
  for (const Column& column : table.columns()) {
    const ColumnInfo& info = column.info();
    nb::list categories;
    for (const std::string& name : info.categories) categories.append(text_of(name));
    const auto to_array = [&](auto own) { return values_of(analyzer, own, column, of_all); };
    columns.append(nb::make_tuple(info.name, kRoles[static_cast<int>(info.role)], categories,
                                  std::visit(to_array, column.values())));
  }
  return columns;
}

nb::dict figures_of(const Table& table) {
  nb::dict figures;
  for (const Figure& figure : table.figures()) figures[figure.name.c_str()] = figure.value;
  return figures;
}

nb::list steps_of(const Table& table) {
  nb::list steps;
  for (const PathStep& step : std::any_cast<const std::vector<PathStep>&>(product_of(table)))
    steps.append(nb::make_tuple(text_of(step.label), step.distance));
  return steps;
}

nb::object propagate(Analyzer& analyzer, const nb::dict& given, bool of_all) {
  const auto totals = std::any_cast<std::shared_ptr<HostArray<double>>>(product_of(run(analyzer, "propagate", given)));
  return values_of(analyzer, std::span<const double>(*totals), totals, of_all);
}

Analyzer subgraph(Analyzer& analyzer, const nb::dict& given, DeviceWish device) {
  const Options options(analyzer, given);
  return without_gil([&] { return Analyzer(analyzer.subgraph(*options).graph, watched_options(device)); });
}

void write(const Table& table, nb::handle path) {
  const std::string name = bytes_of(path);
  const NoticeListener notice = watched_options({}).notice;
  for (const std::string& warning : without_gil([&] { return table.write(name); })) notice(Notice::warning, warning);
}

// The page of --report, for some tables of one graph, each with the name of its measure.
void write_report(const Analyzer& analyzer, const std::vector<Table>& tables, const std::vector<std::string>& measures,
                  nb::handle path, double seconds) {
  const std::string name = bytes_of(path);
  without_gil([&] {
    app::detail::Report report({"python"});
    for (std::size_t i = 0; i < tables.size(); ++i) {
      for (const Figure& figure : tables[i].figures()) report.add_finding(figure.sentence);
      for (const Column& column : tables[i].columns()) {
        const bool ranks_zeros = column.info().role != ColumnRole::match;
        report.add_column(analyzer.graph(), column, {measure_named(measures.at(i)).summary, std::nullopt, ranks_zeros});
      }
    }
    if (tables.empty()) report.add_degrees(analyzer.graph());
    report.write(name, analyzer.graph(), {.compute_seconds = {seconds}}, analyzer.card());
  });
}

// Each measure's columns, and the types of its options.
nb::dict catalogue() {
  constexpr const char* kTypes[] = {"real", "count", "choice", "flag", "vertex", "vertices", "weights", "values"};
  nb::dict all;
  for (const Measure* measure : measures()) {
    nb::list columns;
    for (const ColumnInfo& column : measure->columns) columns.append(column.name);
    nb::dict options;
    for (const MeasureOption& option : measure->options)
      options[option.name.c_str()] = kTypes[static_cast<int>(option.type)];
    all[measure->name.c_str()] = nb::make_tuple(columns, options);
  }
  return all;
}

}  // namespace

void bind_results(nb::class_<Analyzer>& graph, nb::module_& module) {
  nb::class_<Table>(module, "Table")
      .def("copy", [](const Table& table) { return table; })
      .def("append", &Table::append)
      .def("figures", figures_of)
      .def("steps", steps_of)
      .def("write", write);
  graph.def("run", run)
      .def("columns", columns_of)
      .def("vertex_table", &Analyzer::vertex_table, nb::call_guard<nb::gil_scoped_release>())
      .def("propagate", propagate)
      .def("subgraph", subgraph)
      .def("write_report", write_report);
  module.def("catalogue", catalogue);
}

}  // namespace alhena::python::detail
