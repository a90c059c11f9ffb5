#include "alhena/core/io/write_edges.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <limits>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/text/layout.hpp"

namespace alhena::detail {
namespace {

// Quotes a label that would not be read back as itself. `separators` are those that a reader might split it at.
void append_label(std::string& out, std::string_view label, std::string_view separators) {
  const bool is_safe = !label.empty() && label.find_first_of(separators) == std::string_view::npos &&
                       std::string_view("#%\" ").find(label.front()) == std::string_view::npos && label.back() != ' ';
  if (is_safe) {
    out += label;
  } else {
    append_quoted(out, label);
  }
}

// Labels such as "from" and "to" can make the first rows look like something else. Then, and only then, a header helps.
std::string_view header_for(std::string_view rows, bool weighted) {
  try {
    const TextLayout layout = edge_list_layout({.text = rows}, {});
    const bool is_split = layout.body.delimiter == '\t' && layout.width == (weighted ? 3 : 2);
    if (layout.body.offset == 0 && is_split && layout.warnings.empty()) return "";
  } catch (const Error&) {
    // What the reader refuses needs the header too.
  }
  return weighted ? "source (label)\ttarget (label)\tweight\n" : "source (label)\ttarget (label)\n";
}

class GraphWriter {
 public:
  GraphWriter(const Communicator& communicator, const std::string& path, EdgeSource& source)
      : communicator_(communicator), path_(path), source_(source), info_(source.info()) {}

  WrittenGraph write_gemini(bool weighted) {
    VertexCounter counter(info_);
    write_shared(communicator_, path_, "", batch_producer(source_, [&](const EdgeBatch& batch) {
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
    write_beside(".labels", "the labels", renumbered, labels, [](VertexId) { return true; });
    return written_;
  }

  WrittenGraph write_text() {
    const std::vector<bool> linked = find_linked();
    const Labels labels = source_.vertex_table(own_share(communicator_, written_.vertices)).labels;
    std::optional<OutputFile> file;
    communicator_.agree([&] {
      if (communicator_.is_root()) file.emplace(path_).write(info_.directed ? "" : "# Undirected\n");
    });
    // Ranks take turns, batch by batch, so that one never holds more than a batch's labels.
    bool is_first = true;
    const HostArray<EdgeCount> shares = communicator_.all_gather(source_.share());
    for (int turn = 0; turn < communicator_.size(); ++turn) {
      for (EdgeCount first = 0; first < shares[turn]; first += kBatchEdges) {
        EdgeBatch batch;
        communicator_.agree([&] {
          if (turn == communicator_.rank()) batch = source_.read(first, std::min(kBatchEdges, shares[turn] - first));
        });
        std::string rows = text_rows(batch, labels);
        if (std::exchange(is_first, false) && !rows.empty()) rows.insert(0, header_for(rows, info_.data_bytes > 0));
        communicator_.funnel([&] { return std::exchange(rows, {}); }, [&](auto piece) { file->write(piece); });
      }
    }
    communicator_.agree([&] {
      if (file) file->commit();
    });
    written_.records = info_.edges;
    write_beside(".vertices", "the unlinked vertices", std::ranges::count(linked, false) > 0, labels,
                 [&](VertexId id) { return !linked[id - labels.ids().begin]; });
    return written_;
  }

 private:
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

  std::string text_rows(const EdgeBatch& batch, const Labels& labels) const {
    std::vector<VertexId> ends;
    if (!labels.is_numbered()) {
      for (const auto [source, target] : batch.edges) ends.insert(ends.end(), {source, target});
    }
    const std::vector<std::string> names = fetch_labels(communicator_, labels, ends);
    return format_items({0, batch.edges.size()}, [&](std::size_t i, std::string& out) {
      std::array<char, 64> text;
      char* end = text.data();
      if (labels.is_numbered()) {
        const std::uint64_t first = labels.first_label();
        end = fmt::format_to(end, FMT_COMPILE("{}\t{}"), batch.edges[i].source + first, batch.edges[i].target + first);
        out.append(text.data(), std::exchange(end, text.data()) - text.data());
      } else {
        append_label(out, names[2 * i], "\t\n\r");
        append_label(out += '\t', names[2 * i + 1], "\t\n\r");
      }
      if (info_.data != EdgeData::none) {
        end = fmt::format_to(end, FMT_COMPILE("\t{}"), weight_of(info_.data, batch.data, i));
      }
      *end++ = '\n';
      out.append(text.data(), end - text.data());
    });
  }

  // Lists the chosen labels beside the graph, if any rank needs that. A list from an earlier run is rewritten even if
  // none does, since it would no longer be true.
  void write_beside(std::string_view suffix, std::string_view what, bool needed, const Labels& labels,
                    const std::function<bool(VertexId)>& is_chosen) {
    const std::string path = path_ + std::string(suffix);
    std::error_code absent;
    if (!communicator_.any(needed || (communicator_.is_root() && std::filesystem::exists(path, absent)))) return;
    if (communicator_.any(communicator_.is_root() && is_stream(path_))) {
      written_.warnings.push_back(fmt::format("{} were left out, since {} is not a file", what, path_));
      return;
    }
    bool needs_header = false;  // lest a label such as "id" be taken for one
    for (VertexId id = labels.ids().begin; !labels.is_numbered() && id < labels.ids().end; ++id) {
      needs_header |= suffix == ".vertices" && is_chosen(id) && names_vertices(labels.view(id));
    }
    write_shared(communicator_, path, communicator_.any(needs_header) ? "label\n" : "",
                 item_producer(labels.ids(), [&](VertexId id, std::string& out) {
                   if (!is_chosen(id)) return;
                   append_label(out, labels[id], "\t\n\r ,;|");
                   out += '\n';
                 }));
    written_.side_file = path;
  }

  const Communicator& communicator_;
  const std::string& path_;
  EdgeSource& source_;
  const SourceInfo& info_;
  WrittenGraph written_;
  bool rounded_ = false;
};

}  // namespace

WrittenGraph write_edges(const Communicator& communicator, const std::string& path, EdgeSource& source,
                         GraphFormat format) {
  GraphWriter writer(communicator, path, source);
  switch (format) {
    case GraphFormat::gemini: return writer.write_gemini(false);
    case GraphFormat::gemini_weighted: return writer.write_gemini(true);
    case GraphFormat::text: return writer.write_text();
    default: throw JobError("graphs are written as Alhena's format, Gemini's or text");
  }
}

}  // namespace alhena::detail
