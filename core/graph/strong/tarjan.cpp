#include "alhena/core/graph/strong/tarjan.hpp"

#include <algorithm>
#include <utility>

#include "alhena/core/base/memory.hpp"

namespace alhena::detail {
namespace {

class PieceSearch {
 public:
  PieceSearch(ListsView lists, Block block, IdView names, Standing* standings)
      : lists_(lists),
        block_(block),
        names_(names),
        standings_(standings),
        stack_(block.vertices.size() + 1),
        calls_(block.vertices.size()) {}

  OpenPieces run() && {
    for (VertexId vertex = block_.vertices.begin; vertex < block_.vertices.end; ++vertex) {
      if (standings_[vertex] == kUnseen) search_from(static_cast<std::uint32_t>(vertex));
    }
    return std::move(open_);
  }

 private:
  // A vertex whose list is being read, by its place on the stack. Places start at 1.
  struct Call {
    std::uint32_t place;
    std::uint32_t edges_read;
  };

  // An edge from an open piece, or from outside, to the vertex at a place on the stack.
  struct Entry {
    std::uint32_t source;
    std::uint32_t place;
  };

  void search_from(std::uint32_t vertex) {
    const EdgeCount* const offsets = lists_.offsets;
    const std::uint32_t* const sources = lists_.neighbours;
    const auto first = static_cast<std::uint32_t>(block_.vertices.begin);
    const auto size = static_cast<std::uint32_t>(block_.vertices.size());
    Standing* const standings = standings_;
    std::uint32_t* const stack = stack_.data();
    Call* const outermost = calls_.data();
    Call* call = outermost;
    std::uint32_t top = 0;
    std::uint32_t place = 0;
    Standing lowest = 0;
    IdRange edges;
    const auto enter = [&](std::uint32_t next) {
      vertex = stack[++top] = next;
      lowest = standings[vertex] = place = top;
      edges = {offsets[vertex], offsets[vertex + std::size_t{1}]};
    };
    const auto take_edge_from = [&](std::uint32_t source, Standing standing) {
      lowest = std::min(lowest, standing);
      if ((standing & kOpen) != 0) entries_.push_back({source, place});
      ++edges.begin;
    };

    enter(vertex);
    while (true) {
      if (edges.begin < edges.end) {
        const std::uint32_t source = sources[edges.begin];
        if (const Standing standing = source - first < size ? standings[source] : kOpen; standing != kUnseen) {
          take_edge_from(source, standing);
          continue;
        }
        standings[vertex] = lowest;
        *call++ = {place, static_cast<std::uint32_t>(edges.begin - offsets[vertex])};
        enter(source);
        continue;
      }
      const Standing found = standings[vertex] = lowest < place ? lowest : take_piece(place, top);
      top = lowest < place ? top : place - 1;
      if (call == outermost) return;
      place = (--call)->place;
      const std::uint32_t source = std::exchange(vertex, stack[place]);
      lowest = standings[vertex];
      edges = {offsets[vertex] + call->edges_read, offsets[vertex + std::size_t{1}]};
      take_edge_from(source, found);
    }
  }

  // Makes a piece of the stack's places from `bottom` to `top`, and returns its vertices' standing.
  Standing take_piece(std::uint32_t bottom, std::uint32_t top) {
    VertexId name = names_[{stack_[bottom]}];
    for (std::uint32_t place = top; place > bottom; --place) name = std::min(name, names_[{stack_[place]}]);
    const Standing standing = is_entered(bottom) ? list_as_open(bottom, name) : kClosed | name;
    for (std::uint32_t place = top; place > bottom; --place) standings_[stack_[place]] = standing;
    return standing;
  }

  bool is_entered(std::uint32_t bottom) const { return !entries_.empty() && entries_.back().place >= bottom; }

  Standing list_as_open(std::uint32_t bottom, VertexId name) {
    for (; is_entered(bottom); entries_.pop_back()) open_.sources.push_back(entries_.back().source);
    open_.ends.push_back(open_.sources.size());
    open_.names.push_back(static_cast<std::uint32_t>(name));
    return open_piece(block_.number, open_.names.size() - 1);
  }

  ListsView lists_;
  Block block_;
  IdView names_;
  Standing* standings_;
  HostArray<std::uint32_t> stack_;  // these two take memory only as deep as the search goes
  HostArray<Call> calls_;
  std::vector<Entry> entries_;
  OpenPieces open_;
};

}  // namespace

OpenPieces find_pieces(ListsView lists, Block block, IdView names, Standing* standings) {
  return PieceSearch(lists, block, names, standings).run();
}

}  // namespace alhena::detail
