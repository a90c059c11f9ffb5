// Picks the compiled form of a step that fits how a graph's edge data is stored.
#pragma once

#include <type_traits>

#include "alhena/core/base/rule.hpp"
#include "alhena/core/io/edge_source.hpp"

namespace alhena::detail {

// Calls body(std::type_identity<Stored>), where Stored is the type of the edge data that rule R will read, or void.
template <class R, class EdgeData, class Body>
auto with_stored_type(const SourceInfo& info, const Body& body) {
  if constexpr (!ReadsEdges<R, EdgeData>) {
    return body(std::type_identity<void>{});
  } else if constexpr (!std::is_same_v<EdgeData, Weight>) {
    return body(std::type_identity<EdgeData>{});
  } else {
    if (info.data == detail::EdgeData::float_weight) return body(std::type_identity<float>{});
    if (info.data == detail::EdgeData::double_weight) return body(std::type_identity<double>{});
    return body(std::type_identity<void>{});
  }
}

}  // namespace alhena::detail
