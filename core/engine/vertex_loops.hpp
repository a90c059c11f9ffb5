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

template <class Predicate>
struct ChooseMembers {
  Predicate predicate;
  Members vertices;
  ALHENA_HD Choice operator()(std::size_t i) const { return {vertices[i], predicate(vertices[i])}; }
};

template <class T>
struct Assign {
  View<T> values;
  T value;
  ALHENA_HD void operator()(Vertex vertex) const { values[vertex] = value; }
};

}  // namespace alhena::detail
