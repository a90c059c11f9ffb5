#!/bin/bash
# own_gpu_test.sh BUILD
# The program of docs/api.md builds for the GPU with the lines of docs/installing.md, beside all public headers.
source tests/library/answers.sh

expect 0 '*' cmake --install "$1" --component library --prefix "$scratch/installed"
{
  printf '#include "alhena/%s.hpp"\n' core/cpu/backend alhena gpu/backend
  code_block 'int main' docs/api.md | sed 's/<Cpu>/<Gpu>/'
} >"$scratch/mine.cu"
{
  grep -v '^alhena_add_algorithm' examples/hits/CMakeLists.txt
  code_block alhena_enable_cuda docs/installing.md
} >"$scratch/CMakeLists.txt"

cd "$scratch"
expect 0 '*' cmake -G Ninja -B build -DCMAKE_PREFIX_PATH="$scratch/installed"
expect 0 '*' cmake --build build
has_kernels build/mine Relax || fail "the rule was not built for the GPU"
