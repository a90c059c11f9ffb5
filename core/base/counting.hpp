// The two loops of a counting sort, on one thread.
//
// Both find a few items' keys before they write anything. A processor that does not let a read pass a write whose
// address is unknown, as many virtual machines have it, would otherwise take one item at a time: 3 to 4 times as long
// on an EPYC.
#pragma once

#include <cstddef>
#include <type_traits>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

// Calls body(first, count) over the items, with a count that is a constant.
template <class Body>
void in_small_groups(IdRange items, const Body& body) {
  constexpr std::size_t kGroup = 4;
  std::size_t i = items.begin;
  for (; i + kGroup <= items.end; i += kGroup) body(i, std::integral_constant<std::size_t, kGroup>{});
  for (; i < items.end; ++i) body(i, std::integral_constant<std::size_t, 1>{});
}

// Adds 1 to counts[key_of(i)] for each item.
template <class KeyOf>
void count_keys(IdRange items, std::size_t* counts, const KeyOf key_of) {
  in_small_groups(items, [&](std::size_t first, auto count) {
    std::size_t keys[decltype(count)::value];
    for (std::size_t i = 0; i < count; ++i) keys[i] = key_of(first + i);
    for (std::size_t i = 0; i < count; ++i) ++counts[keys[i]];
  });
}

// Calls move(i, next[key_of(i)]++) for each item, in order.
template <class KeyOf, class Move>
void scatter(IdRange items, std::size_t* next, const KeyOf key_of, const Move move) {
  in_small_groups(items, [&](std::size_t first, auto count) {
    std::size_t places[decltype(count)::value];
    for (std::size_t i = 0; i < count; ++i) places[i] = key_of(first + i);
    for (std::size_t i = 0; i < count; ++i) places[i] = next[places[i]]++;
    for (std::size_t i = 0; i < count; ++i) move(first + i, places[i]);
  });
}

}  // namespace alhena::detail
