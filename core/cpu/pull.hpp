// Dense steps over lists on the CPU, for rules that skip targets or stop early. One thread has each target. It lists a
// batch of those that the rule wants, so that it can ask for their lists, and their messages, well ahead.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/cpu/bit_pull.hpp"
#include "alhena/core/cpu/collect.hpp"
#include "alhena/core/graph/edge_data.hpp"
#include "alhena/core/graph/lists.hpp"

namespace alhena::detail {

// The targets that got any message, and their totals.
template <class R>
struct Pulled {
  static constexpr std::size_t kMost =
      std::clamp<std::size_t>(8192 / sizeof(typename Inbox<R>::Total), 32, kMostTested);

  std::size_t count;
  std::array<Vertex, kMost + kListOverrun> targets;
  std::array<typename Inbox<R>::Total, kMost> totals;
};

template <class R, class Stored>
class Puller {
  using Message = typename R::Message;
  using Combine = typename R::Combine;
  using Total = typename Inbox<R>::Total;

 public:
  Puller(const R& rule, const Lists& lists, const Message* messages, BitPull& bits)
      : rule_(rule), lists_(lists.view()), messages_(messages), bits_(&bits) {
    if constexpr (OnlyMarks<R, Stored>) bits.load({messages, lists.far_count}, silence<R>());
  }

  // Reads the lists of the targets that the rule wants, and calls take(Pulled) for each batch.
  template <class Take>
  void pull(IdRange targets, const Take& take) const {
    Pulled<R> batch;
    while (targets.begin < targets.end) {
      list_wanted(targets, batch);
      if constexpr (OnlyMarks<R, Stored>) {
        batch.count = bits_->keep_reached(lists_, {batch.targets.data(), batch.count});
        std::fill_n(batch.totals.begin(), batch.count, !silence<R>());
      } else {
        read_lists(batch);
      }
      take(batch);
    }
  }

 private:
  static constexpr std::size_t kListsAhead = 8;
  static constexpr std::uint32_t kPrefetchedEdges = 32;

  // Takes those that also have edges off the front of `targets`.
  [[gnu::noinline]] void list_wanted(IdRange& targets, Pulled<R>& batch) const {
    const auto is_wanted = [rule = rule_](Vertex target) { return wants(rule, target); };
    for (batch.count = 0; targets.begin < targets.end && batch.count <= batch.kMost / 2;) {
      const IdRange run{targets.begin, std::min(targets.end, targets.begin + batch.kMost - batch.count)};
      batch.count += list_satisfying(run, is_wanted, batch.targets.data() + batch.count);
      targets.begin = run.end;
    }
    const auto if_linked = [listed = batch.targets.data(), offsets = lists_.offsets](std::size_t i) {
      return Choice{listed[i], offsets[std::size_t{listed[i].index} + 1] > offsets[listed[i].index]};
    };
    batch.count = list_chosen({0, batch.count}, if_linked, batch.targets.data());
  }

  [[gnu::noinline]] void read_lists(Pulled<R>& batch) const {
    const Puller local = *this;
    Vertex* const targets = batch.targets.data();
    const auto list_of = [&](std::size_t i) { return local.lists_.edges(targets[i].index); };
    const std::size_t count = batch.count;
    const auto prefetch_list = [&](std::size_t i) { prefetch_line(local.lists_.neighbours + list_of(i).begin); };
    for (std::size_t i = 0; i < std::min(count, 3 * kListsAhead); ++i) prefetch_list(i);
    std::size_t reached = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (i + 3 * kListsAhead < count) prefetch_list(i + 3 * kListsAhead);
      if (i + kListsAhead < count) local.prefetch_messages(list_of(i + kListsAhead));
      const bool arrived = local.read_list(list_of(i), batch.totals[reached]);
      targets[reached] = targets[i];
      reached += arrived ? 1 : 0;
    }
    batch.count = reached;
  }

  void prefetch_messages(IdRange edges) const {
    const EdgeCount end = TakesAny<Combine> ? edges.begin + 1 : std::min(edges.end, edges.begin + kPrefetchedEdges);
    for (EdgeCount edge = edges.begin; edge < end; ++edge) prefetch_line(messages_ + lists_.neighbours[edge]);
  }

  // Says whether any message came.
  bool read_list(IdRange edges, Total& result) const {
    Total total = Inbox<R>::identity();
    bool arrived = false;
    for (EdgeCount edge = edges.begin; edge < edges.end; ++edge) {
      const Message message = carry(rule_, messages_[lists_.neighbours[edge]], data_as<Stored>(lists_.data), edge);
      total = Combine{}(total, static_cast<Total>(message));
      arrived |= !(message == silence<R>());
      if (TakesAny<Combine> && arrived) break;
    }
    result = total;
    return arrived;
  }

  R rule_;
  ListsView lists_;
  const Message* messages_;
  const BitPull* bits_;
};

}  // namespace alhena::detail
