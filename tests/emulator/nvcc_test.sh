#!/bin/bash
# The planted faults must be real CUDA, or catching them would say nothing of real kernels.
source tests/support/expect.sh

command -v nvcc >/dev/null || skip "nvcc is not on PATH"
expect 0 '' nvcc -std=c++20 -Werror all-warnings -x cu -c tests/emulator/planted.cpp -o "$scratch/planted.o"
