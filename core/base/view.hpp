// Borrowed access to per-vertex values, for use inside rules. Views are cheap to copy, and do not own their memory.
#pragma once

#include <cstdint>
#include <type_traits>

#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/base/types.hpp"

namespace alhena {

template <class T>
class View {
 public:
  View() = default;
  ALHENA_HD explicit View(T* values) : values_(values) {}

  template <class Writable>
  requires std::is_same_v<T, const Writable> ALHENA_HD View(View<Writable> view) : values_(view.data()) {}

  ALHENA_HD T* data() const { return values_; }
  ALHENA_HD explicit operator bool() const { return values_ != nullptr; }
  ALHENA_HD T& operator[](Vertex vertex) const { return values_[vertex.index]; }

  // For a rule's `prefetch`, which only a CPU calls.
  void prefetch(Vertex vertex) const { detail::prefetch_far_line(values_ + vertex.index); }

 private:
  T* values_ = nullptr;
};

// A view as a function of a vertex.
template <class T>
struct ValueOf {
  View<const T> values;
  ALHENA_HD T operator()(Vertex vertex) const { return values[vertex]; }
};

// Each vertex's id in the whole graph.
class IdView {
 public:
  IdView(VertexId first, const std::uint32_t* offsets) : first_(first), offsets_(offsets) {}
  ALHENA_HD VertexId operator[](Vertex vertex) const { return first_ + offsets_[vertex.index]; }

 private:
  VertexId first_;
  const std::uint32_t* offsets_;
};

// The sum of the weights on each vertex's outgoing edges. In a graph with no weights, that is its out-degree.
class OutWeightView {
 public:
  OutWeightView(const Weight* sums, const std::uint32_t* degrees) : sums_(sums), degrees_(degrees) {}
  ALHENA_HD Weight operator[](Vertex vertex) const {
    return sums_ != nullptr ? sums_[vertex.index] : degrees_[vertex.index];
  }

 private:
  const Weight* sums_;
  const std::uint32_t* degrees_;
};

}  // namespace alhena
