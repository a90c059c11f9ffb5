// The engine: runs an algorithm's steps sparse or dense, on one back end, over all ranks.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>

#include "alhena/core/engine/dense_step.hpp"
#include "alhena/core/engine/loop.hpp"
#include "alhena/core/engine/mode_choice.hpp"
#include "alhena/core/engine/sparse_step.hpp"
#include "alhena/core/engine/traversal.hpp"
#include "alhena/core/engine/vertex_array.hpp"
#include "alhena/core/engine/vertex_loops.hpp"
#include "alhena/core/engine/workspace.hpp"
#include "alhena/core/graph/graph.hpp"

namespace alhena {

using RoundListener = std::function<void(const Round&)>;

struct StepCounts {
  std::uint64_t sparse = 0;
  std::uint64_t dense = 0;
};

// `Backend` is Cpu or Gpu, and may differ from rank to rank. Whatever makes or takes a Frontier is collective, as is
// the constructor. Functions given to the engine run on its device, in parallel: they write only their own vertex's
// state, and do not throw.
template <class Backend, class EdgeData = Weight>
class Engine {
 public:
  using Device = Backend;
  using EdgeDataType = EdgeData;
  using Frontier = alhena::Frontier<Backend>;
  template <class T>
  using Array = VertexArray<Backend, T>;

  // Builds the layouts that the graph was loaded for, if it named any. Other engines may share the graph.
  explicit Engine(Graph<EdgeData> graph, const typename Backend::Options& options = {})
      : graph_(std::move(graph)), context_(shard_of(graph_), options) {}
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  const Graph<EdgeData>& graph() const { return graph_; }
  const Communicator& communicator() const { return graph_.communicator(); }

  // Builds these layouts now, unless they are there, and has later steps choose among them. Collective.
  void prepare(Layouts layouts) { context_.prepare(layouts); }

  // For an engine on another graph that shares this one's device, and ends before this one takes another step.
  typename Backend::Options spare_options() const { return context_.backend.spare_options(); }

  IdView ids() const { return {graph_.owned().begin, context_.offsets.data()}; }
  View<const std::uint32_t> out_degrees() const { return View(context_.out_degrees.data()); }
  View<const std::uint32_t> in_degrees() const { return View(context_.in_degrees()); }
  OutWeightView out_weights() const requires std::is_same_v<EdgeData, Weight> {
    return {context_.out_weights.data(), context_.out_degrees.data()};
  }

  // State.

  template <class T>
  Array<T> vertex_array(const T& initial) {
    return Array<T>(context_.filled(context_.owned, initial));
  }

  // An array that starts with each vertex's id.
  Array<VertexId> id_array() {
    Array<VertexId> array(context_.backend.template allocate<VertexId>(context_.owned));
    process_vertices(detail::AssignId{array.view(), ids()}, all_vertices());
    return array;
  }

  template <class T>
  void fill(Array<T>& array, const std::type_identity_t<T>& value, const Frontier& where) {
    process_vertices(detail::Assign<T>{array.view(), value}, where);
  }

  template <class T>
  VertexValues<T> to_host(const Array<T>& array) {
    return values_of(ValueOf<T>{array.view()});
  }

  // The same for an array that is finished with. If it is on the host and in id order already, nothing is copied.
  template <class T>
  VertexValues<T> move_to_host(Array<T> array) {
    if (!context_.shard.order.is_by_id || storage_of(array).size() != context_.owned) return to_host(array);
    return {graph_.owned(), context_.backend.take(std::move(storage_of(array)))};
  }

  // function(vertex) for each of this rank's vertices, as a result, with no array in between.
  template <VertexFunction Function, class T = std::decay_t<std::invoke_result_t<const Function&, Vertex>>>
  VertexValues<T> values_of(const Function& function) {
    Backend& backend = context_.backend;
    const std::uint32_t* const indexes = context_.shard.order.is_by_id ? nullptr : context_.indexes.data();
    auto values = backend.template allocate_edges<T>(context_.owned, "results");
    backend.for_each(context_.owned, detail::StoreResults<T, Function>{values.data(), function, indexes});
    return {graph_.owned(), backend.take(std::move(values))};
  }

  // `values` cover graph().owned().
  template <class T>
  Array<T> from_host(const VertexValues<T>& values) {
    if (values.ids != graph_.owned())
      throw Error("from_host needs the values of this rank's own vertices", ErrorKind::argument);
    Backend& backend = context_.backend;
    const auto by_id = backend.share(values.values);
    auto array = backend.template allocate<T>(context_.owned);
    using Store = detail::StoreItems<T, detail::ItemThrough<T>>;
    backend.for_each(context_.owned, Store{array.data(), {by_id.data(), context_.offsets.data()}});
    return Array<T>(std::move(array));
  }

  // Frontiers.

  Frontier all_vertices() const { return {{}, context_.owned, graph_.vertices()}; }

  Frontier only(VertexId id) {
    if (id >= graph_.vertices()) {
      throw JobError("vertex " + std::to_string(id) + " is not among the graph's " + std::to_string(graph_.vertices()),
                     ErrorKind::argument);
    }
    HostArray<Vertex> list(graph_.owned().contains(id) ? 1 : 0);
    for (Vertex& vertex : list) vertex = {context_.shard.order.index_of()[id - graph_.owned().begin]};
    const std::size_t count = list.size();
    const EdgeCount out_edges = count > 0 ? context_.shard.census.degrees.out[list[0].index] : 0;
    return {context_.backend.upload(std::move(list)), count, 1, out_edges};
  }

  // The vertices of `among` for which the predicate holds.
  template <VertexFunction Predicate>
  Frontier select(const Predicate& predicate, const Frontier& among) {
    context_.choose(predicate, members_of(among), context_.chosen);
    return context_.take_chosen();
  }

  // Steps.

  // Calls function(vertex) for the active vertices, and combines the results over all ranks. Summing bools counts them.
  template <VertexFunction Function, class Combine = Sum>
  auto process_vertices(const Function& function, const Frontier& active, Combine combine = {}) {
    if constexpr (std::is_void_v<std::invoke_result_t<const Function&, Vertex>>) {
      detail::apply_to_members(context_.backend, function, members_of(active), combine);
    } else {
      return communicator().all_reduce(
          detail::apply_to_members(context_.backend, function, members_of(active), combine), combine);
    }
  }

  // Sends the active vertices' signals along their edges, and calls the slot of each target that gets any. Returns the
  // targets whose slot returned true or, for a slot that returns something else, the sum of that over all ranks.
  template <RuleFor<EdgeData> R>
  auto process_edges(const R& rule, const Frontier& active, Direction direction = Direction::forward) {
    const IdRange sides = context_.sides(direction);
    const bool dense = detail::is_dense(context_, rule, active, sides);
    ++(dense ? steps_.dense : steps_.sparse);
    return detail::finish_step<R>(context_,
                                  dense ? detail::dense_step<EdgeData>(context_, rule, active, sides)
                                        : detail::sparse_step<EdgeData>(context_, rule, members_of(active), sides));
  }

  // Repeats process_edges from the vertices whose slots returned true, until there are none, and ends a round after
  // each step. `rules` is a rule, or a function that makes one from the round's number, which starts at 1. A GPU takes
  // many short rounds at a time: the function is then called early, even for rounds that never come, and the listener
  // late.
  template <class Rules>
  void traverse(const Rules& rules, Frontier active, Direction direction = Direction::forward) {
    detail::traverse(*this, rules, std::move(active), direction, detail::TellListener<Engine>{*this});
  }

  // Progress. An algorithm calls `end_round`, itself or through a Loop, and its caller may listen.

  void end_round(const Round& round) const {
    if (listener_) listener_(round);
  }
  // Returns the listener that this one replaces, which may be empty.
  RoundListener on_round(RoundListener listener) { return std::exchange(listener_, std::move(listener)); }
  const StepCounts& steps() const { return steps_; }

  // For the primitives and the programs.
  friend detail::Context<Backend>& context_of(Engine& engine) { return engine.context_; }
  friend detail::Keeping& keeping_of(Engine& engine) { return engine.keeping_; }
  friend StepCounts& steps_of(Engine& engine) { return engine.steps_; }

 private:
  Graph<EdgeData> graph_;
  detail::Context<Backend> context_;
  StepCounts steps_;
  RoundListener listener_;
  detail::Keeping keeping_;
};

}  // namespace alhena
