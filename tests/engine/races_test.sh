#!/bin/bash
# races_test.sh FOLDER MPIEXEC
# Builds the engine's tests in FOLDER with ThreadSanitizer, and runs them on threads. That takes clang, whose OpenMP
# runtime has a tool, Archer, that tells the sanitizer of its barriers.
source tests/support/expect.sh

command -v clang++ >/dev/null || skip "clang++ is missing"
archer=$(clang++ -print-resource-dir)/../../libarcher.so
[[ -e $archer ]] || skip "libarcher.so is missing"

scripts/configure "$1" -DALHENA_TESTS=ON -DALHENA_CUDA=OFF -DCMAKE_CXX_COMPILER=clang++ -DALHENA_SANITIZE=thread \
  -DCMAKE_CXX_FLAGS_RELEASE=-O1
cmake --build "$1" --target engine_cpu
program=$1/tests/engine/engine_cpu

# libomp and MPI are not instrumented, so their own locks cannot be seen.
export TSAN_OPTIONS=halt_on_error=1:ignore_noninstrumented_modules=1:detect_deadlocks=0:atexit_sleep_ms=0
export OMP_TOOL_LIBRARIES=$archer OMP_NUM_THREADS=3 ALHENA_TEST_DEVICE=cpu

expect 66 '*ThreadSanitizer: data race*races.cpp*' "$program" --gtest_also_run_disabled_tests --gtest_filter='*PlainUpdatesRace'

# Small graphs in small pieces, and then a large one of each shape.
RC_PARAMS='seed=1 max_success=10' "$program"
RC_PARAMS='seed=2 max_success=5' "$2" -n 2 "$program"
export RC_PARAMS=max_success=0
for seed in 1 3 8 10; do ALHENA_TEST_LARGE_SEED=$seed "$program"; done
ALHENA_TEST_LARGE_SEED=22 "$2" -n 2 "$program"
