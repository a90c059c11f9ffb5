// Sections that every rank adds to, and the root writes. Everything here is collective, and throws JobError.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena::detail {

class SectionWriter {
 public:
  SectionWriter(Communicator communicator, const std::string& path);

  void begin(std::string_view name, Per per = Per::graph, std::size_t item_bytes = 0);

  // Every rank's bytes, in rank order. The second packs bytes of 0 and 1 into bits, the lowest first.
  void append(const Producer& produce);
  void append_bits(const Producer& produce);

  // Whole sections.
  void write(const ExtraSection& section);
  void write(const VertexTable& table);

  void commit(VertexId vertices, EdgeCount edges, bool directed, std::uint64_t first_label);

 private:
  void on_root(const std::function<void()>& work) const;
  void end_bits();

  Communicator communicator_;
  std::optional<AlhenaWriter> writer_;
  unsigned byte_ = 0;  // the bits that wait for a whole one
  unsigned bits_ = 0;
};

}  // namespace alhena::detail
