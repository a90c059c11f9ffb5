// Graphs in and out: from files and columns, and to labels, edges and files.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <charconv>
#include <numeric>

#include "alhena/core/graph/build_graph.hpp"
#include "alhena/core/graph/write_graph.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "python/native/binding.hpp"

namespace alhena::python::detail {
namespace {

IntegerColumn integers_of(nb::handle column) {
  const auto array = nb::cast<Given>(column, false);
  if (holds<std::int32_t>(array)) return span_of<std::int32_t>(array);
  if (holds<std::uint32_t>(array)) return span_of<std::uint32_t>(array);
  if (holds<std::int64_t>(array)) return span_of<std::int64_t>(array);
  return span_of<std::uint64_t>(array);
}

// Text comes as a pair: its offsets and its bytes.
LabelColumn labels_of(nb::handle column) {
  if (column.is_none()) return {};
  if (!nb::isinstance<nb::tuple>(column)) return integers_of(column);
  const std::span bytes = span_of<std::uint8_t>(nb::cast<Given>(column[1], false));
  return PackedTexts{integers_of(column[0]), {reinterpret_cast<const char*>(bytes.data()), bytes.size()}};
}

WeightColumn weights_of(nb::handle column) {
  if (column.is_none()) return {};
  const auto array = nb::cast<Given>(column, false);
  return holds<float>(array) ? WeightColumn(span_of<float>(array)) : span_of<double>(array);
}

struct Building {
  Communicator communicator;
  DeviceWish device;
  BuildOptions options;

  template <class Columns>
  Analyzer operator()(const Columns& columns) const {
    return without_gil([&] {
      const AnalyzerOptions watched = watched_options(device);
      const auto report = [&](double done) {
        watched.progress({.round = {.done = done}});
        if (communicator.size() == 1 && watched.cancel()) throw JobError("cancelled", ErrorKind::cancelled);
      };
      Analyzer analyzer(build_graph(communicator, columns, options, {.progress = report}), watched);
      if (communicator.size() == 1) analyzer.prepare("bfs");  // for a fifth more, the lists that most measures use
      return analyzer;
    });
  }
};

void bind_building(nb::module_& module) {
  using Any = nb::handle;
  nb::class_<Building>(module, "Building")
      .def(
          "__init__",
          [](Building* self, const Communicator& ranks, DeviceWish device, bool directed, bool simplify,
             std::optional<VertexId> vertices) {
            new (self) Building{ranks, device, {vertices, directed, simplify}};
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def(
          "by_label",
          [](const Building& build, Any sources, Any targets, Any weights) {
            return build(LabelColumns{labels_of(sources), labels_of(targets), weights_of(weights)});
          },
          nb::arg(), nb::arg(), nb::arg().none())
      .def(
          "by_id",
          [](const Building& build, Any sources, Any targets, Any weights, Any labels) {
            return build(IdColumns{integers_of(sources), integers_of(targets), weights_of(weights), labels_of(labels)});
          },
          nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none())
      .def(
          "by_row",
          [](const Building& build, Any offsets, Any neighbours, Any weights, VertexId first_row) {
            return build(
                CompressedRows{integers_of(offsets), integers_of(neighbours), weights_of(weights), {}, first_row});
          },
          nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
}

ReadOptions reading_of(const nb::dict& given) {
  const auto take = [&]<class T>(const char* name, T& field) { field = nb::cast<T>(given[name]); };
  ReadOptions reading;
  take("format", reading.format);
  take("directed", reading.directed);
  take("unweighted", reading.unweighted);
  take("simplify", reading.simplify);
  take("vertices", reading.vertices);
  take("columns", reading.columns);
  take("header", reading.header);
  take("comments", reading.comments);
  reading.vertex_file = bytes_of(given["vertex_file"]);
  reading.labels_file = bytes_of(given["labels"]);
  for (const nb::handle part : given["parts"]) reading.parts.push_back(bytes_of(part));
  return reading;
}

Analyzer read(const Communicator& ranks, DeviceWish device, nb::handle path, const nb::dict& reading) {
  AnalyzerOptions options = watched_options(device);
  options.reading = reading_of(reading);
  const std::string name = bytes_of(path);
  return without_gil([&] { return Analyzer(ranks, name, options); });
}

// The labels of some vertices, as a run of their own. With no ids, those of every vertex. Collective.
Labels fetch(const Graph<>& graph, std::optional<std::span<const VertexId>> ids) {
  std::vector<VertexId> all(ids ? 0 : graph.vertices());
  std::iota(all.begin(), all.end(), 0);
  Labels fetched;
  for (const std::string& label : fetch_labels(graph.communicator(), graph.labels(), ids.value_or(all)))
    fetched.append(label);
  return fetched;
}

// Whether the type holds every label, spelled as it would print them.
template <class T>
bool parse(const Labels& labels, T* numbers) {
  // On the caller's thread, where a second team of OpenMP's would make the first sleep at every barrier.
  for (std::size_t i = 0; i < labels.ids().size(); ++i) {
    const VertexId id = labels.ids().begin + i;
    T number = static_cast<T>(labels.first_label() + id);
    if (!labels.is_numbered()) {
      const std::string_view text = labels.view(id);
      if (!core::is_plain_integer(text) || std::from_chars(text.begin(), text.end(), number).ec != std::errc{})
        return false;
    }
    if (numbers != nullptr) numbers[i] = number;
  }
  return true;
}

// NumPy's letter for the type that holds all the graph's labels. Collective.
std::string kind_of_labels(const Analyzer& analyzer) {
  const Labels& labels = analyzer.graph().labels();
  if (!analyzer.communicator().any(!labels.is_numbered() && !parse<std::int64_t>(labels, nullptr))) return "i";
  return analyzer.communicator().any(!parse<std::uint64_t>(labels, nullptr)) ? "O" : "u";
}

template <class T>
nb::object numbers_of(const Labels& labels) {
  HostArray<T> numbers(labels.ids().size());
  without_gil([&] { return parse(labels, numbers.data()); });
  return array_of(std::move(numbers));
}

// Those of `ids`, or else of every vertex or of this rank's. Text comes as a list. Collective.
nb::object labels_as(const Analyzer& analyzer, const std::string& kind, bool of_all, const std::optional<Given>& ids) {
  const Graph<>& graph = analyzer.graph();
  std::optional<Labels> fetched;
  if (ids || (of_all && graph.communicator().size() > 1)) {
    const auto chosen = ids ? std::optional(span_of<VertexId>(*ids)) : std::nullopt;
    fetched = without_gil([&] { return fetch(graph, chosen); });
  }
  const Labels& labels = fetched ? *fetched : graph.labels();
  if (kind == "i") return numbers_of<std::int64_t>(labels);
  if (kind == "u") return numbers_of<std::uint64_t>(labels);
  nb::list texts;
  for (VertexId id = labels.ids().begin; id < labels.ids().end; ++id) texts.append(text_of(labels[id]));
  return texts;
}

// Each label's id, or -1. Collective.
nb::object find(const Analyzer& analyzer, const nb::list& labels) {
  std::vector<std::string> texts;
  for (const nb::handle label : labels) texts.push_back(bytes_of(label));
  const auto found =
      without_gil([&] { return find_vertices(analyzer.communicator(), analyzer.graph().labels(), texts); });
  HostArray<std::int64_t> ids(found.size());
  std::ranges::transform(found, ids.begin(), [](auto id) { return id ? static_cast<std::int64_t>(*id) : -1; });
  return array_of(std::move(ids));
}

// Each edge's two ids in turn, and the weights or None: of the whole graph, or of this rank's share. Collective.
nb::tuple edges_of(const Analyzer& analyzer, bool of_all) {
  const bool has_weights = analyzer.graph().has_edge_data();
  HostArray<std::uint32_t> ends;
  HostArray<double> weights;
  without_gil([&] {
    const auto source = core::sorted_edges_of(shard_of(analyzer.graph()));
    ends = HostArray<std::uint32_t>(2 * source->share());
    weights = HostArray<double>(has_weights ? source->share() : 0);
    core::for_each_batch(*source, [&](EdgeCount first, const core::EdgeBatch& batch) {
      std::memcpy(&ends[2 * first], batch.edges.data(), batch.edges.size_bytes());
      for (std::size_t i = 0; has_weights && i < batch.edges.size(); ++i)
        weights[first + i] = core::weight_of(source->info().data, batch.data, i);
    });
    if (!of_all || analyzer.communicator().size() == 1) return;
    ends = gathered<std::uint32_t>(analyzer.communicator(), ends);
    weights = gathered<double>(analyzer.communicator(), weights);
  });
  return nb::make_tuple(array_of(std::move(ends)), has_weights ? array_of(std::move(weights)) : nb::none());
}

void save(const Analyzer& analyzer, nb::handle path) {
  const std::string name = bytes_of(path);
  const NoticeListener notice = watched_options({}).notice;
  for (const std::string& warning : without_gil([&] { return analyzer.save(name); })) notice(Notice::warning, warning);
}

}  // namespace

void bind_graphs(nb::module_& module) {
  nb::enum_<DeviceWish>(module, "Device")
      .value("auto", DeviceWish::automatic)
      .value("cpu", DeviceWish::cpu)
      .value("gpu", DeviceWish::gpu);
  nb::enum_<GraphFormat> formats(module, "Format");
  using enum GraphFormat;
  for (const auto& [name, format] : {std::pair{"auto", automatic},
                                     {"alhena", alhena},
                                     {"gemini", gemini},
                                     {"gemini_weighted", gemini_weighted},
                                     {"text", text},
                                     {"mtx", matrix_market},
                                     {"dimacs", dimacs},
                                     {"metis", metis},
                                     {"matrix", matrix},
                                     {"parquet", parquet},
                                     {"arrow", arrow},
                                     {"graphml", graphml},
                                     {"gexf", gexf}}) {
    formats.value(name, format);
  }

  nb::class_<Analyzer> graph(module, "Analyzer");
  graph.def_prop_ro("vertices", &Analyzer::vertices)
      .def_prop_ro("edges", &Analyzer::edges)
      .def_prop_ro("directed", [](const Analyzer& self) { return self.graph().is_directed(); })
      .def_prop_ro("weighted", [](const Analyzer& self) { return self.graph().has_edge_data(); })
      .def_prop_ro("on_gpu", [](const Analyzer& self) { return self.card().has_value(); })
      .def_prop_ro(
          "owned",
          [](const Analyzer& self) { return nb::make_tuple(self.graph().owned().begin, self.graph().owned().end); })
      .def("kind_of_labels", kind_of_labels, nb::call_guard<nb::gil_scoped_release>())
      .def("labels", labels_as, nb::arg(), nb::arg(), nb::arg("ids").none() = nb::none())
      .def("find", find)
      .def("edge_list", edges_of)
      .def("save", save);
  bind_results(graph, module);
  bind_building(module);
  module.def("read", read);
}

}  // namespace alhena::python::detail
