// How many weakly connected components there are, and which is the largest. Each vertex is counted by the one that
// names its component.
#pragma once

#include "alhena/algorithms/cc.hpp"
#include "alhena/core/engine/addressed.hpp"

namespace alhena {

struct ComponentSizes {
  VertexId count = 0;
  VertexId largest_size = 0;
  VertexId largest = 0;  // its smallest id. Of equal components, this is the one with the smallest
};

namespace detail {

struct CountMembers {
  using Message = VertexId;
  using Combine = Sum;

  View<const VertexId> component;
  View<VertexId> size;
  IdView id;

  // A vertex that names its component has counted itself, so most small components cost no letter.
  ALHENA_HD Letter<VertexId> letter(Vertex member) const {
    return {component[member], component[member] == id[member] ? 0U : 1U};
  }
  ALHENA_HD void slot(Vertex first, VertexId others) const { size[first] += others; }
};

struct NamesItsComponent {
  View<const VertexId> component;
  IdView id;
  ALHENA_HD bool operator()(Vertex vertex) const { return component[vertex] == id[vertex]; }
};

struct IdIfOfSize {
  View<const VertexId> size;
  IdView id;
  VertexId wanted;
  ALHENA_HD VertexId operator()(Vertex vertex) const {
    return size[vertex] == wanted ? id[vertex] : Min::identity<VertexId>();
  }
};

}  // namespace detail

// `component` holds what connected_components gives.
template <class Engine>
ComponentSizes component_sizes(Engine& engine, View<const VertexId> component) {
  const auto all = engine.all_vertices();
  if (all.empty()) return {};
  auto size = engine.vertex_array(VertexId{1});
  send(engine, detail::CountMembers{component, size.view(), engine.ids()}, all);
  const VertexId most = engine.process_vertices(ValueOf<VertexId>{size.view()}, all, Max{});
  return {engine.process_vertices(detail::NamesItsComponent{component, engine.ids()}, all), most,
          engine.process_vertices(detail::IdIfOfSize{size.view(), engine.ids(), most}, all, Min{})};
}

}  // namespace alhena
