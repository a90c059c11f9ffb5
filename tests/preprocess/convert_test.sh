#!/bin/bash
# convert_test.sh CONVERT MPIEXEC
source tests/support/expect.sh
convert=$1 mpiexec=$2
cd "$scratch"

printf 'Source;Target;Weight\r\nzoë;ada;0,5\r\nada;bob;2\r\n' >in.csv
text=$'ada\tbob\t2\nzoë\tada\t0.5'
expect 0 "*weights from column 'Weight'*3 vertices, 2 edges, directed, weighted" "$convert" in.csv one.dat
expect 0 "$text" "$convert" one.dat - --to text --quiet
expect 0 '' "$mpiexec" -n 4 "$convert" in.csv four.dat --quiet
cmp one.dat four.dat || fail 'the file depends on the number of ranks'
[[ $(gzip <in.csv | "$convert" - - --to text 2>/dev/null | sort) == "$text" ]] || fail 'a pipe reads differently'

expect 0 'vertices: 3' "$convert" one.dat g.bin --to gemini-weighted --quiet
expect 0 "$text" "$convert" g.bin - --to text --format gemini-weighted --labels g.bin.labels --quiet
expect 0 '*warning: the weights were left out*' "$convert" one.dat g.bin --to gemini

# A file may be converted in place, and a failure leaves the earlier output as it was.
expect 0 '' "$convert" four.dat four.dat --quiet
printf '1 2\n2 3\n3 4\n4\n' >bad.txt
expect 1 'convert: error: bad.txt, line 4: the row has 1 field*with #' "$mpiexec" -n 3 "$convert" bad.txt four.dat
cmp one.dat four.dat || fail 'the earlier file was changed'

expect 1 '*cannot write no/out.dat*' "$convert" bad.txt no/out.dat
expect 1 '*absent.txt*No such file*' "$convert" absent.txt out.dat
expect 2 "*'8x' is not a whole number*" "$convert" g.bin out.dat --vertices 8x
expect 2 '*not both*' "$convert" g.bin out.dat --directed --undirected
expect 2 '*two or three columns*' "$convert" in.csv out.dat --columns 1

# Sizes that a file only claims take no memory.
capped() { (ulimit -v 1000000 && OMP_NUM_THREADS=2 "$@"); }
printf '4000000000 900000000000\n2\n1\n' >huge.graph
expect 1 '*declares 4000000000 vertices, but 2 lines follow*' capped "$convert" huge.graph out.dat
seq -s, 100000 >wide.csv
expect 1 '*1 row of 100,000 cells*' capped "$convert" wide.csv out.dat --format matrix --header no
[[ ! -e out.dat && -z $(find . -name '*.part') ]] || fail 'a failed run left a file'
