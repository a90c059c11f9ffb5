#include "alhena/analyzer/communities.hpp"

#include <utility>

#include "alhena/algorithms/leiden.hpp"
#include "alhena/core/cpu/backend.hpp"

template alhena::LeidenResult alhena::leiden(Engine<Cpu>&, const LeidenOptions&);

namespace alhena::detail {

FoundCommunities find_communities(const Graph<>& graph) {
  Engine<Cpu> engine(graph);
  engine.prepare(kLeidenLayouts);
  LeidenResult found = leiden(engine);
  return {std::move(found.communities), found.modularity};
}

}  // namespace alhena::detail
