// A dense step over lists, for rules that skip targets or stop early. Each target's thread probes its first few edges,
// which lead to hubs and settle most targets. What is left of the longer lists is spread over the card by `expand`.
#pragma once

#include <cstddef>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/graph/lists.hpp"
#include "alhena/gpu/kernels/atomics.hpp"

namespace alhena::detail {

inline constexpr EdgeCount kProbedEdges = 16;

template <class R, class Stored>
struct PullReader {
  R rule;
  ListsView lists;
  const Stored* data;
  const typename R::Message* messages;
  Inbox<R> inbox;

  __device__ typename R::Message along(EdgeCount edge) const {
    return carry(rule, messages[lists.neighbours[edge]], data, edge);
  }
};

// Chooses the targets that are not settled.
template <class R, class Stored>
struct ProbeTarget {
  PullReader<R, Stored> reader;

  __device__ Choice operator()(std::size_t i) const {
    const Vertex target{static_cast<std::uint32_t>(i)};
    if (!wants(reader.rule, target)) return {};
    const IdRange edges = reader.lists.edges(i);
    for (EdgeCount edge = edges.begin; edge < edges.end; ++edge) {
      if (edge - edges.begin == kProbedEdges) return {target, true};
      const typename R::Message message = reader.along(edge);
      if (message == silence<R>()) continue;
      reader.inbox.add(i, message);
      if (TakesAny<typename R::Combine>) break;
    }
    return {};
  }
};

struct Remainder {
  IdRange edges;
  Vertex target;
};

struct RemaindersOf {
  const Vertex* targets;
  ListsView lists;

  __device__ Remainder operator()(std::size_t i) const {
    const IdRange edges = lists.edges(targets[i].index);
    return {{edges.begin + kProbedEdges, edges.end}, targets[i]};
  }
};

template <class R, class Stored>
struct PullAlongEdge {
  PullReader<R, Stored> reader;

  __device__ Choice operator()(DeviceAtomics, const Remainder& remainder, EdgeCount edge) const {
    const typename R::Message message = reader.along(edge);
    if (!(message == silence<R>())) reader.inbox.template add_shared<DeviceAtomics>(remainder.target.index, message);
    return {};
  }
};

}  // namespace alhena::detail
