// Adapts a user's function of a vertex to a back end's loop over numbers.
#pragma once

#include <cstddef>
#include <type_traits>

#include "alhena/core/base/rule.hpp"
#include "alhena/core/base/view.hpp"
#include "alhena/core/engine/frontier.hpp"

namespace alhena::detail {

template <class Function, class Result>
struct ApplyToMembers {
  Function function;
  Members vertices;
  ALHENA_HD Result operator()(std::size_t i) const { return function(vertices[i]); }
};

template <class T>
struct Assign {
  View<T> values;
  T value;
  ALHENA_HD void operator()(Vertex vertex) const { values[vertex] = value; }
};

struct AssignId {
  View<VertexId> values;
  IdView id;
  ALHENA_HD void operator()(Vertex vertex) const { values[vertex] = id[vertex]; }
};

template <class T, class Function>
struct StoreResults {
  T* results;
  Function function;
  const std::uint32_t* indexes;  // null if result i is vertex i's

  ALHENA_HD void operator()(std::size_t i) const {
    results[i] = function(Vertex{indexes != nullptr ? indexes[i] : static_cast<std::uint32_t>(i)});
  }
};

// Returns this rank's total, if the function returns anything.
template <class Backend, class Function, class Combine>
auto apply_to_members(Backend& backend, const Function& function, Members vertices, [[maybe_unused]] Combine combine) {
  using Returned = std::invoke_result_t<const Function&, Vertex>;
  using Result = std::conditional_t<std::is_same_v<Returned, bool> && std::is_same_v<Combine, Sum>, VertexId, Returned>;
  const ApplyToMembers<Function, Result> apply{function, vertices};
  if constexpr (std::is_void_v<Result>) {
    if (vertices.list == nullptr) return backend.for_each_vertex(vertices.count, function);
    backend.for_each(vertices.count, apply);
  } else {
    return backend.reduce(vertices.count, apply, combine);
  }
}

}  // namespace alhena::detail
