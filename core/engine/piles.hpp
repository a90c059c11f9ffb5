// The state of a BucketedFrontier, and the functions of a vertex that keep it.
#pragma once

#include <cstdint>

#include "alhena/core/base/combiners.hpp"
#include "alhena/core/base/view.hpp"
#include "alhena/core/engine/vertex_array.hpp"

namespace alhena::detail {

// A vertex's state. One that is handed out stays listed in the pile until the pile is next sorted through. These are
// bits so that the functions below need no branches, which would be mispredicted half the time.
inline constexpr unsigned kListed = 1;
inline constexpr unsigned kWaiting = 2;

template <class Priority>
struct InBucket {
  Priority priority;
  double limit;
  ALHENA_HD bool operator()(Vertex vertex) const { return static_cast<double>(priority(vertex)) <= limit; }
};

// Chooses the waiting vertices of the bucket.
template <class Priority>
struct TakeFromPile {
  InBucket<Priority> in_bucket;
  View<std::uint8_t> state;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const unsigned taken = state[vertex] & kWaiting * in_bucket(vertex);
    state[vertex] = static_cast<std::uint8_t>(state[vertex] ^ taken);
    return taken != 0;
  }
};

// Has a vertex wait unless it is in the bucket, and chooses it if it must be listed.
template <class Priority>
struct AddToPile {
  InBucket<Priority> in_bucket;
  View<std::uint8_t> state;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const unsigned listed = state[vertex] & kListed;
    const unsigned waits = !in_bucket(vertex);
    state[vertex] = static_cast<std::uint8_t>(listed | waits * (kListed | kWaiting));
    return waits > listed;
  }
};

struct StaysInPile {
  View<std::uint8_t> state;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const unsigned waits = state[vertex] / kWaiting;
    state[vertex] = static_cast<std::uint8_t>(waits * (kListed | kWaiting));
    return waits != 0;
  }
};

template <class Priority>
struct PriorityIfWaiting {
  Priority priority;
  View<const std::uint8_t> state;

  ALHENA_HD double operator()(Vertex vertex) const {
    return (state[vertex] & kWaiting) != 0 ? static_cast<double>(priority(vertex)) : Min::identity<double>();
  }
};

template <class Backend, class Priority>
struct Piles {
  InBucket<Priority> in_bucket;
  double width;
  typename Backend::Queue pile;
  typename Backend::Queue spare;
  VertexArray<Backend, std::uint8_t> state;
};

}  // namespace alhena::detail
