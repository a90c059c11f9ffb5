// A set of active vertices. It is a list, so making one and using it cost its size, and not the graph's.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "alhena/core/base/members.hpp"

namespace alhena {

// The first `count` nodes of a LocalGraph.
struct Nodes {
  std::size_t count;
  friend detail::Members members_of(Nodes nodes) { return {nullptr, nodes.count}; }
};

// Get one from an engine, and use it only with that engine. The default one is empty.
template <class Backend>
class Frontier {
 public:
  using List = typename Backend::template Array<Vertex>;

  Frontier() = default;
  Frontier(List list, std::size_t owned, VertexId size, std::optional<EdgeCount> out_edges = {})
      : list_(std::move(list)), owned_(owned), size_(size), out_edges_(out_edges) {}

  // Over all ranks, and so the same on each.
  VertexId size() const { return size_; }
  bool empty() const { return size_ == 0; }

  friend detail::Members members_of(const Frontier& frontier) { return {frontier.list_.data(), frontier.owned_}; }
  // Of this rank's members, if they have been counted.
  friend std::optional<EdgeCount> out_edges_of(const Frontier& frontier) { return frontier.out_edges_; }

 private:
  List list_;
  std::size_t owned_ = 0;
  VertexId size_ = 0;
  std::optional<EdgeCount> out_edges_;
};

}  // namespace alhena
