// Pushing signals along their edges on the CPU.
//
// The plain loop mispredicts at the end of most lists, and at most targets, and each time the processor drops the cache
// misses that it had in flight. So edges go in batches, through loops with no such branch: one copies the lists end to
// end, and the next keeps the messages that their targets want.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/base/rule.hpp"
#include "alhena/core/graph/pushes.hpp"

namespace alhena::detail {

// Messages on their way, in columns.
template <class Message>
struct Arrivals {
  std::uint32_t* targets;
  Message* messages;
  std::size_t count;
};

// What a push may expect. A lane's lists are short, and its targets' state is in the cache.
enum class Terrain { any, lane };

template <class R, class Stored, Terrain kTerrain>
class Pusher {
  using Message = typename R::Message;

 public:
  // In a lane, a rule that may skip the inbox is asked only about the targets of `asked`, since the others' state may
  // be changing.
  Pusher(const R& rule, const Lists& lists, IdRange asked = {0, kMaxVertices})
      : rule_(rule),
        targets_(lists.neighbours.data()),
        data_(data_as<Stored>(lists.data.data())),
        edges_(lists.neighbours.size()),
        asked_(asked) {}

  void prefetch_list(IdRange edges) const {
    for (const EdgeCount edge : {edges.begin, std::min(edges.end, edges.begin + 16)}) {
      prefetch_far_line(targets_ + edge);
      if constexpr (kHasData) prefetch_far_line(data_ + edge);
    }
  }

  // Makes each Push that push_of(source) gives, and calls take(Arrivals) with the messages that are wanted.
  template <class PushOf, class Take>
  [[gnu::noinline]] void push(IdRange sources, const PushOf push_of, const Take& take) const {
    const Pusher local = *this;
    Batch batch;
    std::size_t size = 0;
    for (std::size_t i = sources.begin; i < sources.end; ++i) {
      auto [edges, message] = push_of(i);
      if (message == silence<R>()) continue;
      do {
        const std::size_t count = std::min(edges.size(), kGroup);
        local.copy_group(batch, size, edges.begin, count, message);
        edges.begin += count;
        size += count;
        if (size >= kBatch) local.hand_over(batch, std::exchange(size, 0), take);
      } while (edges.begin < edges.end);
    }
    local.hand_over(batch, size, take);
  }

 private:
  static constexpr std::size_t kBatch = std::clamp<std::size_t>(8192 / sizeof(Message), 16, 1024);
  static constexpr bool kInLane = kTerrain == Terrain::lane;
  static constexpr std::size_t kGroup = kInLane ? 4 : 8;  // edges that are copied at a time, however few a list has
  static constexpr std::size_t kTargetsAhead = kInLane ? 0 : 128;
  static constexpr bool kHasData = !std::is_void_v<Stored>;

  struct Batch {
    std::array<std::uint32_t, kBatch + kGroup + kTargetsAhead> targets;
    std::array<Message, kBatch + kGroup> messages;
    std::array<std::conditional_t<kHasData, Stored, char>, kHasData ? kBatch + kGroup : 0> data;
  };

  [[gnu::always_inline]] void copy_group(Batch& batch, std::size_t place, EdgeCount first, std::size_t count,
                                         const Message& message) const {
    const auto copy = [&](auto size) {
      std::memcpy(&batch.targets[place], targets_ + first, size * sizeof(std::uint32_t));
      if constexpr (kHasData) std::memcpy(&batch.data[place], data_ + first, size * sizeof(Stored));
    };
    if (first + kGroup <= edges_) [[likely]] {
      copy(std::integral_constant<std::size_t, kGroup>{});
    } else if (count > 0) {
      copy(count);
    }
    for (std::size_t i = 0; i < kGroup; ++i) batch.messages[place + i] = message;
  }

  template <class Take>
  [[gnu::noinline]] void hand_over(Batch& batch, std::size_t size, const Take& take) const {
    const Pusher local = *this;
    std::fill_n(&batch.targets[size], kTargetsAhead, 0);
    for (std::size_t i = 0; i < std::min(size, kTargetsAhead); ++i) prefetch(local.rule_, {batch.targets[i]});
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size; ++i) {
      if (!kInLane) prefetch(local.rule_, {batch.targets[i + kTargetsAhead]});
      const std::uint32_t target = batch.targets[i];
      Message message = batch.messages[i];
      if constexpr (kHasData) message = local.rule_.along(message, batch.data[i]);
      batch.targets[kept] = target;
      batch.messages[kept] = message;
      kept += local.keeps(target, message) ? 1 : 0;
    }
    take(Arrivals<Message>{batch.targets.data(), batch.messages.data(), kept});
  }

  bool keeps(std::uint32_t target, const Message& message) const {
    if (MaySkipInbox<R> && kInLane && target - asked_.begin >= asked_.size()) return true;
    return wants(rule_, Vertex{target}, message);
  }

  R rule_;
  const std::uint32_t* targets_;
  const Stored* data_;
  EdgeCount edges_;
  IdRange asked_;
};

}  // namespace alhena::detail
