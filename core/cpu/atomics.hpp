// The atomic operations that code shared by the back ends may use. All are relaxed, except the two that make a lock.
#pragma once

#include <omp.h>

#include <atomic>
#include <utility>

namespace alhena::detail {

struct ThreadAtomics {
  template <class T>
  static T load(T& cell) {
    return std::atomic_ref(cell).load(std::memory_order_relaxed);
  }
  template <class T>
  static void store(T& cell, T value) {
    std::atomic_ref(cell).store(value, std::memory_order_relaxed);
  }
  template <class T>
  static T exchange(T& cell, T value) {
    return std::atomic_ref(cell).exchange(value, std::memory_order_relaxed);
  }
  template <class T>
  static T add(T& cell, T value) {
    return std::atomic_ref(cell).fetch_add(value, std::memory_order_relaxed);
  }
  // On failure, `expected` becomes what the cell holds.
  template <class T>
  static bool compare_exchange(T& cell, T& expected, T value) {
    return std::atomic_ref(cell).compare_exchange_strong(expected, value, std::memory_order_relaxed);
  }
  template <class T>
  static T acquire(T& cell, T value) {
    return std::atomic_ref(cell).exchange(value, std::memory_order_acquire);
  }
  template <class T>
  static void release(T& cell, T value) {
    std::atomic_ref(cell).store(value, std::memory_order_release);
  }
};

// The same for a loop that one thread runs alone, at a tenth of the cost.
struct NoAtomics {
  template <class T>
  static T load(T& cell) {
    return cell;
  }
  template <class T>
  static void store(T& cell, T value) {
    cell = value;
  }
  template <class T>
  static T exchange(T& cell, T value) {
    return std::exchange(cell, value);
  }
  template <class T>
  static T add(T& cell, T value) {
    return std::exchange(cell, cell + value);
  }
  template <class T>
  static bool compare_exchange(T& cell, T& expected, T value) {
    const bool equal = cell == expected || (cell != cell && expected != expected);  // NOLINT: NaNs must match too
    if (equal) cell = value;
    if (!equal) expected = cell;
    return equal;
  }
  template <class T>
  static T acquire(T& cell, T value) {
    return exchange(cell, value);
  }
  template <class T>
  static void release(T& cell, T value) {
    cell = value;
  }
};

// For code that does not know whether its loop has threads. A rank of one thread then pays for no locked instruction.
struct LoopAtomics : ThreadAtomics {
  template <class T>
  static bool compare_exchange(T& cell, T& expected, T value) {
    return omp_in_parallel() != 0 ? ThreadAtomics::compare_exchange(cell, expected, value)
                                  : NoAtomics::compare_exchange(cell, expected, value);
  }
};

}  // namespace alhena::detail
