// Reads a rank's share of the lists in version 2 of Alhena's file: one run of each section for each group of vertices.
//
// The lists are copied, unless Tuning::maps_lists says that the file is watched: a mapped file that is cut raises a
// signal, and one that is overwritten changes after it was checked. Every member is collective, and throws JobError.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "alhena/core/graph/edge_rows.hpp"
#include "alhena/core/graph/shard.hpp"
#include "alhena/core/graph/stored/group_runs.hpp"
#include "alhena/core/graph/stored/list_check.hpp"

namespace alhena::detail {

class ListReader {
 public:
  // Sets the shard's census, but for the weights, and its order, from the degrees in its file. Borrows the shard.
  ListReader(Shard& shard, const CensusOptions& options);

  SideLists read(std::size_t side);

  // Reads the outgoing lists, to set the census's weights. Returns them if they are to stay.
  std::optional<SideLists> weigh(Census& census, bool stay);

  // A section with an item for each entry of the outgoing lists, or with a bit for each, which becomes a byte.
  EdgeColumn read_column(std::string_view name, const Lists& outgoing) const;
  EdgeColumn read_bits(std::string_view name, const Lists& outgoing) const;

 private:
  // Calls visit(piece, its first vertex) on all threads, and leaves the entries in `lists` if they are to stay.
  using PieceVisitor = std::function<void(const ListPiece&, std::size_t)>;
  void scan(std::size_t side, Lists& lists, bool stay, const PieceVisitor& visit);

  // An undirected graph's lists are those of both directions, so they are tallied both ways round.
  struct Findings {
    ListTally tally;
    std::uint32_t edges_turned = 0;
    EdgeCount loops = 0;

    Findings operator+(const Findings& other) const {
      return {tally + other.tally, edges_turned + other.edges_turned, loops + other.loops};
    }
  };
  Findings examine(std::size_t side, const ListPiece& piece, HostArray<std::uint32_t>& room) const;
  void verify(std::size_t side, const Findings& found);

  Lists empty_lists(std::size_t side) const;
  SideLists with_mirrors(Lists lists) const;

  const Shard& shard_;
  const AlhenaReader& file_;
  GroupRuns places_;
  std::optional<std::uint32_t> edge_hashes_;  // of the side that was read first
};

}  // namespace alhena::detail
