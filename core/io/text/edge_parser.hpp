// Rows of text into edges.
#pragma once

#include <cstdint>
#include <memory>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/text/label_dictionary.hpp"
#include "alhena/core/io/text/layout.hpp"

namespace alhena::detail {

// The rows of a chunk that were not plain edges.
struct OddRows {
  std::uint64_t comments = 0;
  std::uint64_t empty = 0;
  std::uint64_t headers = 0;
  std::uint64_t zero_frequency = 0;
  std::uint64_t marked = 0;  // fit as edges: they are edges or among the comments, as the layout says
  std::uint64_t first_marked_line = 0;
};

struct EdgeChunk final : Chunk {
  // While every label is a plain integer of 32 bits, the ends are the labels themselves. Otherwise they are codes.
  // Where the header numbers the vertices from 1, they are ids.
  HostArray<StoredEdge> edges;
  bool is_coded = false;
  std::uint32_t largest = 0;     // of the labels, if they are the ends
  HostArray<std::byte> weights;  // doubles
  bool has_attribute = false;    // whether some dictionary held the weight
  OddRows odd;

  void encode(LabelDictionary& dictionary);
};

// A TextFile::Parser.
std::unique_ptr<EdgeChunk> parse_edges(RowReader& rows, const TextLayout& layout, LabelDictionary& dictionary);

}  // namespace alhena::detail
