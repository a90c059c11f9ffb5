#include "alhena/compat/edge_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/open_graph.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::detail::gemini {
namespace {

// Records whose data only the program understands.
class RecordSource final : public BasicSource {
 public:
  RecordSource(const Communicator& communicator, const EdgeFile& file)
      : file_(file.path), record_bytes_(sizeof(StoredEdge) + file.edge_type.bytes) {
    if (looks_like_alhena(file_)) {
      throw Error(fmt::format("{} is an Alhena file, which suits only Graph<Empty> and Graph<float>", file.path));
    }
    if (file_.size() % record_bytes_ != 0) {
      throw Error(fmt::format("{} is cut short, or has other edge data: its {} bytes are {} records, and {} over",
                              file.path, file_.size(), file_.size() / record_bytes_, file_.size() % record_bytes_));
    }
    amend() = {.name = file.path,
               .vertices = file.vertices,
               .edges = file_.size() / record_bytes_,
               .data = EdgeData::custom,
               .data_bytes = file.edge_type.bytes};
    share_ = even_share(info().edges, communicator.rank(), communicator.size());
  }

  EdgeCount share() const override { return share_.size(); }

  EdgeBatch read(EdgeCount first, std::size_t count) override {
    const std::size_t data_bytes = info().data_bytes;
    if (edges_.size() < count) {
      records_ = HostArray<std::byte>(count * record_bytes_);
      edges_ = HostArray<StoredEdge>(count);
      data_ = HostArray<std::byte>(count * data_bytes);
    }
    const std::uint64_t offset = (share_.begin + first) * record_bytes_;
    file_.read(offset, std::span(records_).first(count * record_bytes_));
    for (std::size_t i = 0; i < count; ++i) {
      edges_[i] = load<StoredEdge>(&records_[i * record_bytes_]);
      std::memcpy(&data_[i * data_bytes], &records_[i * record_bytes_ + sizeof(StoredEdge)], data_bytes);
    }
    const auto edges = std::span(edges_).first(count);
    if (const std::size_t stray = first_out_of_range(edges, *info().vertices); stray < count) {
      throw Error(
          fmt::format("{}: the record at offset {} has id {}, but the vertex count is {}. Raise the count, or "
                      "check the type of the edge data",
                      file_.path(), offset + stray * record_bytes_, std::max(edges[stray].source, edges[stray].target),
                      *info().vertices));
    }
    return {edges, data_.data()};
  }

  VertexTable vertex_table(IdRange ids) override { return {Labels::numbered(ids)}; }

 private:
  InputFile file_;
  std::size_t record_bytes_;
  IdRange share_;
  HostArray<std::byte> records_;
  HostArray<StoredEdge> edges_;
  HostArray<std::byte> data_;
};

// As records, text would be ids above 150 million.
void refuse_text(const EdgeFile& file) {
  constexpr std::size_t kSampleBytes = 4096;
  const std::string start = InputFile(file.path).read_text(0, kSampleBytes);
  const auto is_text = [](unsigned char c) { return c >= ' ' || c == '\t' || c == '\n' || c == '\r'; };
  if (start.find('\n') != std::string::npos && std::ranges::all_of(start, is_text)) {
    throw Error(fmt::format("{} is text. Turn it into records with preprocess/convert --to gemini{}", file.path,
                            file.edge_type.is_float ? "-weighted" : ""));
  }
}

}  // namespace

std::unique_ptr<EdgeSource> open_edges(const Communicator& communicator, const EdgeFile& file) {
  const auto [data_bytes, is_float] = file.edge_type;
  communicator.agree([&] { refuse_text(file); });
  if (data_bytes > 0 && !is_float) {
    std::unique_ptr<EdgeSource> source;
    communicator.agree([&] { source = std::make_unique<RecordSource>(communicator, file); });
    return source;
  }
  return open_graph(communicator, file.path,
                    {.format = is_float ? GraphFormat::gemini_weighted : GraphFormat::gemini,
                     .directed = file.both_ways ? std::optional(true) : std::nullopt,
                     .unweighted = !is_float,
                     .vertices = file.vertices});
}

}  // namespace alhena::detail::gemini
