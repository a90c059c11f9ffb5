// Rows of text into edges.
#pragma once

#include <cstdint>
#include <memory>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/text/label_dictionary.hpp"
#include "alhena/core/io/text/layout.hpp"

namespace alhena::detail {

struct EdgeChunk final : Chunk {
  // While every label is a plain integer of 32 bits, the ends are the labels themselves. Otherwise they are codes.
  HostArray<StoredEdge> edges;
  bool is_coded = false;
  std::uint32_t largest = 0;     // of the labels, unless coded
  HostArray<std::byte> weights;  // doubles

  void encode(LabelDictionary& dictionary);
};

// A TextFile::Parser.
std::unique_ptr<EdgeChunk> parse_edges(RowReader& rows, const TextLayout& layout, LabelDictionary& dictionary);

}  // namespace alhena::detail
