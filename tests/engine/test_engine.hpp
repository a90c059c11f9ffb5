// For sources that are compiled once for each back end.
#pragma once

#include <type_traits>
#include <utility>

#include "alhena/app/backend.hpp"
#include "alhena/core/engine/engine.hpp"
#include "tests/engine/on_device.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {

template <class Backend, class EdgeData>
Engine<Backend, EdgeData> make_engine(Graph<EdgeData> graph, const RunSetup& setup) {
  typename Backend::Options options;
  if constexpr (std::is_same_v<Backend, Gpu>) options = gpu_options(shard_of(graph), setup);
  return Engine<Backend, EdgeData>(std::move(graph), options);
}

template <class T, class Values>
VertexValues<T> owned_part(IdRange owned, const Values& all) {
  VertexValues<T> part{owned, HostArray<T>(owned.size())};
  for (VertexId id = owned.begin; id < owned.end; ++id) part[id] = all[id];
  return part;
}

}  // namespace alhena::test
