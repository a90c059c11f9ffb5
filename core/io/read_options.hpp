// How to read a graph file. The defaults take the file at its word. See docs/formats.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "alhena/core/base/types.hpp"

namespace alhena {

enum class GraphFormat {
  automatic,
  alhena,
  gemini,
  gemini_weighted,
  text,
  matrix_market,
  dimacs,
  parquet,
  arrow,
  graphml,
  gexf,
  metis,
  matrix,  // a dense adjacency matrix, with or without names
};

// The weight of the edge that replaces parallel ones.
enum class MergeWeights { sum, least };

struct ReadOptions {
  GraphFormat format = GraphFormat::automatic;

  // Overrides the file. Every record stays one edge, so a>b and b>a become parallel edges when this is false.
  std::optional<bool> directed;

  bool unweighted = false;

  // Once direction is settled, drops loops and merges parallel edges. A graph with no weights gains none.
  bool simplify = false;
  MergeWeights merge = MergeWeights::sum;

  // A Gemini file's vertex count. Any other file must agree with it.
  std::optional<VertexId> vertices;

  // For a table: source, target and perhaps weight, each a header name or a number from 1.
  std::vector<std::string> columns;
  std::optional<bool> header;

  std::string vertex_file;  // further vertices: the first field of each line
  std::string labels_file;  // names for numeric vertices, which become their labels

  // Whether a row of an edge list that starts with # or % is a comment.
  std::optional<bool> comments;

  // Further Parquet or Arrow files, or folders of them, whose edges follow those of the first.
  std::vector<std::string> parts;
};

}  // namespace alhena
