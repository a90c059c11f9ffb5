#!/bin/bash
# bundle_test.sh NAME=PROGRAM...: the real bundle is small, runs after a move with no MPI installed, and needs a card.
source tests/gpu/without_mpi.sh

(($# > 0)) || skip "this build has no nvcc"
expect 0 '*holds [1-5]? MB*' scripts/bundle/assemble "$scratch/made" "$@"
bundle="$scratch/moved here"
mv "$scratch/made" "$bundle"
export CUDA_VISIBLE_DEVICES=

expect 127 '*error while loading shared libraries*' bare "$bundle/toolkits/pagerank" --version
printf '0 1\n1 0\n' | gzip >"$scratch/pair.txt.gz"
expect 0 '*3 ranks with*0.5*' bare "$bundle/run" mpirun -n 3 "$bundle/toolkits/pagerank" "$scratch/pair.txt.gz"
expect 0 '*Step.*' bare "$bundle/run" "$bundle/tests/engine" --gtest_list_tests
expect 1 '*cannot use a GPU*' bare "$bundle/run" "$bundle/bin/builtin" benchmark grid
expect 2 'There is no card to check. *no *' bare "$bundle/gpu-check" "$scratch/results"
