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
  rm -f "$scratch"/work/*.gap-*
}

# contest ALGORITHM [OPTION...]
contest() {
  bench/peers.py --alhena "$programs" --gap "$gap" --igraph none --work "$scratch/work" --graphs "$scratch/path.txt" \
    --small-graphs --skewed --growth --runs 1 --parts computing --algorithms "$@"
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

# Whole processes are checked by what they print.
gap_says bfs 'BFS Tree has 2 nodes'
expect 0 '*| path | bfs | * / 0.100 / 100. / * | GAP ÷ Alhena *geometric mean | 2.50× | 4.00× | *least | 1.00× | 2.00× | *' \
  contest bfs --parts process

gap_says bfs 'BFS Tree has 3 nodes'
expect 1 '*| path | bfs | * | (differs) |*answer is in doubt for: path bfs.' contest bfs --parts process
[[ $output != *geometric* ]] || fail "a wrong answer's time was counted"

expect 0 '*| path | bc | * | (differs) |' contest bc --parts process

# An earlier build whose files are a byte longer, and whose bfs says what it is told to.
before=$scratch/before
mkdir -p "$before"/{preprocess,toolkits}
cat >"$before/preprocess/convert" <<END
#!/bin/bash
"$programs/preprocess/convert" "\$@" && printf x >>"\$2"
END
cat >"$before/toolkits/bfs" <<END
#!/bin/bash
echo '{"load_seconds": 1e6, "compute_seconds": [1e6], "ranks": [{"peak_rss_bytes": 1024}]}' >"\${@: -1}"
printf 'Reached %s of 5 vertices\n 1  3  1\n 2  2  0\n' "\$REACHED"
END
chmod +x "$before"/*/*

REACHED=2 expect 0 '*loading from text, * | 0% | meets the aim *peak memory from text, *misses*converting, * | 0% | *' \
  contest bfs --before "$before" --parts text convert
REACHED=3 expect 1 '*(differs)*answer is in doubt for: path bfs.' contest bfs --before "$before" --parts text

# Each way of writing a graph has a file of its own, which is made once.
expect 0 'making */path.????????.dat' contest bfs --before "$before" --parts toolkits --prepare
expect 0 '' contest bfs --before "$before" --parts toolkits --prepare
expect 0 '*| path | bfs | *computing, as a share of *| 110% | 100% | *' contest bfs --before "$programs" --parts toolkits
[[ $output != *making* ]] || fail "a file was made again"

# An analyze that does nothing takes next to no share of a load and three computations.
quick=$scratch/quick
mkdir -p "$quick/toolkits"
ln -s "$programs/preprocess" "$quick"
# shellcheck disable=SC2016 # it is the script that expands this
printf '#!/bin/bash\necho "${@:2}" >"%s"\n' "$scratch/asked" >"$quick/toolkits/analyze"
for toolkit in pagerank bfs cc; do ln -s "$before/toolkits/bfs" "$quick/toolkits/$toolkit"; done
chmod +x "$quick/toolkits/analyze"
expect 0 '*| path | pagerank,bfs,cc | *three computations | 110% | 100% | 0% | *' contest bfs --alhena "$quick" --parts analyze
expect 0 'pagerank,bfs,cc --iterations 10 --precision single --source 2 --device cpu' cat "$scratch/asked"

# Two hops around 2 take in 0, 1, 2 and 3.
expect 0 '*| path | 3 edges around 2 | *as a share of bfs and the writing | 100% | *' contest bfs --parts hub

expect 2 '*the part ranks needs --before' contest bfs --parts ranks

# The worst ratio counts, or the geometric mean.
verdict() { PYTHONPATH=bench python3 -c "from contest.goals import *; print(*$1.cells([($2, 'a'), ($3, 'b')])[3:])"; }
expect 0 '3.00× meets the must 2 ' verdict TRAVERSAL_MEAN 1 9
expect 0 '0.90× ?*misses?* 2 b' verdict TRAVERSAL_LEAST 9 0.9
expect 0 '120% meets the must 2 a' verdict MEMORY 1.2 0.5
