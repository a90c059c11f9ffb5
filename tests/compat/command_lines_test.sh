#!/bin/bash
# Gemini's command lines. For the example, the numbers are those that Gemini prints.
source tests/compat/example.sh
toolkits=$1/toolkits mpiexec=$2  # mpiexec looks in its own folder first, and would find the compiler cc

# lines LINE... is a pattern for those lines, in which TIME is the line with the time.
lines() {
  local text
  text=$(printf '%s\n' "$@" | sed 's/[][]/\\&/g')
  echo "${text//TIME/exec_time=+([0-9]).+([0-9])\\(s\\)}"
}
shopt -s extglob

rows=('4.000000 1.000000' '1.000000 1.000000' '1.000000 1.000000' '1.000000 2.000000' '0.000000 2.000000')
none='0.000000 0.000000'
for launcher in env "$mpiexec -n 3"; do
  read -ra run <<<"$launcher"
  expect 0 "$(lines 'delta(0)=1.000000' 'delta(1)=0.531250' 'delta(2)=0.361250' TIME pr_sum=2.776750 'pr[4]=1.108375')" \
    "${run[@]}" "$toolkits/pagerank" plain.bin 8 3 --quiet
  expect 0 "*$(lines TIME 'found_vertices = 5')" "${run[@]}" "$toolkits/bfs" plain.bin 8 0
  expect 0 "*$(lines TIME 'components = 3')" "${run[@]}" "$toolkits/cc" plain.bin 8
  expect 0 "*$(lines TIME 'distance[4]=4.000000')" "${run[@]}" "$toolkits/sssp" weighted.bin 8 0
  expect 0 "$(lines TIME "${rows[@]}" "$none" "$none" "$none")" "${run[@]}" "$toolkits/bc" plain.bin 8 0 --quiet
done

# Ties go to the lowest id, or to the root; bc has 20 rows at most.
expect 0 "*$(lines pr_sum=8.000000 'pr[0]=1.000000')" pagerank plain.bin 8 0
expect 0 "*$(lines 'distance[7]=0.000000')" sssp weighted.bin 8 7
expect 0 '*' bc plain.bin 100 0 --quiet
[[ $(wc -l <<<"$output") == 21 ]] || fail "bc printed: $output"
: >empty.bin
expect 0 "*$(lines TIME 'components = 5')" cc empty.bin 5
expect 0 '*pr_sum=0.000000' pagerank empty.bin 0 2

# The common options, and an Alhena file's labels and weights.
expect 0 $'0\t0\n1\t1\n2\t1\n3\t2\n4\t3\n5\tinf\n6\tinf' bfs plain.bin 7 0 --quiet --output -
expect 0 "*Top vertices*1  4  *1.1083*$(lines TIME TIME pr_sum=2.776750)*" pagerank --top 1 plain.bin 8 3 --repeat 2
expect 0 '*found_vertices = 5' bfs weighted.bin 8 4 --undirected --format gemini-weighted
printf 'ant bee 3\nant cow 1\n' >named.txt
expect 0 '*' convert named.txt named.dat
expect 0 "*$(lines 'distance[bee]=3.000000')" sssp named.dat 3 ant
expect 0 "*$(lines 'pr[bee]=0.787500')" pagerank named.dat 3 1
expect 1 '*has 3 vertices, not 4*' cc named.dat 4

# As floats, 1000 + 0.1 is 1000 + 1638/16384.
printf '0 1 1000\n1 2 0.1\n' >rounded.txt
expect 0 '*' convert rounded.txt rounded.bin --to gemini-weighted
expect 0 "*$(lines 'distance[2]=1000.099976')" sssp rounded.bin 3 0

# Vertex 0 is at the end of 2^1030 shortest paths.
seq 1030 | awk '{ print $1, $1 - 1; print $1, $1 - 1 }' >doubled.txt
expect 1 '*vertex 0 has too many shortest paths*' bc doubled.txt 1031 1030

expect 1 '*has id 6, but the vertex count is 6*' cc plain.bin 6
expect 1 "*no vertex labelled '8'*" bfs plain.bin 8 8
expect 1 '*seems to have weights*' bfs weighted.bin 8 0
expect 1 '*seems to have no weights*' sssp plain.bin 8 0
expect 2 "*VERTICES: '8x' is not a whole number*" cc plain.bin 8x
expect 2 '*-1*' cc plain.bin -1
expect 2 '*ITERATIONS is missing*' pagerank plain.bin 8
expect 2 '*give ROOT or --source, not both*' bc plain.bin 8 0 --source 1
expect 2 '*ROOT is one vertex*' bc plain.bin 8 0,1
expect 2 "*unexpected argument '0'*" cc plain.bin 8 0
