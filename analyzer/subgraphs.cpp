#include "alhena/analyzer/subgraphs.hpp"

#include "alhena/analyzer/analyzer.hpp"
#include "alhena/core/engine/subgraph_result.hpp"

namespace alhena {

detail::Cutout detail::take_cutout(const Table& table) {
  return std::move(*std::any_cast<const std::shared_ptr<Cutout>&>(product_of(table)));
}

Subgraph<Weight> Analyzer::subgraph(const MeasureOptions& options) {
  auto loaded = load_cutout(communicator(), detail::take_cutout(run("subgraph", options)), {});
  const Graph<> part(std::move(loaded.shard));
  return {part, {part.owned(), std::move(loaded.origin)}};
}

}  // namespace alhena
