// Version 2 of Alhena's file as an EdgeSource. The loader takes its lists as they are, and never asks for the edges.
#pragma once

#include <memory>

#include "alhena/core/graph/edge_rows.hpp"
#include "alhena/core/graph/list_source.hpp"
#include "alhena/core/io/binary/alhena_source.hpp"

namespace alhena::detail {

class StoredSource final : public AlhenaSource, public ListSource {
 public:
  // Does not communicate, and throws Error.
  StoredSource(const Communicator& communicator, std::shared_ptr<const AlhenaReader> file)
      : AlhenaSource(communicator, std::move(file)) {}

  bool keeps_direction() const override { return info().directed == (file_->summary().directed == 1); }
  void load_lists(Shard& shard, std::size_t first, const CensusOptions& options) const override;
  void unpack() override;

  EdgeCount share() const override { return rows().size(); }
  EdgeBatch read(EdgeCount first, std::size_t count) override { return rows().read(first, count); }

 private:
  EdgeRows& rows() const;

  std::unique_ptr<EdgeRows> rows_;
};

}  // namespace alhena::detail
