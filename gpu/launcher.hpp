// Launches the loops over lists and queues, whose counts may be on the card. Nothing here waits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

#include "alhena/core/engine/sparse_step.hpp"
#include "alhena/gpu/kernels/expand.hpp"
#include "alhena/gpu/kernels/loops.hpp"

namespace alhena::detail {

class Launcher {
 public:
  // A list that is longer than it is told costs time, but is still visited.
  Launcher(std::shared_ptr<Device> device, std::size_t longest_list)
      : device_(std::move(device)), longest_list_(longest_list), long_counts_(device_) {}

  const std::shared_ptr<Device>& device() const { return device_; }
  bool has_long_lists() const { return longest_list_ > kShortList; }

  template <class Function>
  void append(Count count, const Function& choose, QueueView queue) const {
    if (count.most > 0) device_->launch_over(count.most, append_kernel<Function>, count, choose, queue);
  }

  // prepare(i) is called once, before items(i).
  template <class Prepare, class Items, class Visit>
  void expand(Count count, const Prepare& prepare, const Items& items, const Visit& visit, QueueView queue) {
    if (count.most == 0) return;
    LongLists set_aside;
    if (has_long_lists()) {
      auto* const room = reserve_in<std::uint32_t>(long_lists_, device_, 2 * count.most);
      set_aside = {room, room + count.most, long_counts_.take()};
    }
    device_->launch_over(count.most, expand_kernel<Prepare, Items, Visit>, count, prepare, items, visit, queue,
                         set_aside);
    if (!has_long_lists()) return;
    device_->launch_over(count.most * longest_list_, expand_long_kernel<Items, Visit>, set_aside, items, visit, queue);
  }

  // A sparse Step up to its slots, from the first `count` of its sources. Returns how many targets it reaches, which
  // are at the start of the context's `touched`, although that is empty again.
  template <class Step>
  Count signal_and_push(const Step& step, Count count, ListsView lists) {
    using R = typename Step::Rule;
    using Message = typename R::Message;
    auto& context = step.context;
    auto* const signals = context.messages.template reserve<Signal<Message>>(context.backend, count.most);
    const StoreSignals<Message, decltype(step.message_of())> store{signals, step.message_of(), step.active};
    step.with_stored_type([&](auto stored) {
      using Stored = typename decltype(stored)::type;
      const PushAlongEdge<R, Stored> push{step.rule, step.inbox(context.owned), lists.neighbours,
                                          data_as<Stored>(lists.data)};
      expand(count, store, PushesOf<R>{signals, lists}, push, context.touched.view());
    });
    const Count reached = context.touched.count(count.most * longest_list_);
    context.touched.clear();
    return reached;
  }

 private:
  std::shared_ptr<Device> device_;
  std::size_t longest_list_;
  DeviceArray<std::byte> long_lists_;
  FreshCounters<std::uint64_t> long_counts_;
};

}  // namespace alhena::detail
