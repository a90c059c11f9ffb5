#include "alhena/analyzer/communities.hpp"

#include "alhena/algorithms/cdlp.hpp"
#include "alhena/core/cpu/backend.hpp"

namespace alhena::detail {

FoundCommunities find_communities(const Graph<>& graph) {
  Engine<Cpu> engine(graph);
  return {label_propagation(engine), 0};
}

}  // namespace alhena::detail
