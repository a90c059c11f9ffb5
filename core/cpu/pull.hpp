// Dense steps over lists on the CPU, for rules that skip targets or stop early. One thread has each target. Targets go
// in batches, through loops with no branch on their state, so that many cache misses are in flight at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/cpu/collect.hpp"
#include "alhena/core/graph/edge_data.hpp"
#include "alhena/core/graph/lists.hpp"

namespace alhena::detail {

template <class R, class Stored>
class Puller {
  using Message = typename R::Message;
  using Combine = typename R::Combine;

 public:
  Puller(const R& rule, Inbox<R> inbox, ListsView lists, const Message* messages)
      : rule_(rule), inbox_(inbox), lists_(lists), messages_(messages) {}

  // A search for any one message reads a bit for each source, since bits stay in a cache that messages would not.
  void find_speakers(std::size_t sources, HostArray<std::uint64_t>& words) {
    if (words.size() < divide_up(sources, 64)) words = HostArray<std::uint64_t>(divide_up(sources, 64));
    speakers_ = words.data();
    parallel_for(divide_up(sources, 64), [sources, to = words.data(), messages = messages_](std::size_t word) {
      std::array<std::uint8_t, 64> speaks{};
      const std::size_t count = std::min<std::size_t>(64, sources - 64 * word);
      for (std::size_t i = 0; i < count; ++i) speaks[i] = messages[64 * word + i] == silence<R>() ? 0 : 1;
      std::uint64_t bits = 0;
      for (std::size_t i = 0; i < 64; i += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, &speaks[i], 8);
        bits |= (eight * 0x0102040810204080 >> 56) << i;  // gathers the bytes' low bits, if little-endian
      }
      to[word] = bits;
    });
  }

  // Adds the messages of the targets that the rule wants, and queues each that had none before.
  [[gnu::noinline]] void pull(IdRange targets, HostQueue& touched) const {
    const Puller local = *this;
    HostQueue::Writer emit(touched);
    Batch batch;
    for (std::size_t target = targets.begin; target < targets.end;) {
      std::size_t count = 0;
      for (; target < targets.end && count < kBatch; ++target) {
        const IdRange edges = local.lists_.edges(target);
        const Vertex vertex{static_cast<std::uint32_t>(target)};
        batch[count] = {edges.begin, static_cast<std::uint32_t>(edges.size()), vertex};
        count += (wants(local.rule_, vertex) & (edges.end > edges.begin)) ? 1 : 0;
      }
      for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(local.lists_.neighbours + batch[i].edge);
      if constexpr (TakesAny<Combine>) {
        while (count > kFew && speakers_ != nullptr) count = local.probe(batch, count, emit);
      }
      for (std::size_t i = 0; i < count; ++i) {
        if (!TakesAny<Combine> && i + kFew < count) local.prefetch_messages(batch[i + kFew]);
        local.read_rest(batch[i], emit);
      }
    }
  }

 private:
  static constexpr std::size_t kBatch = 256;
  static constexpr std::size_t kFew = 8;
  static constexpr std::uint32_t kProbes = 4;
  static constexpr std::uint32_t kPrefetchedEdges = 32;

  // What is left of a target's list.
  struct Cursor {
    EdgeCount edge;
    std::uint32_t left;
    Vertex target;
  };
  using Batch = std::array<Cursor, kBatch>;

  Message along(EdgeCount edge) const {
    return carry(rule_, messages_[lists_.neighbours[edge]], data_as<Stored>(lists_.data), edge);
  }

  void add(Vertex target, const typename Inbox<R>::Total& total, HostQueue::Writer& emit) const {
    const bool is_first = inbox_.add_alone(target.index, total);
    if constexpr (!ServesEveryTarget<R>) emit({target, is_first});
  }

  // Tries a few edges of each target, and keeps the targets that must go on.
  std::size_t probe(Batch& batch, std::size_t count, HostQueue::Writer& emit) const {
    std::array<Cursor, kBatch> found;
    std::size_t finds = 0;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Cursor cursor = batch[i];
      const std::uint32_t* const sources = lists_.neighbours + cursor.edge;
      std::uint64_t speaks = 0;
#pragma GCC unroll 4
      for (std::uint32_t j = 0; j < kProbes; ++j) {
        const std::uint32_t source = sources[j < cursor.left ? j : 0];
        speaks |= speakers_[source / 64] >> source % 64;
      }
      speaks &= 1;
      found[finds] = cursor;
      finds += speaks;
      batch[kept] = {cursor.edge + kProbes, cursor.left - kProbes, cursor.target};
      kept += (cursor.left > kProbes ? 1 : 0) & ~speaks;
    }
    for (std::size_t i = 0; i < finds; ++i) {
      if constexpr (std::is_same_v<Message, bool> && std::is_void_v<Stored>) {
        add(found[i].target, !silence<R>(), emit);
      } else {
        read_rest(found[i], emit);
      }
    }
    return kept;
  }

  void prefetch_messages(Cursor cursor) const {
    for (EdgeCount edge = cursor.edge; edge < cursor.edge + std::min(cursor.left, kPrefetchedEdges); ++edge) {
      __builtin_prefetch(messages_ + lists_.neighbours[edge]);
    }
  }

  void read_rest(Cursor cursor, HostQueue::Writer& emit) const {
    typename Inbox<R>::Total total = Inbox<R>::identity();
    bool arrived = false;
    for (EdgeCount edge = cursor.edge; edge < cursor.edge + cursor.left; ++edge) {
      const Message message = along(edge);
      total = Combine{}(total, static_cast<typename Inbox<R>::Total>(message));
      arrived |= !(message == silence<R>());
      if (TakesAny<Combine> && arrived) break;
    }
    if (arrived) add(cursor.target, total, emit);
  }

  R rule_;
  Inbox<R> inbox_;
  ListsView lists_;
  const Message* messages_;
  const std::uint64_t* speakers_ = nullptr;
};

}  // namespace alhena::detail
