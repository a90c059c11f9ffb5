#include "alhena/core/io/write_edges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iterator>
#include <limits>
#include <numeric>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/binary/alhena_layout.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/output/edge_cells.hpp"
#include "alhena/core/io/output/speller.hpp"
#include "alhena/core/io/text/layout.hpp"
#include "alhena/core/io/xml/write_xml.hpp"

namespace alhena::detail {
namespace {

// Labels such as "from" and "to" can make the first rows look like something else. Then, and only then, a header helps.
bool needs_header(std::span<const OutputColumn> columns, IdRange first_rows) {
  constexpr std::uint64_t kEnoughRows = 1 << 16;
  if (first_rows.size() == 0) return false;
  Speller speller(Spelling::edge_tsv);
  std::string text;
  for (std::uint64_t i = 0; i < std::min(first_rows.size(), kEnoughRows); ++i) {
    speller.append_row(columns, first_rows.begin + i, text);
  }
  try {
    const TextLayout layout = edge_list_layout({.text = text, .is_whole = true}, {});
    return layout.body.offset != 0 || layout.body.delimiter != '\t' || layout.width != columns.size() ||
           !layout.warnings.empty();
  } catch (const Error&) {
    return true;
  }
}

class GraphWriter {
 public:
  GraphWriter(const Communicator& communicator, const Destination& destination, EdgeSource& source)
      : communicator_(communicator), destination_(destination), source_(source), info_(source.info()) {}

  WrittenGraph write_gemini(bool weighted) {
    VertexCounter counter(info_);
    write_shared(communicator_, destination_.path, "", batch_producer(source_, [&](const EdgeBatch& batch) {
                   counter.see(batch);
                   return gemini_records(batch, weighted);
                 }));
    written_.records = communicator_.sum(written_.records);
    written_.vertices = counter.total(communicator_);
    if (communicator_.any(rounded_)) written_.warnings.emplace_back("weights were rounded to Gemini's 32-bit floats");
    if (!weighted && info_.data != EdgeData::none) {
      written_.warnings.emplace_back("the weights were left out. To keep them, give --to gemini-weighted");
    }

    const Labels labels = source_.vertex_table(own_share(communicator_, written_.vertices)).labels;
    bool renumbered = labels.first_label() != 0;
    for (VertexId id = labels.ids().begin; !labels.is_numbered() && !renumbered && id < labels.ids().end; ++id) {
      renumbered = labels.view(id) != std::to_string(id);
    }
    write_beside("the labels", renumbered, labels, [](VertexId) { return true; });
    return written_;
  }

  WrittenGraph write_edge_list() {
    const std::vector<bool> linked = find_linked();
    const Labels labels = source_.vertex_table(own_share(communicator_, written_.vertices)).labels;
    EdgeCells edges(communicator_, source_, labels, destination_.format);
    std::optional<TableWriter> table;
    const auto append = [&](IdRange rows) {
      if (!table) table.emplace(communicator_, destination_, edges.columns(), style_for(edges.columns(), rows));
      table->append(rows);
    };
    edges.for_each_batch(append);
    append({});
    written_.warnings = table.value().commit();
    written_.records = info_.edges;
    if (destination_.format == OutputFormat::csv && !info_.directed) {
      written_.warnings.push_back(
          fmt::format("CSV cannot say that a graph is undirected, so read {} with --undirected", destination_.path));
    }
    write_beside("the unlinked vertices", std::ranges::count(linked, false) > 0, labels,
                 [&](VertexId id) { return !linked[id - labels.ids().begin]; });
    return written_;
  }

  // The vertices' attributes are their GitHub ids and their kinds, where they have them.
  WrittenGraph write_markup() {
    VertexCounter counter(info_);
    communicator_.agree([&] {
      if (!info_.vertices) for_each_batch(source_, [&](EdgeCount, const EdgeBatch& batch) { counter.see(batch); });
    });
    written_ = {counter.total(communicator_), info_.edges};
    IdRange run = own_share(communicator_, written_.vertices);
    std::vector<OutputColumn> attributes;
    std::string ids;
    if (const auto extra = std::ranges::find(info_.extras, section::kGitHubIds, &ExtraSection::name);
        extra != info_.extras.end()) {
      communicator_.agree([&] { ids = extra->bytes(); });
      run = run_of(ids.size() / sizeof(std::uint64_t));
      attributes.push_back({"id", CellType::natural, [&](VertexId vertex) {
                              const auto id = load<std::uint64_t>(&ids[(vertex - run.begin) * sizeof(std::uint64_t)]);
                              return id == 0 ? Cell() : Cell(id);
                            }});
    }
    const VertexTable table = source_.vertex_table(run);
    if (!table.kind_names.empty()) {
      attributes.push_back({"kind", CellType::text, [&](VertexId vertex) {
                              return std::string_view(table.kind_names[table.kinds[vertex - run.begin]]);
                            }});
    }
    written_.warnings = write_xml(communicator_, destination_, source_, table.labels, attributes);
    return written_;
  }

 private:
  // This rank's vertices, if each has `count` of them.
  IdRange run_of(std::uint64_t count) const {
    const HostArray<std::uint64_t> counts = communicator_.all_gather(count);
    if (std::accumulate(counts.begin(), counts.end(), VertexId{0}) != written_.vertices) {
      throw JobError(fmt::format("{} does not have one GitHub id for each vertex", info_.name), ErrorKind::damaged);
    }
    const VertexId first = std::accumulate(counts.begin(), counts.begin() + communicator_.rank(), VertexId{0});
    return {first, first + count};
  }

  TableStyle style_for(std::span<const OutputColumn> columns, IdRange first_rows) const {
    std::string preamble = info_.directed ? "" : "# Undirected\n";
    if (communicator_.any(destination_.format == OutputFormat::tsv && needs_header(columns, first_rows))) {
      preamble += columns.size() > 2 ? "source (label)\ttarget (label)\tweight\n" : "source (label)\ttarget (label)\n";
    }
    return {.has_tsv_header = false,
            .is_edge_list = true,
            .preamble = preamble,
            .properties = {{"alhena.directed", info_.directed ? "true" : "false"}}};
  }

  std::string gemini_records(const EdgeBatch& batch, bool weighted) {
    const std::size_t record_bytes = sizeof(StoredEdge) + (weighted ? sizeof(float) : 0);
    std::string bytes(batch.edges.size() * record_bytes * (info_.directed ? 1 : 2), '\0');
    std::size_t count = 0;
    const auto add = [&](StoredEdge edge, float weight) {
      char* record = &bytes[count++ * record_bytes];
      std::memcpy(record, &edge, sizeof edge);
      if (weighted) std::memcpy(record + sizeof edge, &weight, sizeof weight);
    };
    for (std::size_t i = 0; i < batch.edges.size(); ++i) {
      const StoredEdge edge = batch.edges[i];
      const Weight weight = weighted ? weight_of(info_.data, batch.data, i) : 1;
      if (std::abs(weight) > std::numeric_limits<float>::max()) {
        throw Error(fmt::format("{} has the weight {}, which is too large for Gemini's floats", info_.name, weight));
      }
      const auto narrow = static_cast<float>(weight);
      rounded_ |= narrow != weight;
      add(edge, narrow);
      if (!info_.directed && edge.source != edge.target) add({edge.target, edge.source}, narrow);
    }
    written_.records += count;
    bytes.resize(count * record_bytes);
    return bytes;
  }

  // Counts the vertices, and tells which of this rank's share of them have an edge.
  std::vector<bool> find_linked() {
    VertexCounter counter(info_);
    std::vector<bool> touched(info_.vertices.value_or(0));
    communicator_.agree([&] {
      for_each_batch(source_, [&](EdgeCount, const EdgeBatch& batch) {
        counter.see(batch);
        for (const auto [source, target] : batch.edges) {
          if (const std::size_t last = std::max(source, target); last >= touched.size()) touched.resize(last + 1);
          touched[source] = touched[target] = true;
        }
      });
    });
    written_.vertices = counter.total(communicator_);
    std::vector<std::uint32_t> ids;
    for (std::uint32_t id = 0; id < touched.size(); ++id) {
      if (touched[id]) ids.push_back(id);
    }
    const IdRange own = own_share(communicator_, written_.vertices);
    const IdRoute route(communicator_, own, ids.size(), [&](std::size_t i) { return ids[i]; });
    std::vector<bool> linked(own.size());
    for (const VertexId id : route.asked().items) linked[id - own.begin] = true;
    return linked;
  }

  // Lists the chosen labels beside the graph, if any rank needs that. A list from an earlier run is rewritten even if
  // none does, since it would no longer be true.
  void write_beside(std::string_view what, bool needed, const Labels& labels,
                    const std::function<bool(VertexId)>& is_chosen) {
    const std::string path = side_file_of(destination_);
    std::error_code absent;
    if (!communicator_.any(needed || (communicator_.is_root() && std::filesystem::exists(path, absent)))) return;
    if (communicator_.any(communicator_.is_root() && is_stream(destination_.path))) {
      written_.warnings.push_back(fmt::format("{} were left out, since {} is not a file", what, destination_.path));
      return;
    }
    bool has_header = false;  // lest a label such as "id" be taken for one
    for (VertexId id = labels.ids().begin; !labels.is_numbered() && id < labels.ids().end; ++id) {
      has_header |= !is_gemini(destination_.format) && is_chosen(id) && names_vertices(labels.view(id));
    }
    // The list changes labels as the edges do, or one of its own might come out like one of theirs.
    const OutputFormat format = destination_.format;
    Speller changer(format == OutputFormat::csv ? Spelling::guarded
                    : is_columnar(format)       ? Spelling::utf8
                                                : Spelling::verbatim);
    Speller quoter(Spelling::vertex_list);
    write_shared(communicator_, path, communicator_.any(has_header) ? "label\n" : "",
                 item_producer(labels.ids(), [&](VertexId id, std::string& out) {
                   if (!is_chosen(id)) return;
                   std::string label;
                   changer.append(std::string_view(labels[id]), label);
                   quoter.append(std::string_view(label), out);
                   out += '\n';
                 }));
    std::ranges::copy(changer.warnings(communicator_, path), std::back_inserter(written_.warnings));
    written_.side_file = path;
  }

  const Communicator& communicator_;
  const Destination& destination_;
  EdgeSource& source_;
  const SourceInfo& info_;
  WrittenGraph written_;
  bool rounded_ = false;
};

}  // namespace

std::string side_file_of(const Destination& destination) {
  if (destination.format == OutputFormat::alhena || is_xml(destination.format)) return "";
  return destination.path + (is_gemini(destination.format) ? ".labels" : ".vertices");
}

WrittenGraph write_edges(const Communicator& communicator, const Destination& destination, EdgeSource& source) {
  GraphWriter writer(communicator, destination, source);
  if (is_gemini(destination.format)) return writer.write_gemini(destination.format == OutputFormat::gemini_weighted);
  return is_xml(destination.format) ? writer.write_markup() : writer.write_edge_list();
}

}  // namespace alhena::detail
