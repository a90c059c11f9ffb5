// A team is the threads that work on one vertex together: one on a CPU, and on a GPU one, a warp or a block, by the
// vertex's degree. Code that is a template over its team is written once for all of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

// Of a team's members, how many raised a flag.
struct Raised {
  unsigned before;  // this member
  unsigned in_all;
};

// Batcher's bitonic network, in the form whose comparisons all point one way, so that any length will do.
template <class Team, class T>
ALHENA_HD void sort_by_network(Team team, std::span<T> items) {
  team.sync();
  for (std::size_t run = 1; run < items.size(); run *= 2) {
    for (std::size_t gap = run; gap > 0; gap /= 2) {
      for (std::size_t pair = team.member(); pair + (pair & ~(gap - 1)) < items.size(); pair += team.size()) {
        const std::size_t low = pair + (pair & ~(gap - 1));
        const std::size_t high = low ^ (gap == run ? 2 * run - 1 : gap);
        if (high >= items.size() || !(items[high] < items[low])) continue;
        const T lesser = items[high];
        items[high] = items[low];
        items[low] = lesser;
      }
      team.sync();
    }
  }
}

// The plainest team, which says what every team's members are for.
struct OneThread {
  // Members are numbered from 0. Each usually takes the items member(), member() + size(), and so on.
  ALHENA_HD static constexpr std::size_t size() { return 1; }
  ALHENA_HD static constexpr std::size_t member() { return 0; }

  // Any member may call these two, on a number of 4 or 8 bytes that others update meanwhile.

  // Returns what the cell held before.
  template <class T>
  ALHENA_HD static T add(T& cell, T value) {
    const T before = cell;
    cell += value;
    return before;
  }

  // Stores `key` if the cell holds 0, and says whether it now holds `key`. Either case takes the same branch.
  template <class T>
  ALHENA_HD static bool claim(T& cell, T key) {
    if ((int{cell != T{}} & int{cell != key}) != 0) return false;
    cell = key;
    return true;
  }

  // All members make the calls below together.

  // Afterwards each sees what the others wrote before.
  ALHENA_HD static void sync() {}

  // Gives every member the members' values, combined.
  template <class T, class Combine>
  ALHENA_HD static T combine(T value, Combine) {
    return value;
  }

  ALHENA_HD static Raised count(bool flag) { return {0, flag ? 1U : 0U}; }

  // Sorts by `<`, with a sync before and after.
  template <class T>
  ALHENA_HD static void sort(std::span<T> items) {
    sort_by_network(OneThread{}, items);
  }
};

// A CPU's team.
struct HostThread : OneThread {
  template <class T>
  static void sort(std::span<T> items) {
    std::sort(items.begin(), items.end());
  }
};

// How many i below `count` satisfy keeps(i).
template <class Team, class Keeps>
ALHENA_HD std::size_t count_kept(Team team, std::size_t count, const Keeps& keeps) {
  std::size_t kept = 0;
  for (std::size_t i = team.member(); i < count; i += team.size()) kept += keeps(i) ? 1 : 0;
  return team.combine(kept, [](std::size_t a, std::size_t b) { return a + b; });
}

// The same, and calls put(place, i) for each, where its place is the number kept before it.
template <class Team, class Keeps, class Put>
ALHENA_HD std::size_t put_kept(Team team, std::size_t count, const Keeps& keeps, const Put& put) {
  std::size_t kept = 0;
  for (std::size_t i = team.member(); i - team.member() < count; i += team.size()) {
    const bool is_kept = i < count && keeps(i);
    const Raised raised = team.count(is_kept);
    if (is_kept) put(kept + raised.before, i);
    kept += raised.in_all;
  }
  return kept;
}

}  // namespace alhena::detail
