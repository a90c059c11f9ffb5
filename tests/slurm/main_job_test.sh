#!/bin/bash
# main_job_test.sh PROGRAMS DATA
# The README's two lines, on a real hour of GitHub and two nodes. The answer comes with the data, from networkx.
source tests/slurm/require.sh

hour=$2/github/hours/2015-01-01-1.json.gz
[[ -e $hour ]] || skip "no public test data at $2"
cluster=$PWD/slurm/local-cluster
cd "$scratch"
ln -s "$1"/* .

expect 0 '*' preprocess/github "$hour" --output graph.dat
expect 0 '*3,162 vertices*1,187 edges*cachethq/Cachet*sass/libsass*' "$cluster" srun -N 2 ./toolkits/pagerank graph.dat

expect 0 '*' "$cluster" srun -N 2 ./toolkits/pagerank graph.dat --tolerance 1e-12 --output ranks.tsv --stats stats.json
top_two() { LC_ALL=C sort -t $'\t' -k 2,2gr ranks.tsv | LC_ALL=C awk 'NR <= 2 { printf "%s %.8f\n", $1, $2 }'; }
expect 0 $'cachethq/Cachet 0.00179405\nsass/libsass 0.00177084' top_two
expect 0 '*"node1"*"node2"*' cat stats.json

expect 0 '*' "$cluster" srun -N 2 preprocess/github "$hour" --output on-two-nodes.dat
expect 0 '' cmp graph.dat on-two-nodes.dat

# Four ranks share six files and a cache.
monthly=("$2/github/hours" --graph bipartite --score openrank --split month)
expect 0 '*' preprocess/github "${monthly[@]}" --output months
expect 0 '*' "$cluster" srun -N 2 -n 4 --overcommit preprocess/github "${monthly[@]}" --cache cache --output on-four-ranks
expect 0 '' diff -r months on-four-ranks

expect 1 '*pagerank: error: *absent.dat*' "$cluster" srun -N 2 ./toolkits/pagerank absent.dat
