#!/bin/bash
# generate_graph_test.sh GENERATE MPIEXEC
source tests/support/expect.sh
generate=$1 mpiexec=$2
cd "$scratch"

# holds KIND SCALE CONDITION checks an awk condition on a weighted graph, which must also be simple.
holds() {
  "$generate" "$1" --scale "$2" --weighted --to text --output - --quiet 2>/dev/null | awk -v n=$((1 << $2)) '
    { bad += $1 == $2 || ($1, $2) in weight || $1 >= n || $2 >= n || $3 != int($3) || $3 < 1 || $3 > 255
      weight[$1, $2] = $3; sum += $3; gap = $1 > $2 ? $1 - $2 : $2 - $1; gaps[gap]++
      if (++degree[$1] > top) { top = degree[$1]; hub = $1 } }
    END { for (pair in weight) { split(pair, end, SUBSEP); mirrored += (end[2], end[1]) in weight && weight[end[2], end[1]] == weight[pair] }
      print NR " edges, largest degree " top
      exit !(bad == 0 && sum / NR > 124 && sum / NR < 132 && ('"$3"')) }' || fail "$1 at scale $2: $3"
}

# Summing 1 - exp(-16 n p) over the off-diagonal cells of Graph500's matrix gives 53,372 edges, and 931 in the first row.
holds kronecker 12 'NR > 52500 && NR < 54200 && top > 830 && top < 1020 && hub != 0'
holds uniform 12 'NR > 64400 && NR < 66400 && top < 45'
# A 128 x 64 lattice has 16,192 links.
holds grid 13 'NR > 0.68 * 32384 && NR < 0.72 * 32384 && mirrored == NR && gaps[1] + gaps[128] == NR'

for kind in kronecker grid; do
  expect 0 '*16,384 vertices*' "$generate" $kind --scale 14 --weighted --threads 1 --output one.dat
  expect 0 '*' "$mpiexec" -n 3 "$generate" $kind --scale 14 --weighted --threads 2 --output three.dat
  cmp one.dat three.dat || fail "$kind depends on ranks or threads"
  expect 0 '' "$generate" $kind --scale 14 --weighted --seed 2 --quiet --output three.dat
  ! cmp -s one.dat three.dat || fail "$kind ignores --seed"
done

expect 0 '*vertices: 8' "$generate" uniform --scale 3 --to gemini --output g.bin
expect 2 '*--scale*' "$generate" uniform --scale 32 --output g.dat
expect 2 '*--scale is missing*' "$generate" uniform --output g.dat
expect 2 "*'torus' is not one of*" "$generate" torus --scale 3 --output g.dat
expect 1 '*cannot write no/g.dat*' "$generate" uniform --scale 30 --output no/g.dat
