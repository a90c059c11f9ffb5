// Dense steps over every edge on the CPU, in whichever layout a side has: tiles or patches.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>
#include <vector>

#include "alhena/core/base/view.hpp"
#include "alhena/core/cpu/collect.hpp"
#include "alhena/core/cpu/patch_sweep.hpp"
#include "alhena/core/cpu/tile_sweep.hpp"
#include "alhena/core/graph/shard.hpp"
#include "alhena/core/graph/stored_type.hpp"

namespace alhena::detail {

class Sweeper {
 public:
  explicit Sweeper(const Shard& shard)
      : info_(shard.info),
        stripe_vertices_(std::min<std::size_t>(shard.tuning.stripe_vertices, shard.owned().size())),
        vector_bits_(shard.tuning.vector_bits),
        paths_(shard.tuning.paths) {}

  // Adds the messages to the inbox. `in_flight`, if any, is polled meanwhile.
  template <class Stored, class R>
  void sweep(const HostLayouts& side, Sources sources, const typename R::Message* messages, Inbox<R> inbox,
             const R& rule, Transfer* in_flight) {
    if (side.tiles) {
      if (sources == Sources::owned) paths_.note(Path::tiles);
      for (const Wave& wave : side.tiles->waves) {
        const auto staged = stage(*side.tiles, wave, messages, [&](std::size_t, Sources of) { return of == sources; });
        parallel_tasks(wave.stripes.size(), [&](std::size_t task) {
          if (in_flight != nullptr && thread_number() == 0) in_flight->poll();
          const TiledStripe& stripe = side.tiles->stripes[wave.stripes.begin + task];
          sweep_stripe<Stored>(*side.tiles, stripe, sources, staged, inbox.from(stripe.targets.begin), rule);
        });
      }
    } else if (sources == Sources::owned) {
      sweep_patches(*side.patches, messages, inbox, in_flight);
    }
  }

  // A sweep of one side can deliver each run of targets while its totals are in the cache. These two call
  // deliver(inbox, place in it, target) for every target, and return the sum of the results or queue them.

  // A stripe for each thread, and then places for the targets that are begun while messages travel.
  std::size_t tile_inbox_size(std::size_t begun) const { return thread_count() * stripe_vertices_ + begun; }

  // Until `in_flight` has brought the mirrors' messages, stripes are begun from their owned sources.
  template <class EdgeData, class R, class Deliver>
  auto deliver_tiles(const Tiles& tiles, const typename R::Message* messages, Transfer* in_flight, Inbox<R> inbox,
                     const R& rule, const Deliver& deliver, HostQueue& queue) {
    using Messages = TileMessages<typename R::Message>;
    paths_.note(Path::tiles);
    const auto add = [&](const TiledStripe& stripe, Sources sources, Messages from, Inbox<R> into) {
      with_stored_type<R, EdgeData>(info_, [&]<class Stored>(std::type_identity<Stored>) {
        sweep_stripe<Stored>(tiles, stripe, sources, from, into, rule);
      });
    };
    const auto kept_for = [&](const TiledStripe& stripe) { return inbox.from(tile_inbox_size(stripe.targets.begin)); };
    const std::vector<char> is_begun = work_until_arrival(in_flight, tiles.stripes.size(), [&](std::size_t task) {
      add(tiles.stripes[task], Sources::owned, {messages}, kept_for(tiles.stripes[task]));
    });
    const auto is_left = [&](std::size_t stripe, Sources of) { return of == Sources::mirrors || !is_begun[stripe]; };
    const auto sweep_wave = [&](const Wave& wave) {
      const Messages staged = stage(tiles, wave, messages, is_left);
      return collect<ResultOf<R, Deliver>>(wave.stripes.size(), queue, [&](std::size_t task, auto&& emit) {
        const std::size_t number = wave.stripes.begin + task;
        const TiledStripe& stripe = tiles.stripes[number];
        const Inbox<R> totals = is_begun[number] ? kept_for(stripe) : inbox.from(thread_number() * stripe_vertices_);
        if (!is_begun[number]) add(stripe, Sources::owned, staged, totals);
        add(stripe, Sources::mirrors, staged, totals);
        hand_over(totals, stripe.targets, deliver, emit);
      });
    };
    auto total = identity_of<Sum, decltype(sweep_wave(Wave{}))>();
    for (const Wave& wave : tiles.waves) total = Sum{}(total, sweep_wave(wave));
    return total;
  }

  // message_of(source) may be called more than once, and after other vertices' deliveries.
  template <class R, class MessageOf, class Deliver>
  auto deliver_patches(const Patches& layout, const MessageOf& message_of, const Deliver& deliver, HostQueue& queue) {
    const auto gathered = gather<R>(layout, message_of);
    return collect<ResultOf<R, Deliver>>(layout.patches.size(), queue, [&](std::size_t task, auto&& emit) {
      const Patch& patch = layout.patches[task];
      for (PatchReader<R> reader(layout, patch, gathered.of(patch)); !reader.is_done();) {
        hand_over(reader.inbox(), reader.read(), deliver, emit);
      }
    });
  }

 private:
  template <class R, class Deliver>
  using ResultOf = std::invoke_result_t<const Deliver&, Inbox<R>, std::size_t, Vertex>;

  // Calls body(task) for tasks until the transfer, if any, is done, and waits for it. Returns which tasks ran.
  std::vector<char> work_until_arrival(Transfer* in_flight, std::size_t tasks,
                                       const std::function<void(std::size_t)>& body) const;

  // Many of the smallest messages share a cache line, so those are read in place.
  template <class Message, class Predicate>
  TileMessages<Message> stage(const Tiles& tiles, const Wave& wave, const Message* messages,
                              const Predicate& is_needed) {
    if (sizeof(Message) < 4 || wave.columns.empty() || !paths_.take(Path::staged_tiles)) return {messages};
    if (room_.size() < tiles.most_staged * sizeof(Message))
      room_ = HostArray<std::byte>(tiles.most_staged * sizeof(Message));
    auto* const staged = reinterpret_cast<Message*>(room_.data());
    stage_messages(tiles, wave, messages, staged, is_needed);
    return {messages, staged};
  }

  template <class R, class MessageOf>
  PatchMessages<typename Inbox<R>::Total, MessageOf> gather(const Patches& layout, const MessageOf& message_of) {
    paths_.note(Path::patches);
    return {layout, message_of, Inbox<R>::identity(), room_, vector_bits_};
  }

  template <class R>
  void sweep_patches(const Patches& layout, const typename R::Message* messages, Inbox<R> inbox, Transfer* in_flight) {
    const auto gathered = gather<R>(layout, ValueOf<typename R::Message>{View(messages)});
    parallel_tasks(layout.patches.size(), [&](std::size_t task) {
      if (in_flight != nullptr && thread_number() == 0) in_flight->poll();
      const Patch& patch = layout.patches[task];
      for (PatchReader<R> reader(layout, patch, gathered.of(patch)); !reader.is_done();) {
        const IdRange run = reader.read();
        inbox.from(run.begin).add_all(reader.inbox(), run.size());
      }
    });
  }

  template <class R, class Deliver, class Emit>
  void hand_over(const Inbox<R> inbox, IdRange targets, const Deliver& deliver, Emit& emit) const {
    if constexpr (std::is_same_v<ResultOf<R, Deliver>, Choice>) {
      emit.each({0, targets.size()}, [=](std::size_t place) {
        return deliver(inbox, place, Vertex{static_cast<std::uint32_t>(targets.begin + place)});
      });
    } else {
      emit(sum_results(inbox, targets, deliver));
    }
  }

  template <class R, class Deliver>
  [[gnu::noinline]] auto sum_results(Inbox<R> inbox, IdRange targets, const Deliver& deliver) const {
    const auto first = static_cast<std::uint32_t>(targets.begin);
    const auto result_of = [deliver, inbox, first](std::uint32_t i) {
      return deliver(inbox, std::size_t{i} - first, Vertex{i});
    };
    return with_wide_vectors(vector_bits_, [&] {
      return sum_over<ResultOf<R, Deliver>>(first, static_cast<std::uint32_t>(targets.end), result_of);
    });
  }

  const SourceInfo& info_;
  std::size_t stripe_vertices_;
  unsigned vector_bits_;
  Paths paths_;
  HostArray<std::byte> room_;  // for patches' messages, or staged ones
};

}  // namespace alhena::detail
