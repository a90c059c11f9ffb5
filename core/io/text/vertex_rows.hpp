// What METIS and adjacency matrices share: each row is a vertex, known by its place, and gives that vertex's
// neighbours.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "alhena/core/io/text/text_file.hpp"

namespace alhena::detail {

struct VertexChunk final : Chunk {
  // From a row to a neighbour, both counted from 0. At first, rows count within the chunk.
  std::vector<StoredEdge> arcs;
  std::vector<Weight> weights;  // of each arc, or none
  std::uint64_t rows = 0;
  std::uint64_t blank_rows = 0;  // of those, at the end
  std::uint64_t comments = 0;
  std::uint64_t empty_rows = 0;  // which are not vertices
  std::string names;             // of the rows, each followed by a zero byte

  void add(std::uint64_t neighbour) {
    arcs.push_back({static_cast<std::uint32_t>(rows), static_cast<std::uint32_t>(neighbour)});
  }
  void keep_arcs(const std::function<bool(std::size_t)>& is_kept);
};

// Everything here is collective, and throws JobError.
class VertexRows {
 public:
  // `parse` reads a run of rows to its end, and may throw RowError.
  VertexRows(const Communicator& communicator, TextFile& file, const TextBody& body,
             const std::function<void(RowReader&, VertexChunk&)>& parse);

  // Over all ranks, with and without the blank ones at the end.
  std::uint64_t rows() const { return rows_; }
  std::uint64_t filled_rows() const { return filled_rows_; }

  const std::vector<std::unique_ptr<VertexChunk>>& chunks() const { return chunks_; }
  void for_each_chunk(const std::function<void(VertexChunk&)>& change);

  // The smallest vertex that has an arc with no like arc the other way.
  std::optional<VertexId> find_one_sided() const;

  // Leaves one arc of each such pair, and the loops.
  void keep_one_way();

  // Gives `info` the rows passed over, and weights if it names their origin.
  SourcePointer finish(SourceInfo info, VertexTable table) &&;

 private:
  const Communicator& communicator_;
  std::vector<std::unique_ptr<VertexChunk>> chunks_;
  std::uint64_t rows_ = 0;
  std::uint64_t filled_rows_ = 0;
};

}  // namespace alhena::detail
