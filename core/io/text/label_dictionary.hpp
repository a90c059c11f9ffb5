// The distinct labels that one rank has met.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena::detail {

// Gives each distinct label a 32-bit code. Codes depend on the threads' timing, so they must not outlive the reading.
class LabelDictionary {
 public:
  LabelDictionary();
  LabelDictionary(const LabelDictionary&) = delete;
  LabelDictionary& operator=(const LabelDictionary&) = delete;
  ~LabelDictionary();

  // Labels 2i and 2i + 1 give the ends of edge i. Any number of threads may call this at once.
  HostArray<StoredEdge> encode(const Labels& ends);
  void encode(std::span<const std::string_view> ends, StoredEdge* edges);

  // The label of each code; empty for a code that was not given out.
  std::vector<std::string_view> labels() const;

  bool empty() const;
  void clear();

 private:
  class Table;
  std::unique_ptr<Table> table_;
};

}  // namespace alhena::detail
