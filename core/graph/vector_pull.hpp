// The second half of a step whose messages are vectors, as a back end gets it: each target combines its sources' rows,
// a block of columns at a time, and hands the totals to its slots.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "alhena/core/base/inbox.hpp"
#include "alhena/core/graph/lists.hpp"

namespace alhena::detail {

// A block's totals stay in registers: 32 doubles take half of AVX2's. Narrower blocks take what is left of a row.
inline constexpr std::size_t kLeastBlock = 8;
inline constexpr std::size_t kMostBlock = 32;

constexpr std::size_t padded_width(std::size_t width) { return divide_up(width, kLeastBlock) * kLeastBlock; }

// What an edge makes of one entry. The identity is no message, as in any step, but the 0 of a sum is a number like
// another: testing for it would keep a graph network's loop from being vectorised.
template <class R, class Data>
ALHENA_HD typename R::Message carry_entry(const R& rule, const typename R::Message& entry, const Data& data) {
  if constexpr (!std::is_same_v<typename R::Combine, Sum>) {
    if (entry == silence<R>()) return entry;
  }
  return rule.along(entry, data);
}

// A summary of some columns, with bit c % 32 for column c. Two sets whose summaries share no bit share no column.
using ColumnHint = std::uint32_t;

// Where a source's message is, and in which columns it says anything. One that is not active has none.
struct Pinned {
  std::uint32_t row = 0;
  ColumnHint columns = 0;
  friend constexpr bool operator==(Pinned, Pinned) = default;
};

// What reaches the targets from one direction.
template <class Message>
struct PostedVectors {
  ListsView lists;
  const Pinned* pinned = nullptr;  // for each source, owned or a mirror
  const Message* rows = nullptr;
};

// `Stored` is void where edges leave messages as they are. `End` is as InEveryColumn (core/engine/vector_steps.hpp).
template <class R, class Stored, class End>
struct VectorPull {
  using Message = typename R::Message;
  using Combine = typename R::Combine;
  using Total = typename Inbox<R>::Total;

  R rule;
  End targets;
  std::size_t width;
  PostedVectors<Message> first, second;  // the second is empty if there is one direction

  // Calls visit(a direction's PostedVectors, its edges into target i).
  template <class Visit>
  ALHENA_HD void for_each_side(std::size_t i, const Visit& visit) const {
    visit(first, first.lists.edges(targets.vertices[i].index));
    if (second.lists.offsets != nullptr) visit(second, second.lists.edges(targets.vertices[i].index));
  }

  // The edges into target i.
  ALHENA_HD EdgeCount size(std::size_t i) const {
    EdgeCount count = 0;
    for_each_side(i, [&](const PostedVectors<Message>&, IdRange edges) { count += edges.size(); });
    return count;
  }

  // Calls visit(the block's totals before any message, its columns) for each block in turn.
  template <class Visit>
  ALHENA_HD void for_each_block(const Visit& visit) const {
    std::size_t begin = 0;
    const auto visit_while_they_fit = [&](auto block) {
      for (; begin + block.kColumns <= padded_width(width); begin += block.kColumns) {
        visit(block, IdRange{begin, begin + block.kColumns < width ? begin + block.kColumns : width});
      }
    };
    visit_while_they_fit(Block<kMostBlock>());
    visit_while_they_fit(Block<kMostBlock / 2>());
    visit_while_they_fit(Block<kLeastBlock>());
  }

  // One edge's part of a block.
  struct Arrival {
    const Message* messages;
    const Stored* data;
  };

  ALHENA_HD Arrival arrival(const PostedVectors<Message>& side, Pinned source, EdgeCount edge, IdRange columns) const {
    const Message* const messages = side.rows + source.row * padded_width(width) + columns.begin;
    if constexpr (std::is_void_v<Stored>) {
      return {messages, nullptr};
    } else {
      return {messages, reinterpret_cast<const Stored*>(side.lists.data) + edge};
    }
  }

  ALHENA_HD void add(Total& total, Arrival arrival, std::size_t column) const {
    if constexpr (std::is_void_v<Stored>) {
      total = Combine{}(total, static_cast<Total>(arrival.messages[column]));
    } else {
      total = Combine{}(total, static_cast<Total>(carry_entry(rule, arrival.messages[column], *arrival.data)));
    }
  }

  template <std::size_t kCount>
  struct Block {
    static constexpr std::size_t kColumns = kCount;
    Total totals[kCount];

    ALHENA_HD Block() {
      for (Total& total : totals) total = Inbox<R>::identity();
    }
  };
};

}  // namespace alhena::detail
