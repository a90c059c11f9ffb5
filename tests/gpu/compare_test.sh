#!/bin/bash
# compare_test.sh BUILTIN: what gpu-check takes for the same answer, and that it is offered every algorithm.
source tests/support/expect.sh

builtin=$1
compare() {
  printf '%b' "$1" >"$scratch/expected"
  printf '%b' "$2" >"$scratch/found"
  "$builtin" compare "$scratch"/{expected,found} "${@:3}"
}
expect 0 '' compare '0\t0.25\n1\tinf\n2\t0\n' '0\t0.2500000001\n1\tinf\n2\t0\n'
for pair in 0.25:0.2500001 16777215:16777214 inf:7 7:inf 0:1e-300 1:nan nan:nan 1:1x 1: '1\t2:1\t3'; do
  expect 1 '*differ at 1 vertex*' compare "0\t1\n1\t${pair%:*}\n" "0\t1\n1\t${pair#*:}\n"
done
expect 1 "*differ at 2 vertices, first with '1 1' in place of '0 1'" compare '0\t1\n1\t1\n' '1\t1\n0\t1\n'
expect 0 '' compare '0\t0\n' '0\t1e-13\n' --noise 1e-12
expect 1 '*differ at 1 vertex*' compare '0\t0\n' '0\t1e-11\n' --noise 1e-12
expect 1 '*lacks line 2' compare '0\t1\n1\t1\n' '0\t1\n'
expect 1 '*goes on after line 1' compare '0\t1\n' '0\t1\n1\t1\n'
expect 1 '*missing or empty' compare '' ''

expect 0 $'bc --source HUB\n*closeness --samples 8*pagerank --iterations 10*path --source HUB --target FAR*' "$builtin" list
mapfile -t toolkits < <(grep -l 'run_builtin(' toolkits/*.cpp)
for source in analyzer/measures/*.cpp "${toolkits[@]}"; do
  [[ $source != */propagate.cpp ]] || continue  # it takes an array, which no command line can give
  grep -qw "^$(basename "$source" .cpp)" <<<"$output" || fail "$source is not listed" "$output"
done
