// What a graph file holds beside the edges, labels and kinds, such as GitHub's ids. Converting carries these along.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace alhena::detail {

// Gives a rank's bytes piece by piece, and then nothing: the `produce` of Communicator::funnel.
using Producer = std::function<std::string()>;

// What a section has an item for.
enum class Per : std::uint16_t { graph, vertex, edge };

struct ExtraSection {
  std::string name;
  // Ranks' bytes follow each other. Vertices' items are in id order, and a rank has those of its own share of the
  // edges.
  Producer produce;
  Per per = Per::graph;
  std::uint16_t item_bytes = 0;

  // All of this rank's bytes. Throws Error for damage.
  std::string bytes() const {
    std::string all;
    const Producer from_start = produce;
    for (std::string piece; !(piece = from_start()).empty();) all += piece;
    return all;
  }
};

}  // namespace alhena::detail
