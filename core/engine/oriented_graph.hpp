// A rank's part of the oriented graph, made and kept in the back end's memory. Its nodes are the owned vertices and all
// their neighbours, in the order of their keys.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "alhena/core/engine/dense_step.hpp"
#include "alhena/core/engine/orienting.hpp"
#include "alhena/core/engine/post.hpp"

namespace alhena::detail {

template <class Backend>
class OrientedGraph {
 public:
  template <class T>
  using Array = typename Backend::template Array<T>;

  struct Links {
    Array<EdgeCount> offsets;
    Array<std::uint32_t> nodes;
    Array<std::uint8_t> ways;

    LinksView view() const { return {offsets.data(), nodes.data(), ways.data()}; }
  };

  // Writes each vertex's distinct neighbours in each direction, summed, to `degrees`. Collective.
  OrientedGraph(Context<Backend>& context, Workspace<Backend> workspace, std::uint32_t* degrees)
      : context_(context), backend_(context.backend), workspace_(workspace) {
    const IdRange sides = context.sides(Direction::both);
    context.require(Layouts{.pull = true}, sides);
    const ListPair lists = pull_lists_of(backend_, sides);
    backend_.for_each_by_team(context.owned, CountDegree{lists, degrees});

    // The second direction has mirrors of its own, so its sources follow the first's.
    const bool has_two_sets = sides.size() > 1 && context.communicator().size() > 1;
    const std::size_t second = has_two_sets ? context.mirrors(0).starts.back() : 0;
    find_nodes(degrees, has_two_sets, second);
    link(lists, second);
    if (context.communicator().size() > 1) plan_batches();
  }

  std::size_t nodes() const { return keys_.size(); }
  const std::uint64_t* keys() const { return keys_.data(); }
  const Links& links() const { return links_; }  // of owned nodes only

  // The other nodes' lists come in batches of about this rank's own size, less the links to vertices that are not nodes
  // here. The number is the same on all ranks, and fetching is collective.
  std::size_t batches() const { return batches_; }

  Links fetch_batch(std::size_t batch) const {
    const std::size_t skipped = std::min(batch, wanted_.size());
    const std::size_t count = divide_up(wanted_.size() - skipped, batches_);
    const auto wanted = workspace_.template of<std::uint32_t>(count, DealtNodes{wanted_.data() + skipped, batches_});
    const Post post(context_, workspace_, workspace_.template of<VertexId>(count, IdOfNode{wanted.data(), keys()}));

    const auto asked = picked(node_of_source_, post.arrivals());
    const SizeOfList size_of{links_.view(), asked.data()};
    const Array<EdgeCount> answer_starts = workspace_.starts(asked.size(), size_of);
    auto entries = workspace_.template unset<std::uint64_t>(workspace_.total(answer_starts));
    backend_.for_each_by_team(asked.size(),
                              WriteKeys{links_.view(), asked.data(), keys(), answer_starts.data(), entries.data()});
    const auto sizes = post.template answer<std::uint32_t>(size_of);
    entries = post.template answer_lists<std::uint64_t>(std::move(entries), answer_starts.data());

    backend_.for_each(entries.size(), TurnKeyToNode{entries.data(), {keys(), nodes()}});
    const Array<EdgeCount> starts = workspace_.starts(count, ItemAt<std::uint32_t>{sizes.data()});
    const auto answered = picked(wanted, post.order());
    return pack(count, {entries.data(), starts.data(), sizes.data(), answered.data()});
  }

 private:
  Array<std::uint32_t> picked(const Array<std::uint32_t>& items, const Array<std::uint32_t>& indexes) const {
    return workspace_.template of<std::uint32_t>(indexes.size(),
                                                 ItemThrough<std::uint32_t>{items.data(), indexes.data()});
  }

  void find_nodes(const std::uint32_t* degrees, bool has_two_sets, std::size_t second) {
    const std::size_t last_side = has_two_sets ? 1 : 0;
    auto of_source = workspace_.template unset<std::uint64_t>(second + context_.mirrors(last_side).starts.back());
    const KeyOfVertex key_of{degrees, {context_.shard.owned().begin, context_.offsets.data()}};
    for (std::size_t side = 0; side <= last_side; ++side) {
      std::uint64_t* const of_side = of_source.data() + side * second;
      backend_.for_each(context_.owned, StoreItems<std::uint64_t, KeyOfVertex>{of_side, key_of});
      if (context_.communicator().size() > 1) start_mirroring(context_, side, of_side)->wait();
    }
    keys_ = workspace_.template of<std::uint64_t>(of_source.size(), ItemAt<std::uint64_t>{of_source.data()});
    backend_.sort(keys_);
    if (has_two_sets) {
      keys_ =
          workspace_.kept(workspace_.starts(nodes(), StartsRun<std::uint64_t>{keys()}), ItemAt<std::uint64_t>{keys()});
    }
    node_of_source_ =
        workspace_.template of<std::uint32_t>(of_source.size(), NodeOfKey{of_source.data(), {keys(), nodes()}});
  }

  void link(const ListPair& lists, std::size_t second) {
    const std::size_t owned = context_.owned;
    EdgeCount edges = backend_.download(lists.first.offsets + owned, 1)[0];
    if (lists.has_second()) edges += backend_.download(lists.second.offsets + owned, 1)[0];
    auto entries = workspace_.template unset<std::uint64_t>(edges);
    auto starts = workspace_.template unset<EdgeCount>(owned);
    auto sizes = workspace_.template unset<std::uint32_t>(owned);
    const std::uint32_t* const node_of = node_of_source_.data();
    backend_.for_each_by_team(
        owned, ListEarlierNodes{lists, node_of, node_of + second, entries.data(), starts.data(), sizes.data()});
    links_ = pack(owned, {entries.data(), starts.data(), sizes.data(), node_of});
  }

  Links pack(std::size_t count, const LooseLists& lists) const {
    Array<EdgeCount> offsets = workspace_.template zeros<EdgeCount>(nodes() + 1);
    backend_.for_each_by_team(count, CountLinks{lists, offsets.data()});
    backend_.scan(offsets.data(), offsets.size());
    const EdgeCount total = workspace_.total(offsets);
    Links links{std::move(offsets), workspace_.template unset<std::uint32_t>(total),
                workspace_.template unset<std::uint8_t>(total)};
    backend_.for_each_by_team(count, PackLinks{lists, links.offsets.data(), links.nodes.data(), links.ways.data()});
    return links;
  }

  // A node's degree bounds the length of its list. The nodes are in order of degree, so dealing them out is even.
  void plan_batches() {
    auto marks = workspace_.template zeros<std::uint32_t>(nodes());
    using MarkEnd = MarkForeignEnd<typename Backend::Atomics>;
    backend_.for_each(links_.nodes.size(), MarkEnd{links_.nodes.data(), keys(), context_.shard.owned(), marks.data()});
    wanted_ = workspace_.kept(workspace_.starts(nodes(), ItemAt<std::uint32_t>{marks.data()}), OwnNumber{});
    const EdgeCount most = backend_.reduce(wanted_.size(), DegreeOfNode{wanted_.data(), keys()}, Sum{});
    const EdgeCount budget = std::max<EdgeCount>(2 * links_.nodes.size(), context_.shard.tuning.batch_edges);
    batches_ = context_.communicator().all_reduce(std::min(divide_up(most, budget), wanted_.size()), Max{});
  }

  Context<Backend>& context_;
  Backend& backend_;
  Workspace<Backend> workspace_;
  Array<std::uint64_t> keys_;
  Array<std::uint32_t> node_of_source_;  // which begins with the owned vertices
  Links links_;
  Array<std::uint32_t> wanted_;  // the other ranks' nodes that links lead to
  std::size_t batches_ = 0;
};

}  // namespace alhena::detail
