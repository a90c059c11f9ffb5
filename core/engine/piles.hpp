// The state of a BucketedFrontier, and the functions of a vertex that keep it.
#pragma once

#include <cstdint>

#include "alhena/core/base/combiners.hpp"
#include "alhena/core/base/view.hpp"
#include "alhena/core/engine/vertex_array.hpp"

namespace alhena::detail {

// A vertex's state. One that is handed out stays listed in the pile until the pile is next sorted through, and one that
// waits unlisted is on a shelf. These are bits so that the functions below need no branches, which would be
// mispredicted half the time.
inline constexpr unsigned kListed = 1;
inline constexpr unsigned kWaiting = 2;
inline constexpr unsigned kPiled = kListed | kWaiting;
inline constexpr unsigned kRepeated = 4;    // it has been handed out twice in one bucket
inline constexpr unsigned kFirstStamp = 8;  // the other bits tell that bucket from the 30 before it
inline constexpr unsigned kStamps = 256 - kFirstStamp;

template <class Priority>
struct InBucket {
  Priority priority;
  double limit;
  ALHENA_HD bool operator()(Vertex vertex) const { return static_cast<double>(priority(vertex)) <= limit; }
};

// The state of a vertex that is handed out.
ALHENA_HD inline std::uint8_t stamped(unsigned before, unsigned stamp) {
  return static_cast<std::uint8_t>((before & kListed) | stamp | kRepeated * ((before & kStamps) == stamp));
}

// Chooses the vertices of the bucket, and stamps them.
template <class Priority>
struct HandOut {
  InBucket<Priority> in_bucket;
  View<std::uint8_t> state;
  unsigned stamp;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const unsigned before = state[vertex];
    const unsigned after = stamped(before, stamp);
    const unsigned is_in = in_bucket(vertex);
    state[vertex] = static_cast<std::uint8_t>(before ^ (before ^ after) * is_in);
    return is_in != 0;
  }
};

// The same for the waiting ones alone.
template <class Priority>
struct TakeFromPile {
  InBucket<Priority> in_bucket;
  View<std::uint8_t> state;
  unsigned stamp = 0;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const unsigned before = state[vertex];
    const unsigned is_taken = before / kWaiting & unsigned{in_bucket(vertex)};
    state[vertex] = static_cast<std::uint8_t>(before ^ (before ^ (kListed | stamp)) * is_taken);
    return is_taken != 0;
  }
};

// Has a vertex wait unless it is in the bucket, and chooses it if it must be listed.
template <class Priority>
struct AddToPile {
  InBucket<Priority> in_bucket;
  View<std::uint8_t> state;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const unsigned before = state[vertex];
    const unsigned waits = !in_bucket(vertex);
    state[vertex] = static_cast<std::uint8_t>((before & ~kWaiting) | waits * kPiled);
    return waits > (before & kListed);
  }
};

struct StaysInPile {
  View<std::uint8_t> state;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const unsigned before = state[vertex];
    const unsigned stays = (before & kPiled) == kPiled;
    state[vertex] = static_cast<std::uint8_t>((before & ~kListed) | stays * kListed);
    return stays != 0;
  }
};

// Takes a waiting vertex off the pile's list if it lies beyond `near`.
template <class Priority>
struct Shelve {
  InBucket<Priority> near;
  View<std::uint8_t> state;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const bool goes = (state[vertex] & kWaiting) != 0 && !near(vertex);
    if (goes) state[vertex] ^= kListed;
    return goes;
  }
};

// A vertex that has changed since it was shelved is not there any more.
struct Unshelve {
  View<std::uint8_t> state;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const bool is_there = (state[vertex] & kPiled) == kWaiting;
    if (is_there) state[vertex] |= kListed;
    return is_there;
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
  bool adapts;  // the engine may narrow the buckets
  typename Backend::Queue pile;
  typename Backend::Queue spare;
  VertexArray<Backend, std::uint8_t> state;
};

}  // namespace alhena::detail
