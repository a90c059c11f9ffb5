// The operations of core/cpu/atomics.hpp, among the threads of one card.
#pragma once

#include <cuda_runtime.h>

#include <cuda/atomic>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

struct DeviceAtomics {
  template <class T>
  using Ref = cuda::atomic_ref<T, cuda::thread_scope_device>;

  template <class T>
  ALHENA_HD static T load(T& cell) {
    return Ref<T>(cell).load(cuda::memory_order_relaxed);
  }
  template <class T>
  ALHENA_HD static void store(T& cell, T value) {
    Ref<T>(cell).store(value, cuda::memory_order_relaxed);
  }
  template <class T>
  ALHENA_HD static T exchange(T& cell, T value) {
    return Ref<T>(cell).exchange(value, cuda::memory_order_relaxed);
  }
  template <class T>
  ALHENA_HD static T add(T& cell, T value) {
    return Ref<T>(cell).fetch_add(value, cuda::memory_order_relaxed);
  }
  template <class T>
  ALHENA_HD static bool compare_exchange(T& cell, T& expected, T value) {
    return Ref<T>(cell).compare_exchange_strong(expected, value, cuda::memory_order_relaxed);
  }
  template <class T>
  ALHENA_HD static T acquire(T& cell, T value) {
    return Ref<T>(cell).exchange(value, cuda::memory_order_acquire);
  }
  template <class T>
  ALHENA_HD static void release(T& cell, T value) {
    Ref<T>(cell).store(value, cuda::memory_order_release);
  }
};

}  // namespace alhena::detail
