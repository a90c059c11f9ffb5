#include "toolkits/parts/batch/graph_size.hpp"

#include <algorithm>

#include "alhena/core/io/binary/alhena_file.hpp"
#include "alhena/core/io/bytes/byte_stream.hpp"
#include "alhena/core/io/text/content.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

constexpr std::size_t kSampleBytes = 64 << 10;
constexpr std::uint64_t kEdgesPerVertex = 8;  // where the file does not say
constexpr double kCompression = 4;            // gzip and zstd reach about 3 on edge lists, and xz 4 or 5

// A vertex is ordered, visited in every round and written as a row of text, which costs about as much as these edges.
constexpr double kEdgesWorthOfVertex = 8;

// Its label, degrees, place in the order and the algorithm's state.
constexpr std::uint64_t kHostBytesPerVertex = 128;

GraphSize size_of_alhena(const std::string& path) {
  const core::AlhenaReader file(path);
  return {file.summary().vertices, file.summary().edges, file.weight_bytes(), file.summary().directed != 0};
}

GraphSize guess_size(const core::InputFile& file, const ReadOptions& options) {
  core::ByteStream stream(file.path());
  std::string sample(kSampleBytes, '\0');
  sample.resize(stream.read(sample));
  GraphSize size;
  if (!stream.is_compressed() && core::looks_binary(sample)) {
    size.weight_bytes = options.format == GraphFormat::gemini_weighted ? sizeof(float) : 0;
    size.edges = file.size() / (2 * sizeof(std::uint32_t) + size.weight_bytes);
  } else {
    const double bytes = static_cast<double>(file.size()) * (stream.is_compressed() ? kCompression : 1);
    const double samples = sample.size() < kSampleBytes ? 1 : std::max(1.0, bytes / kSampleBytes);
    const auto lines = std::max(std::ranges::count(sample, '\n'), std::ranges::count(sample, '\r'));
    size = {.edges = static_cast<std::uint64_t>(static_cast<double>(lines) * samples), .is_text = true};
  }
  size.vertices = options.vertices.value_or(size.edges / kEdgesPerVertex);
  return size;
}

}  // namespace

// An undirected edge is read once, and stored and followed twice.
double GraphSize::work() const {
  return static_cast<double>(edges) * (is_directed ? 1 : 1.5) + static_cast<double>(vertices) * kEdgesWorthOfVertex;
}

std::uint64_t GraphSize::edge_bytes(Layouts layouts) const {
  const std::uint64_t copies =
      (layouts.sweep + layouts.pull + layouts.push) * (layouts.backward || !is_directed ? 2 : 1);
  return edges * copies * (sizeof(std::uint32_t) + weight_bytes);
}

// Building a layout takes up to as much again, and parsed text stays in memory meanwhile.
std::uint64_t GraphSize::host_bytes(Layouts layouts) const {
  return edge_bytes(layouts) + edge_bytes({.sweep = true}) + (is_text ? edges * 2 * sizeof(std::uint64_t) : 0) +
         vertices * kHostBytesPerVertex;
}

GraphSize estimate_size(const std::string& path, const ReadOptions& options) {
  const core::InputFile file(path);
  GraphSize size = core::looks_like_alhena(file) ? size_of_alhena(path) : guess_size(file, options);
  size.is_directed = options.directed.value_or(size.is_directed);
  if (options.unweighted) size.weight_bytes = 0;
  return size;
}

}  // namespace alhena::app::detail
