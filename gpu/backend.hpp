// The CUDA back end. core/engine/back_end.hpp says what its members are for. Only nvcc can compile code that uses it.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "alhena/core/base/item_functions.hpp"
#include "alhena/gpu/kernels/expand.hpp"
#include "alhena/gpu/kernels/gather.hpp"
#include "alhena/gpu/kernels/intersect.hpp"
#include "alhena/gpu/kernels/loops.hpp"
#include "alhena/gpu/kernels/pull.hpp"
#include "alhena/gpu/kernels/sweep.hpp"
#include "alhena/gpu/kernels/vector_pull.hpp"
#include "alhena/gpu/launcher.hpp"
#include "alhena/gpu/resources.hpp"
#include "alhena/gpu/rounds.hpp"
#include "alhena/gpu/scan.hpp"

namespace alhena {

// The graph and all vertex state stay on the card, so within one rank a step copies only counts and totals.
class Gpu : public detail::GpuResources {
 public:
  using Options = GpuOptions;
  static constexpr bool kIsHost = false;
  using Atomics = detail::DeviceAtomics;
  using Queue = detail::DeviceQueue;
  template <class T>
  using Array = detail::DeviceArray<T>;
  template <class T>
  using Shared = Array<T>;

  using GpuResources::GpuResources;

  template <class T>
  Array<T> allocate(std::size_t count) const {
    return {device_, count};
  }
  template <class T>
  Array<T> upload(const HostArray<T>& values) const {
    return {device_, std::span(values)};
  }
  template <class T>
  Shared<T> share(const HostArray<T>& values) const {
    return upload(values);
  }
  template <class T>
  HostArray<T> download(const T* values, std::size_t count) const {
    HostArray<T> copy(count);
    device_->copy(copy.data(), values, count * sizeof(T));
    return copy;
  }
  template <class T>
  HostArray<T> take(Array<T> values) const {
    return download(values.data(), values.size());
  }
  template <class T>
  Array<T> allocate_edges(std::size_t count, const char* what) const {
    return memory_->for_work<T>(count, what);
  }

  Queue make_queue(std::size_t capacity, const std::uint32_t* degrees = nullptr) const {
    return {device_, capacity, degrees};
  }
  detail::Listed<Array<Vertex>> take_list(Queue& queue) const {
    detail::Listed<Array<Vertex>> listed{allocate<Vertex>(queue.size()), queue.edges()};
    device_->start_copy(listed.vertices.data(), queue.data(), queue.size() * sizeof(Vertex));
    queue.clear();
    return listed;
  }

  template <class Function>
  void for_each(detail::Count count, const Function& function) const {
    if (count.most > 0) device_->launch_over(count.most, detail::for_each_kernel<Function>, count, function);
  }

  template <class Function>
  void for_each_vertex(std::size_t count, const Function& function) const {
    for_each(count, detail::ApplyToMembers<Function, void>{function, {}});
  }

  template <class Function, class Combine>
  auto reduce(detail::Count count, const Function& function, Combine combine) -> decltype(function(count.most)) {
    using T = decltype(function(count.most));
    const detail::Grid grid = device_->grid_for(count.most, detail::reduce_kernel<T, Function, Combine>);
    T* totals = detail::reserve_in<T>(totals_, device_, grid.blocks + 1);
    device_->launch(grid, detail::reduce_kernel<T, Function, Combine>, count, function, combine, totals);
    if (grid.blocks > 1) {
      device_->launch({1, grid.threads}, detail::reduce_kernel<T, detail::ItemAt<T>, Combine>, std::size_t{grid.blocks},
                      detail::ItemAt<T>{totals}, combine, totals + grid.blocks);
      totals += grid.blocks;
    }
    return T(download(totals, 1)[0]);
  }

  template <class Function>
  void append(detail::Count count, const Function& function, Queue& queue) const {
    if (count.most > 0) launcher_.append(count, function, queue.view());
  }

  template <class Predicate>
  void choose(const Predicate& predicate, detail::Members among, Queue& queue) const {
    append(among.count, detail::ChooseMembers<Predicate>{predicate, among}, queue);
  }

  void scan(EdgeCount* values, std::size_t count) const { detail::exclusive_scan(device_, values, count); }
  void sort(Array<std::uint64_t>& keys) const { detail::sort_keys(*memory_, keys); }

  template <class Function>
  std::vector<std::size_t> group(std::size_t count, std::size_t groups, const Function& group_of,
                                 std::uint32_t* order) const {
    Array<std::uint64_t> keys = allocate_edges<std::uint64_t>(count, detail::kForSorting);
    for_each(count, detail::KeyByGroup<Function>{group_of, keys.data()});
    return detail::group_items(*memory_, keys, groups, order);
  }

  template <class Function>
  void for_each_by_team(std::size_t count, const Function& function) const {
    detail::launch_teams(*device_, count, 2 * max_degree_, function);
  }

  template <class Function>
  void gather(std::size_t count, EdgeCount edges, const Function& function) const {
    detail::gather_on_card(*memory_, count, edges, function);
  }

  template <class R>
  void intersect(std::size_t nodes, const detail::Intersection<R>& job) const {
    detail::launch_teams<detail::kLinksForWarp, detail::kAnySize>(*device_, nodes, 2 * max_degree_,
                                                                  detail::SearchLinks<R>{job});
  }

  template <class Pull>
  void pull_vectors(const Pull& pull) const {
    for_each_by_team(pull.targets.vertices.count, detail::PullVectorsByTeam<Pull>{pull});
  }

  template <class Items, class Visit>
  void expand(detail::Count count, const Items& items, const Visit& visit, Queue& queue) {
    launcher_.expand(count, detail::NoPreparation{}, items, visit, queue.view());
  }

  template <class Stored, class Step, class Message>
  void push(const Step& step, const detail::Signal<Message>* signals, std::size_t count) {
    using R = typename Step::Rule;
    const detail::ListsView lists = push_lists(step.side);
    const detail::PushAlongEdge<R, Stored> along{step.rule, step.inbox(owned_), lists.neighbours,
                                                 detail::data_as<Stored>(lists.data)};
    expand(count, detail::PushesOf<R>{signals, lists}, along, step.context.touched);
  }

  template <class Step>
  typename Step::Total deliver_pushed(const Step& step) {
    return detail::deliver_to_touched(step.context, step.rule, step.inbox(owned_));
  }

  struct Packed {
    detail::Sends sends;  // valid until the next `pack`
  };

  template <class R, class Message>
  Packed pack(std::size_t side, const detail::Signal<Message>* signals, std::size_t count) {
    const detail::DeviceLayouts& layouts = edges_->side(side);
    auto* const packed = detail::reserve_in<detail::Signal<Message>>(packed_, device_, layouts.regions.back());
    Array<EdgeCount> next(device_, std::span(layouts.regions));
    expand(count, detail::PushesOf<R>{signals, {layouts.mirror_offsets.data()}},
           detail::PackForMirror<Message>{layouts.mirror_places.data(), next.data(), packed}, unsettled_);
    const HostArray<EdgeCount> ends = download(next.data(), next.size());
    Packed result;
    for (std::size_t rank = 0; rank + 1 < ends.size(); ++rank) {
      result.sends.push_back(std::as_bytes(std::span(packed + layouts.regions[rank], packed + ends[rank])));
    }
    return result;
  }

  // Kernels run while the host waits for the transfer, so nothing needs polling.
  template <class Stored, class R>
  void sweep(std::size_t side, detail::Sources sources, const typename R::Message* messages, detail::Inbox<R> inbox,
             const R& rule, detail::Transfer*) {
    for (const detail::DeviceStrips& strips : edges_->strips(side, sizeof(typename R::Message))) {
      if (strips.sources != sources) continue;
      device_->launch_over(strips.view().count * detail::kWarp, detail::sweep_kernel<R, Stored>, strips.view(),
                           detail::data_as<Stored>(strips.data.data()), messages, inbox, rule);
    }
  }

  template <class Stored, class R>
  void pull(std::size_t side, const typename R::Message* messages, detail::Inbox<R> inbox, const R& rule) {
    const detail::ListsView lists = pull_lists(side);
    const detail::PullReader<R, Stored> reader{rule, lists, detail::data_as<Stored>(lists.data), messages, inbox};
    append(owned_, detail::ProbeTarget<R, Stored>{reader}, unsettled_);
    expand(unsettled_.count(owned_), detail::RemaindersOf{unsettled_.data(), lists},
           detail::PullAlongEdge<R, Stored>{reader}, unsettled_);
    unsettled_.clear();
  }

  // The slots' kernel reads how many targets there are on the card, so the host waits only for the step's result.
  template <class Step>
  std::optional<typename Step::Total> try_sparse_step(const Step& step) {
    const detail::Count reached = launcher_.signal_and_push(step, step.active.count, push_lists(step.side));
    return detail::deliver(step.context, step.rule, step.inbox(owned_), step.context.touched.data(), reached);
  }

  template <class Step>
  static std::optional<typename Step::Total> try_sweep_step(const Step&) {
    return std::nullopt;
  }

  // A card soon delivers to all its vertices.
  template <class Step, class Message>
  static std::optional<typename Step::Total> try_pull_step(const Step&, const Message*) {
    return std::nullopt;
  }

  template <class Traversal>
  bool try_rounds(Traversal& traversal, EdgeCount most_edges) {
    const std::optional<EdgeCount> edges = out_edges_of(traversal.active);
    if (!edges || *edges > most_edges) return false;
    context_of(traversal.engine).require(Layouts{.push = true}, {0, 1});
    const detail::Tally first{*edges, static_cast<std::uint32_t>(traversal.active.size())};
    detail::run_rounds(*this, launcher_, traversal, first, most_edges);
    return true;
  }

  template <class Traversal, class Piles>
  bool try_buckets(Traversal& traversal, Piles& piles) {
    context_of(traversal.engine).require(Layouts{.push = true}, {0, 1});
    return detail::run_buckets(*this, launcher_, traversal, piles);
  }

 private:
  detail::Launcher launcher_{device_, max_degree_};
  Array<std::byte> totals_;
  Array<std::byte> packed_;
};

}  // namespace alhena
