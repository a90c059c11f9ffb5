#!/bin/bash
# no_driver_test.sh DEVICE PAGERANK: a toolkit that nvcc built starts, and uses the CPU, where there is no card to use.
source tests/support/expect.sh

[[ $1 == cuda ]] || skip "this build has no nvcc"
export CUDA_VISIBLE_DEVICES= # for a machine that does have a driver
printf '0 1\n1 0\n' >"$scratch/pair.txt"
expect 0 '*1 rank with * CPU thread*0.5*' "$2" "$scratch/pair.txt"
expect 1 'pagerank: error: cannot use a GPU: no *' "$2" "$scratch/pair.txt" --device gpu
