// From a name to a numbered party, and from numbers to labels. Both are collective, and answer on every rank.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "preprocess/events/identity.hpp"

namespace alhena::events {

struct NamedParty {
  std::string label;
  Key key = 0;
  VertexId number = 0;  // in the roster of its side
  Points points = 0;

  auto fields() { return std::tie(label, key, number, points); }
};

// In any letter case, and among the vertices first. Throws JobError, with labels that contain the name.
NamedParty find_party(const Shards& shards, const Network& network, const std::string& name);

// No number may be given twice.
std::vector<std::string> labels_of(const Shards& shards, const Roster& roster, const std::vector<VertexId>& numbers);

}  // namespace alhena::events
