#!/bin/bash
# command_test.sh PROGRAMS MPIEXEC: the one command, `alhena NAME`, and the short options.
source tests/support/expect.sh

alhena=$1/toolkits/alhena
expect 0 'Usage: alhena NAME*Rank vertices:*pagerank*Example:*' "$alhena" -h
help=$output
expect 0 'alhena (Alhena) [0-9]*' "$alhena" --version

# Every program that was built is listed, and runs.
for program in "$1"/{toolkits,preprocess,datasets}/*; do
  name=${program##*/}
  [[ $name != alhena ]] || continue
  [[ $help == *$'\n'"  $name"[$' \n']* ]] || fail "alhena --help does not list $name"
  [[ ! -e toolkits/$name.cpp ]] || grep -q '#include "alhena/' "toolkits/$name.cpp" || continue  # one for Gemini
  expect 0 "Usage: *$name *" "$alhena" "$name" -h
done
expect 0 'Usage: alhena pagerank *--output FILE*-o*Example:*srun -N 2 alhena pagerank graph.dat*' "$alhena" pagerank --help

cd "$scratch"
printf '1 2\n2 3\n' >'my graph.txt'
expect 0 '*' "$alhena" convert 'my graph.txt' graph.dat
expect 0 '*2 ranks*' "$2" -n 2 "$alhena" bfs graph.dat --source 2 -o depths.tsv
expect 0 $'1\tinf\n2\t0\n3\t1' cat depths.tsv
expect 0 '*' "$alhena" batch cc graph.dat -o batch
expect 0 $'1\t1\n2\t1\n3\t1' cat batch/graph.tsv
printf -- '-o -h\n' >letters.txt
expect 0 $'-h\t1\n-o\t0' "$alhena" bfs letters.txt --source -o --quiet -o -

expect 1 'alhena cc: error: *absent.txt*' "$alhena" cc absent.txt
expect 2 '*--output is given twice. See alhena cc --help' "$alhena" cc graph.dat -o a --output b
expect 2 'alhena: error: NAME is missing*' "$alhena"
for name in ls ../preprocess/convert alhena ''; do
  expect 2 "alhena: error: there is no program '$name'*" "$alhena" "$name"
done

# It finds programs beside its own file, even through a link: users' own too, and only those that were built.
mkdir toolkits
cp "$alhena" toolkits/
cp "$1/toolkits/cc" toolkits/mine
ln -s toolkits/alhena link
expect 0 '*Your own toolkits:*mine*' ./link --help
expect 0 '*Found 1 component*' ./link mine graph.dat
expect 1 'alhena: error: */toolkits/bfs is missing*make*' ./link bfs graph.dat
