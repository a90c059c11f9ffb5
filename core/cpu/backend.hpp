// The OpenMP back end. core/engine/back_end.hpp says what its members are for.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "alhena/core/base/buckets.hpp"
#include "alhena/core/base/item_functions.hpp"
#include "alhena/core/base/members.hpp"
#include "alhena/core/cpu/collect.hpp"
#include "alhena/core/cpu/intersect.hpp"
#include "alhena/core/cpu/lanes.hpp"
#include "alhena/core/cpu/pull.hpp"
#include "alhena/core/cpu/push_step.hpp"
#include "alhena/core/cpu/sparse.hpp"
#include "alhena/core/cpu/sweep.hpp"
#include "alhena/core/cpu/teams.hpp"
#include "alhena/core/cpu/vector_pull.hpp"
#include "alhena/core/graph/list_runs.hpp"

namespace alhena {

// Runs on as many threads as omp_get_max_threads() gives. Every member is for the engine.
class Cpu {
  using Path = detail::Path;

 public:
  struct Options {};
  static constexpr bool kIsHost = true;
  using Atomics = detail::LoopAtomics;
  using Queue = detail::HostQueue;
  template <class T>
  using Array = HostArray<T>;
  template <class T>
  using Shared = std::span<const T>;

  Cpu(const detail::Shard& shard, Options options);
  void lay_out(std::size_t side, Layouts wanted);

  static Options spare_options() { return {}; }
  static std::string identity() { return ""; }
  static void connect(const std::vector<std::string>&) {}
  static std::vector<std::string> remarks() { return {}; }

  // Memory. `share` and `download` lend what another back end would copy.

  template <class T>
  static Array<T> allocate(std::size_t count) {
    return Array<T>(count);
  }
  template <class T>
  static Array<T> upload(HostArray<T> values) {
    return values;
  }
  template <class T>
  static Shared<T> share(const HostArray<T>& values) {
    return values;
  }
  template <class T>
  static std::span<const T> download(const T* values, std::size_t count) {
    return {values, count};
  }
  template <class T>
  static HostArray<T> take(Array<T> values) {
    return values;
  }

  // The same for arrays whose size follows the edges, which a device with little memory may keep on the host.

  template <class T>
  static Array<T> allocate_edges(std::size_t count, const char* /*what*/) {
    return Array<T>(count);
  }

  // Queues. Most of a CPU's frontiers never need their edges counted.

  static Queue make_queue(std::size_t capacity, const std::uint32_t* /*degrees*/ = nullptr) { return Queue(capacity); }
  static detail::Listed<Array<Vertex>> take_list(Queue& queue) {
    Array<Vertex> list(queue.size());
    for_each(list.size(), detail::CopyItems<Vertex>{list.data(), queue.data()});
    queue.clear();
    return {std::move(list), std::nullopt};
  }

  // Loops over function(0) to function(count - 1).

  template <class Function>
  static void for_each(std::size_t count, const Function& function) {
    detail::parallel_for(count, function);
  }

  // The same over the first vertices. Its 32-bit counter lets the compiler see consecutive places, and vectorise.
  template <class Function>
  static void for_each_vertex(std::size_t count, const Function& function) {
    detail::parallel_tasks(tasks_for(count), [&](std::size_t task) {
      const Function local = function;
      const IdRange items = items_of(task, count);
      const auto end = static_cast<std::uint32_t>(items.end);
      for (auto i = static_cast<std::uint32_t>(items.begin); i < end; ++i) local(Vertex{i});
    });
  }

  template <class Function, class Combine, class T = std::invoke_result_t<Function, std::size_t>>
  static T reduce(std::size_t count, const Function& function, Combine combine) {
    return detail::reduce_from_tasks<T>(tasks_for(count), combine, each_item(count, function));
  }

  template <class Function>
  static void append(std::size_t count, const Function& choose, Queue& queue) {
    detail::collect<detail::Choice>(tasks_for(count), queue, each_item(count, choose));
  }

  template <class Predicate>
  void choose(const Predicate& predicate, detail::Members among, Queue& queue) {
    if (among.list != nullptr && lanes_.keep(among.count) && paths_.take(Path::lane_select))
      return lanes_.choose(predicate, {among.list, among.count}, queue);
    detail::collect<detail::Choice>(tasks_for(among.count), queue, [&](std::size_t task, Queue::Writer& emit) {
      if (among.list == nullptr) return emit.each_satisfying(items_of(task, among.count), predicate);
      emit.each(items_of(task, among.count), detail::ChooseMembers<Predicate>{predicate, among});
    });
  }

  static void scan(EdgeCount* values, std::size_t count) {
    std::exclusive_scan(values, values + count, values, EdgeCount{0});
  }
  static void sort(Array<std::uint64_t>& keys) { std::sort(keys.begin(), keys.end()); }

  template <class Function>
  static std::vector<std::size_t> group(std::size_t count, std::size_t groups, const Function& group_of,
                                        std::uint32_t* order) {
    if (groups == 1) {
      for_each(count, [order](std::size_t i) { order[i] = static_cast<std::uint32_t>(i); });
      return {0, count};
    }
    detail::Buckets buckets(count, groups, group_of);
    buckets.place([order](std::size_t i, std::size_t place) { order[place] = static_cast<std::uint32_t>(i); });
    return buckets.offsets();
  }

  template <class Function>
  static void for_each_by_team(std::size_t count, const Function& function) {
    detail::for_each_on_host(count, function);
  }

  template <class Function>
  void gather(std::size_t count, EdgeCount /*edges*/, const Function& function) {
    detail::gather_on_host(count, function, rooms_);
  }

  template <class R>
  void intersect(std::size_t nodes, const detail::Intersection<R>& job) const {
    detail::intersect_on_host(job, nodes, marked_hubs_);
  }

  template <class Pull>
  void pull_vectors(const Pull& pull) const {
    detail::pull_vectors_on_host(pull, vector_bits_);
  }

  // Sparse steps.

  detail::ListsView pull_lists(std::size_t side) const { return view_of(sides_[side].pull); }
  detail::ListsView push_lists(std::size_t side) const { return view_of(sides_[side].push); }

  template <class Items, class Visit>
  void expand(std::size_t count, const Items& items, const Visit& visit, Queue& queue) {
    detail::expand_lists(count, items, visit, queue, chain_);
  }

  template <class Stored, class Step, class Message>
  void push(const Step& step, const detail::Signal<Message>* signals, std::size_t count) {
    pushes_.push<Stored>(step, *sides_[step.side].push, signals, count);
  }

  template <class Step>
  typename Step::Total deliver_pushed(const Step& step) {
    return pushes_.deliver(step);
  }

  // Owns the memory that its `sends` point into.
  template <class Message>
  struct Packed {
    HostArray<detail::Signal<Message>> signals;
    detail::Sends sends;
  };

  template <class R, class Message>
  Packed<Message> pack(std::size_t side, const detail::Signal<Message>* signals, std::size_t count) const {
    auto parcels = detail::pack_signals<R>(*sides_[side].mirror_places, communicator_.size(), signals, count);
    detail::Sends sends = detail::byte_spans(std::as_const(parcels.items).data(), parcels.offsets);
    return {std::move(parcels.items), std::move(sends)};
  }

  std::unique_ptr<detail::Transfer> start(const detail::Sends& sends, const detail::Receives& receives) const {
    return communicator_.start(sends, receives);
  }

  // Dense steps.

  // `in_flight`, if any, is polled meanwhile.
  template <class Stored, class R>
  void sweep(std::size_t side, detail::Sources sources, const typename R::Message* messages, detail::Inbox<R> inbox,
             const R& rule, detail::Transfer* in_flight) {
    sweeper_.sweep<Stored>(sides_[side], sources, messages, inbox, rule, in_flight);
  }

  template <class Stored, class R>
  void pull(std::size_t side, const typename R::Message* messages, detail::Inbox<R> inbox, const R& rule) {
    const auto runs = runs_to_pull(side);
    const detail::Puller<R, Stored> puller(rule, *sides_[side].pull, messages, bits_);
    detail::parallel_tasks(runs.size(), [&](std::size_t task) {
      puller.pull(runs[task], [inbox](const detail::Pulled<R>& pulled) {
        for (std::size_t i = 0; i < pulled.count; ++i) inbox.add_alone(pulled.targets[i].index, pulled.totals[i]);
      });
    });
  }

  // Short cuts.

  template <class Step>
  std::optional<typename Step::Total> try_sparse_step(const Step& step) {
    const detail::Members active = step.active;
    if (active.list == nullptr || !lanes_.take(active.count, detail::goes_ahead(step.rule)) ||
        !paths_.take(Path::lane_push))
      return std::nullopt;
    return step.with_stored_type(
        [&]<class Stored>(std::type_identity<Stored>) { return lanes_.step<Stored>(step, *sides_[step.side].push); });
  }

  // Runs each batch's slots at once, with no inbox.
  template <class Step, class Message>
  std::optional<typename Step::Total> try_pull_step(const Step& step, const Message* messages) {
    using R = typename Step::Rule;
    if (detail::ServesEveryTarget<R> || !paths_.take(Path::fused_slots)) return std::nullopt;
    const auto runs = runs_to_pull(step.side);
    return step.with_stored_type([&]<class Stored>(std::type_identity<Stored>) {
      const detail::Puller<R, Stored> puller(step.rule, *sides_[step.side].pull, messages, bits_);
      return detail::collect<typename Step::Result>(
          runs.size(), step.context.chosen, [&](std::size_t task, auto& emit) {
            puller.pull(runs[task], [&](const detail::Pulled<R>& pulled) {
              emit.each({0, pulled.count}, [call_slot = step.call_slot(), &pulled](std::size_t i) {
                return call_slot(pulled.targets[i], static_cast<Message>(pulled.totals[i]));
              });
            });
          });
    });
  }

  // Runs the slots while their totals are in the cache.
  template <class Step>
  std::optional<typename Step::Total> try_sweep_step(const Step& step) {
    using R = typename Step::Rule;
    if (!paths_.take(Path::fused_slots)) return std::nullopt;
    const detail::HostLayouts& side = sides_[step.side];
    const std::size_t owned = step.context.owned;
    const bool is_alone = communicator_.size() == 1;
    const auto over_patches = [&](const auto& message_of) {
      return sweeper_.deliver_patches<R>(*side.patches, message_of, step.call_slot(), step.context.chosen);
    };
    if constexpr (detail::SignalsPurely<R>) {
      if (side.patches && is_alone && step.active.count == owned && paths_.take(Path::fused_signals))
        return over_patches(step.message_of());
    }
    const auto sent = step.send_messages();
    if (side.patches) {
      if (sent.transfer) sent.transfer->wait();
      return over_patches(ValueOf<typename R::Message>{View(sent.messages)});
    }
    return sweeper_.deliver_tiles<typename Step::EdgeData>(*side.tiles, sent.messages, sent.transfer.get(),
                                                           step.inbox(sweeper_.tile_inbox_size(is_alone ? 0 : owned)),
                                                           step.rule, step.call_slot(), step.context.chosen);
  }

  // A CPU knows each round's outcome at no cost, so it gains nothing from taking several at once.
  template <class Traversal>
  static bool try_rounds(Traversal&, EdgeCount) {
    return false;
  }
  template <class Traversal, class Piles>
  static bool try_buckets(Traversal&, Piles&) {
    return false;
  }

  // For tests.
  detail::Sweeper& sweeper() { return sweeper_; }
  const detail::HostLayouts& layouts(std::size_t side) const { return sides_[side]; }

 private:
  static detail::ListsView view_of(const std::shared_ptr<const detail::Lists>& lists) {
    return lists ? lists->view() : detail::ListsView{};
  }

  struct EdgesBefore {
    const EdgeCount* offsets;
    EdgeCount operator()(std::size_t vertex) const { return offsets[vertex]; }
  };
  detail::ListRuns<EdgesBefore> runs_to_pull(std::size_t side) const;

  static std::size_t tasks_for(std::size_t count) { return detail::divide_up(count, detail::kItemsPerTask); }
  static IdRange items_of(std::size_t task, std::size_t count) {
    return {task * detail::kItemsPerTask, std::min(count, (task + 1) * detail::kItemsPerTask)};
  }

  template <class Function>
  static auto each_item(std::size_t count, const Function& function) {
    return [count, &function](std::size_t task, auto&& emit) { emit.each(items_of(task, count), function); };
  }

  Communicator communicator_;
  const detail::Sides& of_graph_;
  std::size_t marked_hubs_;
  unsigned vector_bits_;
  detail::Paths paths_;
  std::array<detail::HostLayouts, 2> sides_;
  std::vector<HostArray<std::byte>> rooms_;  // of gathers
  detail::ListChain chain_;
  detail::Lanes lanes_;
  detail::PushStep pushes_;
  detail::BitPull bits_;
  detail::Sweeper sweeper_;
};

}  // namespace alhena
