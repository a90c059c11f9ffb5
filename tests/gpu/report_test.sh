#!/bin/bash
# How gpu-check judges figures, here made-up ones, against the targets.
source tests/support/expect.sh

fields() { tr '|' '\t' >"$scratch/$1"; }
printf '%s\n' bfs cc lcc >"$scratch/toolkits"
fields steps <<'END'
bfs, kronecker 24|passed|3|
lcc, kronecker 24|not run|0|no "time" was left
END
fields figures <<'END'
kronecker 24|PageRank round|120.500|billion edges/s
kronecker 24|PageRank against cuSPARSE, ids as given|2.000|times as fast as CSR_ALG1
kronecker 24|PageRank against cuSPARSE, hubs first|1.400|times as fast as CSR_ALG2
kronecker 24|BFS|99.000|billion edges/s
kronecker 22|BFS|300.000|billion edges/s
kronecker 24|bfs: computing on the GPU|0.010000|s
kronecker 24|bfs: computing on the CPU|0.060000|s
kronecker 24|bfs: start to exit on the GPU|2.500|s
kronecker 24|bfs: start to exit on the CPU|1.500|s
kronecker 24|cc: computing on the GPU|0.010000|s
kronecker 24|cc: computing on the CPU|0.040000|s
kronecker 24|cc: start to exit on the GPU|0.100|s
kronecker 24|cc: start to exit on the CPU|9.000|s
END

report() { scripts/bundle/report "$scratch" "$scratch" 0123abcd "$1" 16 24 100; }
targets() { jq -r '[.targets[] | "\(.result) \(.value)"] | join(",")' "$scratch/gpu-check.json"; }

expect 0 '*kronecker 24  bfs  * 0.010000  * 0.060000  * 2.500  * 1.500*1 passed, 1 not run and 0 failed*' report 'Some Card'
expect 0 'met 120.5*,met 2*,missed 1.4*,missed 99*,met 6*,missed 4*,not measured ' targets

expect 0 '*nothing was measured*' report 'emulated GPU'
[[ $output != *120.5* && $(targets) != *m[ei][ts]* ]] || fail "an emulated figure counted" "$output"

fields steps <<<'memcheck|FAILED|9|out of time'
expect 1 '*memcheck  *FAILED*1 failed*' report 'Some Card'
