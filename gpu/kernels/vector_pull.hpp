// Pulling vectors on a card. A target's team shares out its edges, and each thread reads a block of a row whole.
#pragma once

#include <cstddef>

#include "alhena/core/graph/vector_pull.hpp"

namespace alhena::detail {

template <class Pull>
struct PullVectorsByTeam {
  Pull pull;

  __device__ EdgeCount size(std::size_t i) const { return pull.size(i); }

  template <class Team>
  __device__ void operator()(Team team, std::size_t i) const {
    pull.for_each_block([&](auto block, IdRange columns) {
      const ColumnHint wanted = pull.targets.hint(i, columns);
      if (wanted == 0) return;
      pull.for_each_side(i, [&](const auto& side, IdRange edges) {
        for (EdgeCount edge = edges.begin + team.member(); edge < edges.end; edge += team.size()) {
          const Pinned source = side.pinned[side.lists.neighbours[edge]];
          if ((source.columns & wanted) == 0) continue;
          const auto arrival = pull.arrival(side, source, edge, columns);
          for (std::size_t column = 0; column < block.kColumns; ++column)
            pull.add(block.totals[column], arrival, column);
        }
      });
      pull.targets.for_each(i, columns, [&](std::size_t column) {
        const auto total = team.combine(block.totals[column - columns.begin], typename Pull::Combine{});
        if (team.member() == 0)
          pull.rule.slot(pull.targets.vertices[i], column, static_cast<typename Pull::Message>(total));
      });
    });
  }
};

}  // namespace alhena::detail
