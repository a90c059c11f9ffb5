// libFuzzer's entry point for every reader; the program's name, such as fuzz_mtx, chooses one. A reader may refuse its
// input with an Error. What it accepts must be a sound graph, which comes back the same after being written as text.
#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/open_graph.hpp"
#include "alhena/core/graph/write_graph.hpp"
#include "alhena/core/io/binary/alhena_layout.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/vertex_files.hpp"

namespace {

using namespace alhena;
using namespace alhena::detail;

constexpr VertexId kFewVertices = 1000;  // a header may rightly declare billions, which only wastes the fuzzer's time

std::string_view parser;

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", what);
  std::abort();
}

class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes) : descriptor_(memfd_create("input", 0)) {
    require(write(descriptor_, bytes.data(), bytes.size()) == std::ssize(bytes), "cannot make a file in memory");
  }
  ~MemoryFile() { close(descriptor_); }

  std::string path() const { return "/dev/fd/" + std::to_string(descriptor_); }

 private:
  int descriptor_;
};

// A fuzzer cannot guess checksums, so they are put right, as a faulty writer would have them.
void mend_checksums(std::string& file) {
  using namespace alhena_layout;
  if (file.size() < sizeof(Summary) + sizeof(Trailer)) return;
  const std::size_t end = file.size() - sizeof(Trailer);
  const std::uint64_t start = load<Trailer>(&file[end]).summary_offset;
  if (start > end - sizeof(Summary)) return;
  const auto mend = [&](std::uint64_t offset, std::uint64_t bytes, std::uint64_t at) {
    const std::uint64_t sum = checksum(std::string_view(file).substr(offset, bytes), offset);
    std::memcpy(&file[at], &sum, sizeof sum);
  };
  for (std::size_t at = start + sizeof(Summary); at + sizeof(SectionEntry) <= end; at += sizeof(SectionEntry)) {
    const auto entry = load<SectionEntry>(&file[at]);
    if (entry.offset < end && entry.bytes < end - entry.offset)
      mend(entry.offset, entry.bytes, entry.offset + entry.bytes);
  }
  mend(start, end - start, end + sizeof start);
}

using Edges = std::vector<std::tuple<std::string, std::string, Weight>>;

Edges checked_edges(EdgeSource& source) {
  const SourceInfo& info = source.info();
  const VertexId vertices = info.vertices.value_or(kMaxVertices);
  const Labels labels = source.vertex_table({0, vertices}).labels;
  Edges edges;
  for_each_batch(source, [&](EdgeCount, const EdgeBatch& batch) {
    require(first_out_of_range(batch.edges, vertices) == batch.edges.size(), "an id is out of range");
    for (std::size_t i = 0; i < batch.edges.size(); ++i) {
      edges.emplace_back(labels[batch.edges[i].source], labels[batch.edges[i].target],
                         weight_of(info.data, batch.data, i));
      require(std::isfinite(std::get<2>(edges.back())), "a weight is not finite");
    }
  });
  require(edges.size() == info.edges, "the edge count is wrong");
  return edges;
}

void read_graph(const std::string& path, const ReadOptions& options) {
  const auto graph = open_graph({}, path, options);
  const Edges edges = checked_edges(*graph);
  if (graph->info().vertices.value_or(kMaxVertices) > kFewVertices || parser == "alhena" || parser == "any") return;
  if (edges.empty() && graph->info().directed) return;  // its text has no bytes, which is refused
  const MemoryFile text("");
  write_graph({}, {text.path(), OutputFormat::tsv}, *graph);
  try {
    const auto again = open_graph({}, text.path(), {.format = GraphFormat::text});
    require(checked_edges(*again) == edges && again->info().directed == graph->info().directed,
            "text changed the graph");
  } catch (const Error& error) {
    require(false, error.what());
  }
}

void read(std::string bytes) {
  if (parser == "alhena") mend_checksums(bytes);
  const MemoryFile file(bytes);
  if (parser == "personalize") {
    Labels labels;
    for (const std::string_view label : {"1", "2", "a", "b c"}) labels.append(label);
    for (const VertexWeight entry : read_vertex_weights({}, file.path(), labels)) {
      require(entry.id < 4 && entry.weight >= 0 && std::isfinite(entry.weight), "a vertex's weight is wrong");
    }
  } else if (parser == "vertices" || parser == "labels") {
    ReadOptions options;
    (parser == "labels" ? options.labels_file : options.vertex_file) = file.path();
    read_graph(MemoryFile("1 2\n2 3\n").path(), options);
  } else {
    using enum GraphFormat;
    const std::map<std::string_view, GraphFormat> formats{
        {"any", automatic},     {"text", text},
        {"mtx", matrix_market}, {"dimacs", dimacs},
        {"metis", metis},       {"matrix", matrix},
        {"graphml", graphml},   {"gexf", gexf},
        {"alhena", alhena},     {"gemini", bytes.size() % 8 == 0 ? gemini : gemini_weighted}};
    read_graph(file.path(), {.format = formats.at(parser)});
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** argv) {
  parser = (*argv)[0];
  parser.remove_prefix(parser.rfind('_') + 1);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    read({reinterpret_cast<const char*>(data), size});
  } catch (const Error&) {
    // Refusing is a right answer.
  }
  return 0;
}
