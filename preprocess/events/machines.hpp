// Finds the accounts that a projection rests on, and that do not behave as people do.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "preprocess/events/links.hpp"

namespace alhena::events {

struct Machine {
  std::string login;  // as --exclude takes it
  double share = 0;   // of the link weight, before --keep-top or Jaccard's division
  std::string signs;

  auto fields() { return std::tie(login, share, signs); }
};

// "11 events in 7 repositories, all of one type", or nothing for an account that behaves as people do.
std::string signs_of_machine(const Entry& developer, std::uint64_t repositories);

// An account carries the links that it relays, or in a graph of developers those that it is an end of.
class MachineFinder {
 public:
  MachineFinder(const Shards& shards, const Roster& vertices, const Score& score, LinkRule rule);

  // A RelayVisitor.
  void observe(std::size_t local, const Relay& relay);

  // The heaviest first. Collective.
  std::vector<Machine> finish();

 private:
  // The weight that a vertex has through one repository. Whole numbers add up the same in any order.
  struct Burden {
    VertexId vertex = 0;
    Points weight = 0;
    auto fields() { return std::tie(vertex, weight); }
  };

  void consider(std::size_t local, const Entry& developer, std::uint64_t repositories, double weight);

  const Shards& shards_;
  const Roster& vertices_;
  const Score& score_;
  LinkRule rule_;
  Mail<Burden> burdens_;
  std::vector<double> totals_;               // by shard
  std::vector<std::vector<Machine>> found_;  // by shard, with weights for shares
};

}  // namespace alhena::events
