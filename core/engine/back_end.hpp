// What the engine asks of a device. Cpu and Gpu both have these members, and all else is written once over them. Ranks
// of both kinds share a job, so a member that communicates sends the same bytes on each.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/base/item_functions.hpp"
#include "alhena/core/base/members.hpp"
#include "alhena/core/graph/oriented.hpp"
#include "alhena/core/graph/pushes.hpp"
#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {

// Stands for any rule, function or step that a member is a template over.
struct StandIn {
  using Message = int;
  using Combine = Sum;
  using Total = int;
};

// A back end borrows a rank's part of the graph. Its constructor is collective.
template <class B>
concept StartsUp = std::constructible_from<B, const Shard&, typename B::Options> &&
    requires(B backend, std::size_t side, Layouts wanted, std::vector<std::string> identities) {
  // Whether its memory is the host's. That is for users' code: the engine never asks.
  { B::kIsHost } -> std::convertible_to<bool>;
  // For a second back end on the same device, with the memory that this one is not using.
  { backend.spare_options() } -> std::same_as<typename B::Options>;
  // Ranks tell each other their devices, in case all can use a faster link than the communicator.
  { backend.identity() } -> std::same_as<std::string>;
  backend.connect(identities);
  // What a user should know of how the rank runs.
  { backend.remarks() } -> std::same_as<std::vector<std::string>>;
  // Gets whichever of these layouts an open side lacks. It does not communicate.
  backend.lay_out(side, wanted);
  { backend.pull_lists(side) } -> std::same_as<ListsView>;
  { backend.push_lists(side) } -> std::same_as<ListsView>;
};

// An Array owns the device's memory. `share` and `download` lend what is in the right memory already, or else copy it.
template <class B, class Array = typename B::template Array<int>>
concept HoldsArrays = requires(B backend, std::size_t count, HostArray<int> on_host, Array array, const int* items) {
  { backend.template allocate<int>(count) } -> std::same_as<Array>;
  // One that may be too large for the device, which then keeps it on the host, and remarks on `what` it is.
  { backend.template allocate_edges<int>(count, /*what=*/"") } -> std::same_as<Array>;
  { backend.upload(std::move(on_host)) } -> std::same_as<Array>;
  { backend.share(on_host) } -> std::same_as<typename B::template Shared<int>>;
  { backend.download(items, count)[0] } -> std::convertible_to<int>;
  { backend.take(std::move(array)) } -> std::same_as<HostArray<int>>;
};

// A Queue holds the vertices that loops choose, in no fixed order. Asking its size may wait for the device.
template <class B>
concept HoldsQueues = requires(B backend, std::size_t capacity, const std::uint32_t* degrees, typename B::Queue queue) {
  { backend.make_queue(capacity) } -> std::same_as<typename B::Queue>;
  // This one may add up its vertices' degrees as they come.
  { backend.make_queue(capacity, degrees) } -> std::same_as<typename B::Queue>;
  { queue.data() } -> std::same_as<const Vertex*>;
  { queue.size() } -> std::same_as<std::size_t>;
  queue.clear();
  // Empties it.
  { backend.take_list(queue) } -> std::same_as<Listed<typename B::template Array<Vertex>>>;
};

// Loops, in parallel. Their functions may use B::Atomics: see core/cpu/atomics.hpp.
template <class B>
concept RunsLoops = requires(B backend, std::size_t count, StandIn function, Members among, typename B::Queue queue) {
  typename B::Atomics;
  // These call function(i) for each i below the count, and drop the results, combine them, or queue each Choice.
  backend.for_each(count, function);
  { backend.reduce(count, ItemAt<int>{}, Sum{}) } -> std::same_as<int>;
  backend.append(count, function, queue);
  // These call function(vertex): for the first vertices, and to queue the members for which it is true.
  backend.for_each_vertex(count, function);
  backend.choose(function, among, queue);
  // Calls visit(Atomics, item, edge) for the `edges` of each item(i), balanced by edges, and queues each Choice.
  backend.expand(count, /*item=*/function, /*visit=*/function, queue);
};

// What gather_edges, send, fetch, Triangles and VectorSteps need besides, to work where the state is.
template <class B>
concept ServesPrimitives = requires(B backend, std::size_t count, StandIn function, EdgeCount* sizes,
                                    typename B::template Array<std::uint64_t> keys, std::uint32_t* order,
                                    Intersection<StandIn> triangles) {
  // Replaces each size with the sum of those before it.
  backend.scan(sizes, count);
  // This may move the keys.
  backend.sort(keys);
  // Lists each i below the count in the order of its group, function(i). Returns the groups' starts, and the count.
  { backend.group(count, /*groups=*/count, function, order) } -> std::same_as<std::vector<std::size_t>>;
  // Calls function(team, i) for each i below the count, with a team (core/base/team.hpp) that suits function.size(i).
  backend.for_each_by_team(count, function);
  // The same for a function like GatherInto (gather_step.hpp), which also gets room for each of its list's edges.
  backend.gather(count, /*edges in all=*/EdgeCount{}, function);
  backend.intersect(/*nodes=*/count, triangles);
  // Runs a VectorPull (core/graph/vector_pull.hpp). One thread calls all the slots of a target, in order.
  backend.pull_vectors(function);
};

// The middle of a step. The template argument is the type of the stored edge data.
template <class B>
concept MovesMessages = requires(B backend, std::size_t side, std::size_t count, StandIn rule, Inbox<StandIn> inbox,
                                 const Signal<int>* signals, const int* messages, StandIn step, Sends sends,
                                 Receives receives, Transfer* in_flight) {
  // Sparse: any number of pushes for a Step (delivery.hpp), and then its slots.
  backend.template push<void>(step, signals, count);
  { backend.deliver_pushed(step) } -> std::same_as<StandIn::Total>;
  // Dense, from a message for each source, into the inbox. A sweep keeps the transfer, if any, moving.
  backend.template sweep<void>(side, Sources::owned, messages, inbox, rule, in_flight);
  backend.template pull<void>(side, messages, inbox, rule);
  // Copies signals for the ranks that mirror their sources.
  { backend.template pack<StandIn>(side, signals, count).sends } -> std::convertible_to<Sends>;
  // As Communicator::start, for the device's memory.
  { backend.start(sends, receives) } -> std::same_as<std::unique_ptr<Transfer>>;
};

// Faster ways to do what the engine can with the members above. A back end may decline any, by returning nothing or
// false before it has done anything.
template <class B>
concept TakesShortCuts = requires(B backend, StandIn step, const int* messages, StandIn traversal, StandIn piles) {
  // A whole Step (delivery.hpp) whose messages stay on this rank, and a whole SweepStep (dense_step.hpp).
  { backend.try_sparse_step(step) } -> std::same_as<std::optional<StandIn::Total>>;
  { backend.try_sweep_step(step) } -> std::same_as<std::optional<StandIn::Total>>;
  // The rest of a Step that pulls, once every source's message is here.
  { backend.try_pull_step(step, messages) } -> std::same_as<std::optional<StandIn::Total>>;
  // On a job's only rank: a Traversal's rounds (traversal.hpp) while they have at most so many edges, or all of them,
  // in the order of their buckets (piles.hpp). The last may also return false after some, and leave the rest.
  { backend.try_rounds(traversal, EdgeCount{}) } -> std::same_as<bool>;
  { backend.try_buckets(traversal, piles) } -> std::same_as<bool>;
};

template <class B>
concept BackEnd = StartsUp<B> && HoldsArrays<B> && HoldsQueues<B> && RunsLoops<B> && ServesPrimitives<B> &&
    MovesMessages<B> && TakesShortCuts<B>;

}  // namespace alhena::detail
