// A source whose edges' data is all that a file keeps for each, as one record, so that sorting moves it together: the
// weight, an item of each extra for edges, and in an undirected graph a byte that is 1 if the source has the larger id.
#pragma once

#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail {

class RecordSource final : public BasicSource {
 public:
  struct Field {
    std::string name;
    std::size_t offset;
    std::size_t bytes;
    std::string items;  // of an extra
  };

  // Borrows the source. Collective; throws JobError.
  RecordSource(const Communicator& communicator, EdgeSource& source);

  std::size_t weight_bytes() const { return source_.info().data_bytes; }
  const std::vector<Field>& extras() const { return extras_; }

  EdgeCount share() const override { return source_.share(); }
  EdgeBatch read(EdgeCount first, std::size_t count) override;
  VertexTable vertex_table(IdRange ids) override { return source_.vertex_table(ids); }

 private:
  EdgeSource& source_;
  std::vector<Field> extras_;
  HostArray<std::byte> records_;
};

}  // namespace alhena::detail
