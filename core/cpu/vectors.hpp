// Wider vector code, chosen at run time. It has no fused multiply-add, so results are the same bits on every processor.
#pragma once

namespace alhena::detail {

#if defined(__x86_64__) && !defined(__CUDACC__)

template <class Work>
[[gnu::target("avx2"), gnu::flatten]] auto with_avx2(const Work& work) {
  return work();
}

// Calls work(), compiled for the widest vectors that the processor has, if that is allowed.
template <class Work>
auto with_wide_vectors(bool is_allowed, const Work& work) {
  return is_allowed && __builtin_cpu_supports("avx2") ? with_avx2(work) : work();
}

#else

template <class Work>
auto with_wide_vectors(bool, const Work& work) {
  return work();
}

#endif

}  // namespace alhena::detail
