// Version 2 of Alhena's file as an EdgeSource. The loader takes its lists as they are, and never asks for the edges.
#pragma once

#include <memory>

#include "alhena/core/graph/edge_rows.hpp"
#include "alhena/core/io/binary/alhena_source.hpp"

namespace alhena::detail {

class StoredSource final : public AlhenaSource {
 public:
  // Does not communicate, and throws Error.
  StoredSource(const Communicator& communicator, std::shared_ptr<const AlhenaReader> file)
      : AlhenaSource(communicator, std::move(file)) {}

  // Whether the lists still are the graph's: no option has overridden the file's direction.
  bool keeps_direction() const { return info().directed == (file_->summary().directed == 1); }

  // Reads this rank's share of the edges, and their extras, into memory, as `share` and `read` need. Collective; throws
  // JobError.
  void unpack();

  EdgeCount share() const override { return rows().size(); }
  EdgeBatch read(EdgeCount first, std::size_t count) override { return rows().read(first, count); }

 private:
  EdgeRows& rows() const;

  std::unique_ptr<EdgeRows> rows_;
};

}  // namespace alhena::detail
