#!/bin/bash
# The benchmark counts a time only if the answer is right. A script stands in for GAP, and says what it is told to.
source tests/support/expect.sh

python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || skip "bench/peers.py needs Python 3.11"
export PYTHONDONTWRITEBYTECODE=1
programs=$1
gap=$scratch/gap
mkdir "$gap"
printf '0 1 1\n1 2 1\n2 3 1\n4 0 1\n' >"$scratch/path.txt" # the source is 2, so a search reaches 2 vertices
# shellcheck disable=SC2016 # it is the script that expands this
printf '#!/bin/bash\ntouch "${@: -1}"\n' >"$gap/converter"

# gap_says PROGRAM LINE...
gap_says() {
  printf '%s\n' '#!/bin/bash' 'cat <<END' 'Read Time: 0.1' 'Trial Time: 100' "${@:2}" END >"$gap/$1"
  chmod +x "$gap"/*
}

contest() {
  bench/peers.py --alhena "$programs" --gap "$gap" --igraph none --work "$scratch/work" --graphs "$scratch/path.txt" \
    --small-graphs --growth --runs 1 --algorithms "$1"
}

gap_says bfs 'BFS Tree has 2 nodes'
expect 0 '*| path | bfs | * | 100. / 0.1 / *geometric mean * over 1 rows*' contest bfs

gap_says bfs 'BFS Tree has 3 nodes'
expect 1 "*| path | bfs | * (unchecked) * | 100. (differs) *answer is in doubt for: path bfs." contest bfs
[[ $output != *geometric* ]] || fail "a wrong answer's time was counted"

# Here an identity sides with Alhena.
gap_says bc 0:nan 1:nan 3:nan 4:nan
expect 0 '*| path | bc | * | 100. (differs) *' contest bc
[[ $output != *unchecked* && $output != *geometric* ]] || fail "the identity was not used, or the time was counted"
