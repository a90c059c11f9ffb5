// Takes a list of ids to their owners, as vertices' indexes, and items there and back. Everything stays in the back
// end's memory and travels by its link, so the host sees only counts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "alhena/core/base/search.hpp"
#include "alhena/core/engine/context.hpp"
#include "alhena/core/engine/workspace.hpp"

namespace alhena::detail {

struct OwnerOfAddress {
  const VertexId* addresses;
  const VertexId* first_ids;  // of each rank
  std::size_t ranks;
  ALHENA_HD std::size_t operator()(std::size_t i) const { return range_holding(first_ids, ranks, addresses[i]); }
};

struct TurnIdToIndex {
  std::uint32_t* items;
  const std::uint32_t* indexes;
  VertexId first_id;
  ALHENA_HD void operator()(std::size_t i) const { items[i] = indexes[items[i] - first_id]; }
};

// The constructor, `carry`, `answer` and `answer_lists` are collective.
template <class Backend>
class Post {
 public:
  template <class T>
  using Array = typename Backend::template Array<T>;
  using Offsets = std::vector<std::size_t>;

  // Throws JobError if an address is not a vertex.
  Post(Context<Backend>& context, Workspace<Backend> workspace, const Array<VertexId>& addresses)
      : context_(context), workspace_(workspace), order_(workspace.template unset<std::uint32_t>(addresses.size())) {
    Backend& backend = context.backend;
    const Partition& partition = context.shard.census.partition;
    const VertexId highest = backend.reduce(addresses.size(), ItemAt<VertexId>{addresses.data()}, Max{});
    context.communicator().agree([&] {
      if (order_.size() == 0 || highest < partition.vertices()) return;
      throw Error("vertex " + std::to_string(highest) + " is not among the graph's " +
                  std::to_string(partition.vertices()));
    });

    const std::size_t ranks = context.communicator().size();
    HostArray<VertexId> first_ids(ranks);
    for (std::size_t rank = 0; rank < ranks; ++rank) first_ids[rank] = partition.range(static_cast<int>(rank)).begin;
    const auto shared = backend.share(first_ids);
    sent_ = backend.group(order_.size(), ranks, OwnerOfAddress{addresses.data(), shared.data(), ranks}, order_.data());
    arrived_ = context.communicator().exchange_offsets(sent_);
    const ItemThrough<VertexId> address_at{addresses.data(), order_.data()};
    arrivals_ = exchange(workspace.template of<std::uint32_t>(order_.size(), address_at), sent_, arrived_);
    backend.for_each(arrivals_.size(),
                     TurnIdToIndex{arrivals_.data(), context.indexes.data(), context.shard.owned().begin});
  }

  // The index of each addressee here, grouped by the rank that wrote.
  const Array<std::uint32_t>& arrivals() const { return arrivals_; }

  // The addresses' numbers, in the order that they were sent: by owner.
  const Array<std::uint32_t>& order() const { return order_; }

  // Takes an item for each address, and returns one for each arrival.
  template <class T>
  Array<T> carry(const T* items) const {
    return exchange(workspace_.template of<T>(order_.size(), ItemThrough<T>{items, order_.data()}), sent_, arrived_);
  }

  // Takes an item for each arrival, and returns one for each entry of `order`.
  template <class T, class Function>
  Array<T> answer(const Function& item_of) const {
    return exchange(workspace_.template of<T>(arrivals_.size(), item_of), arrived_, sent_);
  }

  // The same with a list for each, end to end. `starts` has where each arrival's starts, and then their total.
  template <class T>
  Array<T> answer_lists(Array<T> items, const EdgeCount* starts) const {
    Offsets offsets;
    for (const std::size_t arrival : arrived_) offsets.push_back(context_.backend.download(starts + arrival, 1)[0]);
    return exchange(std::move(items), offsets, context_.communicator().exchange_offsets(offsets));
  }

 private:
  // A rank's own part does not take the link, which may lead through the host.
  template <class Items>
  Items exchange(Items items, const Offsets& outgoing, const Offsets& incoming) const {
    if (context_.communicator().size() == 1) return items;
    using T = std::remove_pointer_t<decltype(items.data())>;
    const int rank = context_.communicator().rank();
    Items received = workspace_.template unset<T>(incoming.back());
    Sends sends = byte_spans<const T>(items.data(), outgoing);
    Receives receives = byte_spans(received.data(), incoming);
    sends[rank] = {};
    receives[rank] = {};
    const auto transfer = context_.backend.start(sends, receives);
    context_.backend.for_each(outgoing[rank + 1] - outgoing[rank],
                              CopyItems<T>{received.data() + incoming[rank], items.data() + outgoing[rank]});
    transfer->wait();
    return received;
  }

  Context<Backend>& context_;
  Workspace<Backend> workspace_;
  Array<std::uint32_t> order_;
  Array<std::uint32_t> arrivals_;
  Offsets sent_;
  Offsets arrived_;
};

}  // namespace alhena::detail
