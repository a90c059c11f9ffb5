// The distinct 64-bit labels that one rank has met: a LabelDictionary for labels that need no text until the end.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena::detail {

// Gives each distinct label a 32-bit code.
class IntegerDictionary {
 public:
  IntegerDictionary();
  IntegerDictionary(const IntegerDictionary&) = delete;
  IntegerDictionary& operator=(const IntegerDictionary&) = delete;
  ~IntegerDictionary();

  // Labels 2i and 2i + 1 give the ends of edges[i]. Uses every thread.
  void encode(std::span<const std::uint64_t> ends, std::span<StoredEdge> edges);

  // The label of each code; empty for a code that was not given out.
  Labels labels(bool are_signed) const;

 private:
  struct Shard;
  std::vector<Shard> shards_;
};

}  // namespace alhena::detail
