// The words that every floor shares.
#pragma once

#include <cstdint>
#include <limits>

// Marks a function that runs on the host and on a GPU. The build defines it for the GPU's compiler.
#ifndef ALHENA_HD
#define ALHENA_HD
#endif

// nvcc warns of `#pragma GCC unroll` in the CPU's loops, and passes it on to the host's compiler.
#ifdef __CUDACC__
#pragma nv_diag_suppress 1675
#endif

namespace alhena {

// A vertex's number in the whole graph: 0 to n - 1 in label order, the same at any rank count.
using VertexId = std::uint64_t;
using EdgeCount = std::uint64_t;
using Weight = double;

// Edges are stored with 32-bit ends, which halves the memory and the traffic of every step.
inline constexpr VertexId kMaxVertices = std::numeric_limits<std::uint32_t>::max();

// A handle to a vertex that this rank owns. It means nothing on another rank, so it is never sent.
struct Vertex {
  std::uint32_t index;
  friend constexpr bool operator==(Vertex, Vertex) = default;
};

// The ids from `begin` up to, but not including, `end`.
struct IdRange {
  VertexId begin = 0;
  VertexId end = 0;

  constexpr VertexId size() const { return end - begin; }
  constexpr bool contains(VertexId id) const { return begin <= id && id < end; }
  friend constexpr bool operator==(IdRange, IdRange) = default;
};

namespace detail {

constexpr std::uint64_t divide_up(std::uint64_t count, std::uint64_t size) { return (count + size - 1) / size; }

// Part `part` of `count` things cut into `parts` nearly equal runs.
constexpr IdRange even_share(std::uint64_t count, std::uint64_t part, std::uint64_t parts) {
  const auto start = [&](std::uint64_t p) { return count / parts * p + count % parts * p / parts; };
  return {start(part), start(part + 1)};
}

}  // namespace detail
}  // namespace alhena
