#!/bin/bash
# spill_test.sh OPTIONS...: the options that kernels get with ALHENA_WERROR refuse one that spills registers.
source tests/support/expect.sh

command -v nvcc >/dev/null || skip "nvcc is not on PATH"
cat >"$scratch/spill.cu" <<'END'
__global__ void hoard(volatile float* values) {
  float kept[96];
#pragma unroll
  for (int i = 0; i < 96; ++i) kept[i] = values[i];
#pragma unroll
  for (int i = 0; i < 96; ++i) values[i] = kept[95 - i];
}
END
expect 0 '' nvcc "$@" -cubin "$scratch/spill.cu" -o "$scratch/spill.cubin"
expect 255 '*spill*' nvcc "$@" -maxrregcount=32 -cubin "$scratch/spill.cu" -o "$scratch/spill.cubin"
