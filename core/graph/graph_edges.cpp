#include "alhena/core/graph/graph_edges.hpp"

#include "alhena/core/graph/edge_rows.hpp"
#include "alhena/core/io/memory_source.hpp"

namespace alhena::detail {
namespace {

class GraphEdges final : public BasicSource {
 public:
  explicit GraphEdges(const Shard& shard) : shard_(shard), rows_(shard, 0) {
    amend() = shard.info;
    amend().vertices = shard.census.partition.vertices();
  }

  EdgeCount share() const override { return rows_.size(); }
  EdgeBatch read(EdgeCount first, std::size_t count) override { return rows_.read(first, count); }
  VertexTable vertex_table(IdRange ids) override { return deal_again(shard_.communicator, shard_.table, ids); }

 private:
  const Shard& shard_;
  EdgeRows rows_;
};

}  // namespace

SourcePointer edges_of(const Shard& shard) { return std::make_unique<GraphEdges>(shard); }

}  // namespace alhena::detail
