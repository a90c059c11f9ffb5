#!/bin/bash
# host_memory_test.sh BUILTIN: a toolkit says so, once, if what it needs only while computing goes to host memory.
source tests/support/expect.sh

export OMP_NUM_THREADS=1
unset CUDA_VISIBLE_DEVICES

# Vertex 0 has 20,000 votes to count. It takes the label of vertex 7, which has most of them, and gives all others its own.
awk 'BEGIN { for (i = 0; i < 20000; ++i) print 0, (i % 2 ? 7 : 1 + i / 2 % 9) }' >"$scratch/star.txt"
job=("$1" cdlp "$scratch/star.txt" --device gpu --iterations 1 --repeat 2 --output "$scratch/labels.tsv")
labels() { cut -f 2 "$scratch/labels.tsv" | xargs; }

expect 0 '*gather_edges*did not fit on the card, and went to host memory*was needed, with room for*Raise the limit*' \
  "${job[@]}" --gpu-memory 300K
[[ $(grep -c gather_edges <<<"$output") == 1 ]] || fail "it is said more than once" "$output"
expect 0 '7 0 0 0 0 0 0 0 0 0' labels

expect 0 '*' "${job[@]}"
[[ $output != *'did not fit'* ]] || fail "everything fits" "$output"
