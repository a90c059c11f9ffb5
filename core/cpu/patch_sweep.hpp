// Dense steps over patches on the CPU. One thread has each patch, so there are no atomics.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/base/vectors.hpp"
#include "alhena/core/graph/patches.hpp"

namespace alhena::detail {

// Brings each patch's messages together, widened to totals so that no edge has to. A patch asks for its own only when
// its turn comes, and so the state behind them is still in the cache for its slots. Other patches' slots have run by
// then, so the halos' are taken first.
template <class Total, class MessageOf>
class PatchMessages {
 public:
  // `room` grows to what they need.
  PatchMessages(const Patches& layout, const MessageOf& message_of, Total silent, HostArray<std::byte>& room,
                unsigned vector_bits)
      : layout_(layout), message_of_(message_of), silent_(silent), vector_bits_(vector_bits) {
    const std::size_t bytes = (thread_count() * stride() + layout.halos.size()) * sizeof(Total);
    if (room.size() < bytes) room = HostArray<std::byte>(bytes);
    of_threads_ = reinterpret_cast<Total*>(room.data());
    of_halos_ = of_threads_ + thread_count() * stride();
    parallel_for(layout.halos.size(), [message_of, to = of_halos_, sources = layout.halos.data()](std::size_t i) {
      to[i] = message_of(Vertex{sources[i]});
    });
  }

  // They last until this thread next asks.
  const Total* of(const Patch& patch) const {
    Total* const messages = of_threads_ + thread_number() * stride();
    with_wide_vectors(vector_bits_, [&] {
      const MessageOf local = message_of_;
      const auto end = static_cast<std::uint32_t>(patch.targets.end);
      Total* next = messages;
      for (auto i = static_cast<std::uint32_t>(patch.targets.begin); i < end; ++i) *next++ = local(Vertex{i});
    });
    messages[patch.silent_place()] = silent_;
    std::copy_n(of_halos_ + patch.halo.begin, patch.halo.size(), messages + patch.silent_place() + 1);
    return messages;
  }

 private:
  std::size_t stride() const { return divide_up(layout_.most_places, 64) * 64; }  // whole cache lines

  const Patches& layout_;
  MessageOf message_of_;
  Total silent_;
  unsigned vector_bits_;
  Total* of_threads_;
  Total* of_halos_;
};

// Goes through a patch's targets a run at a time, so that their totals stay in the first cache.
template <class R>
class PatchReader {
  using Combine = typename R::Combine;
  using Total = typename Inbox<R>::Total;

 public:
  PatchReader(const Patches& layout, const Patch& patch, const Total* messages)
      : run_{patch.targets.begin, patch.targets.begin},
        end_(patch.targets.end),
        widths_(layout.widths.data()),
        edges_(layout.edges.data() + patch.edges.begin),
        messages_(messages) {}

  bool is_done() const { return run_.end == end_; }

  // Returns the next run, whose messages are then in `inbox()`.
  [[gnu::noinline]] IdRange read() {
    const IdRange run = run_ = {run_.end, std::min(end_, run_.end + kRun)};
    const std::uint16_t* edges = edges_;
    const std::uint8_t* width = widths_ + run.begin / kSliceTargets;
    const Total* const messages = messages_;
    for (std::size_t first = 0; first < run.size(); first += kSliceTargets) {
      prefetch_line(edges + kEdgesAhead);
      const std::uint16_t* const end = edges + *width++ * kSliceTargets;
      combine_slice(std::exchange(edges, end), end, messages, inbox().from(first));
    }
    edges_ = edges;
    return run;
  }

  // Its target 0 is the run's first.
  Inbox<R> inbox() { return {totals_.data(), flags_.data()}; }

 private:
  static constexpr std::size_t kRun = kSliceTargets * divide_up(1024, sizeof(Total));
  static constexpr std::size_t kEdgesAhead = 512;

  static void combine_slice(const std::uint16_t* edges, const std::uint16_t* end, const Total* messages,
                            Inbox<R> into) {
    Total totals[kSliceTargets];
    bool arrived[kSliceTargets];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kSliceTargets; ++i) {
      const Total& first = messages[edges[i]];  // a sum can start from it, but Min and Max would then keep a NaN
      totals[i] = std::is_same_v<Combine, Sum> ? first : static_cast<Total>(Combine{}(Inbox<R>::identity(), first));
      arrived[i] = !(first == Inbox<R>::identity());
    }
    while ((edges += kSliceTargets) < end) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kSliceTargets; ++i) {
        totals[i] = Combine{}(totals[i], messages[edges[i]]);
        arrived[i] |= !(messages[edges[i]] == Inbox<R>::identity());
      }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kSliceTargets; ++i) into.put(i, totals[i], arrived[i]);
  }

  IdRange run_;
  VertexId end_;
  const std::uint8_t* widths_;
  const std::uint16_t* edges_;
  const Total* messages_;
  alignas(64) alignas(Total) std::array<Total, kRun> totals_;
  std::array<std::uint8_t, kRun> flags_;
};

}  // namespace alhena::detail
