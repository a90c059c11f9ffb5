// Gemini's types. Like every header in this folder it is C++11, as Gemini's programs are.
#pragma once

#include <stdint.h>

using VertexId = uint32_t;
using EdgeId = uint64_t;

// The data of an edge, or a message, that has none.
struct Empty {};

// The attribute `packed` would skip edge data that has a constructor.
#pragma pack(push, 1)

// A record of a graph file.
template <class EdgeData>
struct EdgeUnit {
  VertexId src;
  VertexId dst;
  EdgeData edge_data;
};

// An entry of a neighbour list.
template <class EdgeData>
struct AdjUnit {
  VertexId neighbour;
  EdgeData edge_data;
};

// Empty data can be named, and takes no room.
template <>
struct EdgeUnit<Empty> {
  VertexId src;
  union {
    VertexId dst;
    Empty edge_data;
  };
};

template <>
struct AdjUnit<Empty> {
  union {
    VertexId neighbour;
    Empty edge_data;
  };
};

#pragma pack(pop)

template <class EdgeData>
struct VertexAdjList {
  VertexAdjList() = default;
  VertexAdjList(AdjUnit<EdgeData>* first, AdjUnit<EdgeData>* last) : begin(first), end(last) {}

  AdjUnit<EdgeData>* begin = nullptr;
  AdjUnit<EdgeData>* end = nullptr;
};
