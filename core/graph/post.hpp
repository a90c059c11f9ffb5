// Takes a list of ids to their owners, as vertices' indexes. This header needs no OpenMP, so nvcc can compile it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {

// Every member but the accessors is collective.
class Post {
 public:
  // Throws JobError if an address is not a vertex.
  Post(const Shard& shard, std::span<const VertexId> addresses);

  // The index of each addressee here, grouped by the rank that wrote.
  const Parcels<std::uint32_t>& arrivals() const { return arrivals_; }

  // The addresses' numbers in the order that they were sent: by owner.
  const HostArray<std::uint32_t>& order() const { return order_; }

  // Takes an item for each address, and returns one for each arrival.
  template <class T>
  HostArray<T> carry(std::span<const T> items) const {
    return communicator_.exchange(permuted(items, order_).data(), offsets_).items;
  }

  // Takes an item for each arrival, and returns one for each address.
  template <class T>
  HostArray<T> answer(std::span<const T> items) const {
    return permuted<T>(communicator_.exchange(items.data(), arrivals_.offsets).items, position_);
  }

 private:
  Communicator communicator_;
  std::vector<std::size_t> offsets_;
  HostArray<std::uint32_t> order_;
  HostArray<std::uint32_t> position_;  // the inverse of the order
  Parcels<std::uint32_t> arrivals_;
};

// Runs of equal addresses. Where most vertices ask about one, as about a large component's leader, asking once for each
// run keeps them from swamping its owner.
class AddressRuns {
 public:
  explicit AddressRuns(std::span<const VertexId> addresses);

  // One for each run.
  std::span<const VertexId> addresses() const { return {firsts_.data(), run_of_.empty() ? 0 : run_of_.end()[-1] + 1}; }
  const HostArray<std::uint32_t>& run_of() const { return run_of_; }

 private:
  HostArray<VertexId> firsts_;
  HostArray<std::uint32_t> run_of_;
};

}  // namespace alhena::detail
