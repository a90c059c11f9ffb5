// A set of active vertices. It is a list, so making one and using it cost its size, and not the graph's.
#pragma once

#include <cstddef>
#include <utility>

#include "alhena/core/base/types.hpp"

namespace alhena {
namespace detail {

// This rank's part of a frontier, as loops see it. With no list, member i is vertex i.
struct Members {
  const Vertex* list = nullptr;
  std::size_t count = 0;

  ALHENA_HD Vertex operator[](std::size_t i) const {
    return list != nullptr ? list[i] : Vertex{static_cast<std::uint32_t>(i)};
  }
};

}  // namespace detail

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
  Frontier(List list, std::size_t owned, VertexId size) : list_(std::move(list)), owned_(owned), size_(size) {}

  // Over all ranks, and so the same on each.
  VertexId size() const { return size_; }
  bool empty() const { return size_ == 0; }

  friend detail::Members members_of(const Frontier& frontier) { return {frontier.list_.data(), frontier.owned_}; }

 private:
  List list_;
  std::size_t owned_ = 0;
  VertexId size_ = 0;
};

}  // namespace alhena
