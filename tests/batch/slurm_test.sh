#!/bin/bash
# slurm_test.sh PROGRAMS: a batch under srun, on two nodes. Its workers must not take themselves for ranks.
source tests/slurm/require.sh

cluster=$PWD/slurm/local-cluster
cd "$scratch"
echo '1 2' >a.txt
echo '3 4' >b.txt
expect 0 '*node1*node2*2 graphs done*' "$cluster" srun -N 2 "$1/toolkits/batch" bfs a.txt b.txt --output depths
expect 0 $'1\t0\n2\t1\n3\t0\n4\t1' cat depths/a.tsv depths/b.tsv
