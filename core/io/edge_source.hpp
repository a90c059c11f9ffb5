// What every graph format becomes: a description, and this rank's share of the edges, in batches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "alhena/core/base/types.hpp"
#include "alhena/core/io/extra_section.hpp"
#include "alhena/core/io/labels.hpp"
#include "alhena/core/io/provenance.hpp"

namespace alhena::detail {

class AlhenaReader;

struct StoredEdge {
  std::uint32_t source;
  std::uint32_t target;
  friend constexpr bool operator==(StoredEdge, StoredEdge) = default;
};

// What each edge carries. Weights are finite, and are floats only where that is exact.
enum class EdgeData { none, float_weight, double_weight, custom };

// Rows of a file that gave no edge, for one reason.
struct PassedRows {
  std::string reason;      // completes "3 rows ...", and "1 row ...": "with a null end"
  std::uint64_t rows = 0;  // over all ranks
};

// What became of a file's columns and rows: each is used, or listed here. A column goes by its name, or by its number
// from 1 if it has none. A format without columns names none.
struct Account {
  std::string source_column;
  std::string target_column;
  std::string weight_column;                // empty if there is none
  std::vector<std::string> unused_columns;  // or attributes
  std::vector<PassedRows> passed_over;      // only reasons that have rows
};

// The same on every rank, but for the bytes of the extras.
struct SourceInfo {
  std::string name;                  // for messages: the path
  std::optional<VertexId> vertices;  // unset if only the edges tell: then 0 to the largest id
  EdgeCount edges = 0;               // over all ranks; an undirected edge appears once
  bool directed = true;
  bool simplified = false;  // known to have no loops and no parallel edges
  EdgeData data = EdgeData::none;
  std::size_t data_bytes = 0;  // for each edge
  std::string weight_origin;   // completes "weights from ...", such as "column 3"
  std::vector<std::string> warnings;
  std::string advice;  // how to load it faster, if there is a way
  Provenance provenance;
  std::vector<ExtraSection> extras;
  std::vector<std::string> left_out;  // the extras that no longer fit the graph
  Account account;

  // For what changes the vertices or the edges.
  void drop_extras(Per per) {
    for (const ExtraSection& extra : extras) {
      if (extra.per == per) left_out.push_back(extra.name);
    }
    std::erase_if(extras, [per](const ExtraSection& extra) { return extra.per == per; });
  }
};

struct EdgeBatch {
  std::span<const StoredEdge> edges;
  const std::byte* data = nullptr;  // data_bytes for each edge
};

class EdgeSource {
 public:
  virtual ~EdgeSource() = default;

  virtual const SourceInfo& info() const = 0;

  // How many of the edges this rank reads. Shares follow each other in rank order.
  virtual EdgeCount share() const = 0;

  // Edges `first` to `first + count - 1` of this rank's share, valid until the next call. Callers read in order, at
  // most twice over. Ids are below the vertex count, or below kMaxVertices where that is unset. Not collective: throws
  // Error for damage, and the caller brings the ranks to agree.
  virtual EdgeBatch read(EdgeCount first, std::size_t count) = 0;

  // The labels and kinds of `ids`. Collective: the ranks' ranges cover the vertices, in rank order. Throws JobError.
  virtual VertexTable vertex_table(IdRange ids) = 0;

  // The open file, if this is one of Alhena's own with the same vertices and edges.
  virtual std::shared_ptr<const AlhenaReader> file() const { return nullptr; }
};

}  // namespace alhena::detail
