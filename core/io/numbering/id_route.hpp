// Talking to the owners of vertices, where ranks own runs of ids in rank order.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "alhena/core/base/buckets.hpp"
#include "alhena/core/comm/communicator.hpp"

namespace alhena::detail {

// Takes a list of ids to their owners, with values there or back. Everything here is collective.
class IdRoute {
 public:
  // `id_at(i)` is the i-th of `count` ids.
  template <class IdAt>
  IdRoute(const Communicator& communicator, IdRange owned, std::size_t count, const IdAt& id_at)
      : communicator_(communicator), places_(count) {
    const HostArray<VertexId> ends = communicator.all_gather(owned.end);
    Buckets owners(count, ends.size(), [&](std::size_t i) {
      return std::upper_bound(ends.begin(), ends.end() - 1, VertexId{id_at(i)}) - ends.begin();
    });
    owners.place([&](std::size_t i, std::size_t place) { places_[i] = place; });
    offsets_ = owners.offsets();
    asked_ = send([&](std::size_t i) { return static_cast<std::uint32_t>(id_at(i)); });
  }

  // The ids that came to this rank.
  const Parcels<std::uint32_t>& asked() const { return asked_; }

  // Where each id stood among those sent, and where each rank's began.
  const HostArray<std::size_t>& places() const { return places_; }
  const std::vector<std::size_t>& offsets() const { return offsets_; }

  // The rank that the i-th id went to. Not collective.
  std::size_t owner(std::size_t i) const {
    return std::ranges::upper_bound(offsets_, places_[i]) - offsets_.begin() - 1;
  }

  // Sends value_at(i) with the i-th id. The result lines up with asked().
  template <class ValueAt, class Value = std::invoke_result_t<ValueAt, std::size_t>>
  Parcels<Value> send(const ValueAt& value_at) const {
    HostArray<Value> values(places_.size());
    parallel_for(values.size(), [&](std::size_t i) { values[places_[i]] = value_at(i); });
    return communicator_.exchange(values.data(), offsets_);
  }

  // What the owners' value_of(id) gives for each id of the list.
  template <class ValueOf, class Value = std::invoke_result_t<ValueOf, VertexId>>
  HostArray<Value> fetch(const ValueOf& value_of) const {
    HostArray<Value> answers(asked_.items.size());
    parallel_for(answers.size(), [&](std::size_t i) { answers[i] = value_of(asked_.items[i]); });
    const Parcels<Value> replies = communicator_.exchange(answers.data(), asked_.offsets);
    HostArray<Value> values(places_.size());
    parallel_for(values.size(), [&](std::size_t i) { values[i] = replies.items[places_[i]]; });
    return values;
  }

 private:
  Communicator communicator_;
  HostArray<std::size_t> places_;
  std::vector<std::size_t> offsets_;
  Parcels<std::uint32_t> asked_;
};

}  // namespace alhena::detail
