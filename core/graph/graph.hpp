// A graph that has been read and shared among the ranks. It never changes, and copies share it, so any number of
// engines can run on one.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "alhena/core/graph/open_graph.hpp"
#include "alhena/core/graph/shard.hpp"

namespace alhena {

struct LoadOptions {
  Layouts layouts = Layouts::all();  // any others are built with the engine, and these as steps need them
  Mode mode = Mode::automatic;
  std::vector<double> shares;            // each rank's part of the graph, in any unit; equal if empty
  std::function<void(double)> progress;  // called now and then with the fraction done
  detail::Tuning tuning;
};

namespace detail {

// One that knows how it is to be used, and has no vertices yet. Throws JobError.
std::shared_ptr<Shard> empty_shard(const Communicator& communicator, const SourceInfo& info,
                                   const LoadOptions& options);

// Takes stored lists as they are, or else reads the source twice: once to count, and once to fill. Ranks get the chunks
// of `partition`, if there is one. Collective; throws JobError.
std::shared_ptr<const Shard> load_shard(const Communicator& communicator, EdgeSource& source,
                                        const LoadOptions& options, const Partition* partition = nullptr);

}  // namespace detail

// `EdgeData` is what a rule's `along` gets. A graph of weights whose file has none gives 1, and stores nothing.
template <class EdgeData = Weight>
class Graph {
  static_assert(std::is_trivially_copyable_v<EdgeData>, "edge data travels as bytes: it must be trivially copyable");

 public:
  explicit Graph(std::shared_ptr<const detail::Shard> shard) : shard_(std::move(shard)) {}

  const Communicator& communicator() const { return shard_->communicator; }

  // Over all ranks. An undirected edge counts once.
  VertexId vertices() const { return shard_->census.partition.vertices(); }
  EdgeCount edges() const { return shard_->info.edges; }
  bool is_directed() const { return shard_->info.directed; }
  bool has_edge_data() const { return shard_->info.data_bytes > 0; }
  bool has_float_weights() const {
    return shard_->info.data == detail::EdgeData::float_weight;
  }  // each is exact as one
  bool is_simplified() const { return shard_->info.simplified; }
  std::uint32_t max_degree() const { return shard_->census.max_degree; }  // in or out

  // Only for a graph of weights, so that an algorithm that needs them cannot take other edge data for them.
  const WeightSummary& weights() const requires std::is_same_v<EdgeData, Weight> { return shard_->census.weights; }

  // What the reader found odd, but could go on with.
  const std::vector<std::string>& warnings() const { return shard_->info.warnings; }

  // How the graph was made, if its file says. The same on every rank.
  const Provenance& provenance() const { return shard_->info.provenance; }

  // This rank's vertices, and their labels.
  IdRange owned() const { return shard_->owned(); }
  const Labels& labels() const { return shard_->table.labels; }

  // For the engine and the programs.
  friend const detail::Shard& shard_of(const Graph& graph) { return *graph.shard_; }

 private:
  std::shared_ptr<const detail::Shard> shard_;
};

// Reads a graph file of any format. Collective; throws JobError for bad input.
inline Graph<> load_graph(const Communicator& communicator, const std::string& path, const LoadOptions& options = {},
                          const ReadOptions& reading = {}) {
  return Graph<>(detail::load_shard(communicator, *detail::open_to_load(communicator, path, reading), options));
}

}  // namespace alhena
