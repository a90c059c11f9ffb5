// The sources of a centrality that searches from every vertex, or estimates from a uniform sample of them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "alhena/core/engine/engine.hpp"

namespace alhena::detail {

struct SourceSample {
  std::vector<VertexId> drawn;
  std::vector<bool> is_drawn;  // by id

  // `count` distinct ids, or all in order if there are no more, by Floyd's method. The same on every platform.
  SourceSample(VertexId vertices, std::uint64_t count, std::uint64_t seed) : is_drawn(vertices) {
    std::mt19937_64 random(seed);
    for (VertexId last = vertices - std::min(count, vertices); last < vertices; ++last) {
      const VertexId id = random() % (last + 1);
      drawn.push_back(is_drawn[id] ? last : id);
      is_drawn[drawn.back()] = true;
    }
  }

  // A vertex learns nothing from its own search, so its estimate rests on these many: a uniform sample of the others.
  double besides(VertexId id) const { return static_cast<double>(drawn.size() - (is_drawn[id] ? 1 : 0)); }
};

// A loop over sources has a round for each, however many run together. Its checkpoints then suit any size of batch.

// The next sources, at most `most` of them.
template <class Rounds>
std::span<const VertexId> next_sources(std::span<const VertexId> sources, const Rounds& loop, std::size_t most) {
  return sources.subspan(loop.rounds(), std::min(most, sources.size() - loop.rounds()));
}

template <class Rounds>
void end_sources(std::span<const VertexId> sources, Rounds& loop, std::size_t count) {
  loop.end_rounds(count,
                  Round{.done = static_cast<double>(loop.rounds() + count) / static_cast<double>(sources.size())});
}

}  // namespace alhena::detail
