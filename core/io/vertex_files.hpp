// Text files that say something about a graph's vertices. They may be as untidy as edge lists, and are parsed by all
// ranks. `labels` is this rank's run of the graph's labels. Everything here is collective, and throws JobError.
#pragma once

#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena {

struct VertexWeight {
  VertexId id;
  Weight weight;
  friend bool operator==(VertexWeight, VertexWeight) = default;
};

// Reads `label [weight]` lines, where the weight is 1 if absent, and gives the vertices of labels.ids() in order, each
// once with the sum of its lines. Refuses an unknown label, a negative weight, and weights that sum to nothing.
std::vector<VertexWeight> read_vertex_weights(const Communicator& communicator, const std::string& path,
                                              const Labels& labels);

namespace detail {

struct Account;

// This rank's share of the listed labels. Every rank gets the `warnings`, and comments among the rows go into
// `account`.
std::vector<std::string> read_vertex_list(const Communicator& communicator, const std::string& path,
                                          const Labels& labels, std::vector<std::string>& warnings,
                                          Account* account = nullptr);

// The name of each id of `labels`, or nothing, from `id,name` rows or from one name a line in label order. Rows for
// other ids go into `account`.
std::vector<std::string> read_vertex_names(const Communicator& communicator, const std::string& path,
                                           const Labels& labels, Account& account);

}  // namespace detail
}  // namespace alhena
