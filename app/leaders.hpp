// Finds the vertices with the largest values, where each rank has its own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "alhena/core/engine/vertex_array.hpp"

namespace alhena::app::detail {

template <class T>
struct Leader {
  T value;
  VertexId id;

  // Largest first, and in label order on a tie.
  bool operator<(const Leader& other) const { return value != other.value ? value > other.value : id < other.id; }
};

// Every rank's items, in rank order. Collective.
template <class T>
std::vector<T> gather_all(const Communicator& communicator, const std::vector<T>& mine) {
  return all_values(communicator, VertexValues<T>{{}, HostArray(std::span(mine))});
}

// Keeps the best `count`, without holding more than twice that many.
template <class T>
class Leaders {
 public:
  explicit Leaders(std::uint64_t count) : count_(count) {}

  void offer(Leader<T> leader) {
    if (count_ == 0 || (is_full_ && kept_[count_ - 1] < leader)) return;
    kept_.push_back(leader);
    if (kept_.size() / 2 >= count_) trim();
  }

  bool wants_any() const { return count_ > 0; }

  void offer_all(const Leaders& other) {
    for (const Leader<T>& leader : other.kept_) offer(leader);
  }

  // No later id is kept unless its value is above this one, where there is such a value yet.
  std::optional<T> bar() const {
    return is_full_ && count_ > 0 ? std::optional(kept_[count_ - 1].value) : std::nullopt;
  }

  // The best over all ranks, in order. Collective, and comes last.
  std::vector<Leader<T>> gather(const Communicator& communicator) {
    trim();
    kept_ = gather_all(communicator, kept_);
    trim();
    return kept_;
  }

 private:
  void trim() {
    std::sort(kept_.begin(), kept_.end());
    is_full_ = kept_.size() >= count_;
    if (is_full_) kept_.resize(count_);
  }

  std::uint64_t count_;
  std::vector<Leader<T>> kept_;
  bool is_full_ = false;
};

}  // namespace alhena::app::detail
