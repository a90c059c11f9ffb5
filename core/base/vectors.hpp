// Wider vector code, chosen at run time. It has no fused multiply-add, so results are the same bits on every processor.
#pragma once

namespace alhena::detail {

inline constexpr unsigned kAnyVectorBits = 512;

#if defined(__x86_64__) && !defined(__CUDACC__)

template <class Work>
[[gnu::target("avx2"), gnu::flatten]] auto with_avx2(const Work& work) {
  return work();
}

// AVX-512 brings fused multiply-add with it, and only GCC can forbid that for one function.
#if __GNUC__ >= 12 && !defined(__clang__)
template <class Work>
[[gnu::target("avx512f,avx512vl,avx512dq,prefer-vector-width=512"), gnu::optimize("fp-contract=off"),
  gnu::flatten]] auto
with_avx512(const Work& work) {
  return work();
}
#endif

// Calls work(), compiled for the widest vectors that the processor has, up to `most_bits`.
template <class Work>
auto with_wide_vectors(unsigned most_bits, const Work& work) {
#if __GNUC__ >= 12 && !defined(__clang__)
  // The processors from before VBMI2 lower their clock for wide vectors.
  if (most_bits >= 512 && __builtin_cpu_supports("avx512vbmi2")) return with_avx512(work);
#endif
  return most_bits >= 256 && __builtin_cpu_supports("avx2") ? with_avx2(work) : work();
}

#else

template <class Work>
auto with_wide_vectors(unsigned, const Work& work) {
  return work();
}

#endif

}  // namespace alhena::detail
