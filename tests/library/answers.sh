# shellcheck shell=bash
# Checks the examples' programs against plain serial references. Each function takes a command, launcher included.
source tests/support/expect.sh

# Directed, with parallel edges, loops, ties, sinks and vertices that nothing reaches.
awk 'BEGIN { for (i = 1; i <= 150; i++) print (i * i * 7 + i) % 47 + i % 3, (i * i * i + 5 * i) % 41, 1 + i % 4 }' \
  >"$scratch/graph.txt"

# expect_table REFERENCE COMMAND...: both print the same labels, with values that agree to 12 places.
expect_table() {
  expect 0 '*' "${@:2}"
  paste <(sort -n <<<"$1") - <<<"$output" |
    awk 'NF != 4 || $1 != $3 || $4 !~ /^[0-9]/ || ($2 - $4) ^ 2 > 1e-24 { wrong = 1 } END { exit wrong || NR < 10 }' ||
    fail "${*:2}" "expected: $(sort -n <<<"$1")" "got: $output"
}

plain_hits() {
  awk -v wanted="$1" '
    function step(from, to, near, far,    v, e, total) {
      for (v in to) to[v] = 0
      for (e = 1; e <= NR; e++) { to[far[e]] += from[near[e]] * weight[e]; total += from[near[e]] * weight[e] }
      for (v in to) to[v] /= total
    }
    { source[NR] = $1; target[NR] = $2; weight[NR] = $3; hub[$1] = hub[$2] = authority[$1] = authority[$2] = 1 }
    END {
      for (round = 0; round < 7; round++) { step(hub, authority, source, target); step(authority, hub, target, source) }
      for (v in hub) printf "%d %.17g\n", v, wanted == "hubs" ? hub[v] : authority[v]
    }' "$scratch/graph.txt"
}

# plain_distances SOURCE reads edges, and prints the distance of each vertex that it reaches, by Bellman and Ford.
plain_distances() {
  awk -v start="$1" '
    { source[NR] = $1; target[NR] = $2; weight[NR] = $3 }
    END {
      distance[start] = 0
      for (round = 0; round < NR; round++) for (e = 1; e <= NR; e++) if (source[e] in distance) {
        offer = distance[source[e]] + weight[e]
        if (!(target[e] in distance) || offer < distance[target[e]]) distance[target[e]] = offer
      }
      for (v in distance) print v, distance[v]
    }'
}

check_hits() {
  expect_table "$(plain_hits authorities)" "$@" "$scratch/graph.txt" --iterations 7 --quiet --output -
  expect_table "$(plain_hits hubs)" "$@" "$scratch/graph.txt" --iterations 7 --hubs --quiet --output -
}

check_nearest() {
  local site sites
  sites=$({
    for site in 9 23 31; do plain_distances "$site" <"$scratch/graph.txt" | sed "s/$/ $site/"; done
    awk '{ print $1, 1000000, $1; print $2, 1000000, $2 }' "$scratch/graph.txt"
  } | sort -k 2,2n -k 3,3n | awk '!seen[$1]++ { print $1, $3 }')
  expect_table "$sites" "$@" 23,9,31 "$scratch/graph.txt" --quiet --output -
}

check_in_memory() {
  local minutes
  minutes=$(awk 'function road(a, b, minutes) { print a, b % 10, minutes; print b % 10, a, minutes }
    BEGIN { for (town = 0; town < 10; town++) { road(town, town + 1, 10); if (town % 2 == 0) road(town, town + 3, 12) } }' |
    plain_distances 0)
  expect_table "$minutes" "$@"
}

write_gemini_program() {
  cat >"$1" <<'END'
#include "core/graph.hpp"
int main(int argc, char** argv) {
  MPI_Instance mpi(&argc, &argv);
  Graph<Empty> graph;
  graph.load_directed(argv[1], 4);
  VertexSubset* all = graph.alloc_vertex_subset();
  all->fill();
  const int sum = graph.process_vertices<int>([&](VertexId v) { return (v + 1) * graph.out_degree[v]; }, all);
  if (graph.partition_id == 0) printf("sum=%d\n", sum);
  delete all;
}
END
}

# The edges are 0>1, 0>2 and 2>1.
check_gemini_program() {
  printf '\0\0\0\0\1\0\0\0\0\0\0\0\2\0\0\0\2\0\0\0\1\0\0\0' >"$scratch/edges.bin"
  expect 0 '*sum=5' "$@" "$scratch/edges.bin"
}

# has_kernels PROGRAM RULE: nvcc compiled that rule into it.
has_kernels() { nm "$1" | grep "__device_stub_.*$2" >/dev/null; }

# code_block TEXT PAGE prints the page's first block of code that holds TEXT.
code_block() {
  awk -v text="$1" '
    /^```/ { if (inside && (found = index(block, text))) exit; inside = !inside; block = ""; next }
    { block = block $0 "\n" }
    END { if (!found) exit 1; printf "%s", block }' "$2" || fail "no code in $2 has $1"
}

# fetch_instead FILE puts the lines of docs/installing.md, with a git URL of this working tree, in place of find_package.
fetch_instead() {
  git rev-parse --git-dir &>/dev/null || skip "this is not a git checkout"
  mkdir "$scratch/origin"
  git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -cT - | tar -xC "$scratch/origin"
  expect 0 '*' git -C "$scratch/origin" init --initial-branch main
  expect 0 '*' git -C "$scratch/origin" add .
  expect 0 '*' git -C "$scratch/origin" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false \
    commit -m "The working tree"
  code_block FetchContent_Declare docs/installing.md |
    sed "s|YOUR_URL|file://$scratch/origin|; s|TAG_OR_COMMIT|main|" >"$scratch/lines"
  sed -i -e "/^find_package/ { r $scratch/lines" -e 'd }' "$1"
}

# The example of Analyzer writes a table, whose third column is the distances from 9.
check_survey() {
  expect 0 '* leads, with 0.*' "$@" "$scratch/graph.txt" 9 "$scratch/table.tsv"
  expect 0 $'label\tpagerank\tsssp\tcc' head -1 "$scratch/table.tsv"
  # shellcheck disable=SC2016 # it is for awk
  expect_table "$(plain_distances 9 <"$scratch/graph.txt")" awk 'NR > 1 && $3 != "inf" { print $1, $3 }' "$scratch/table.tsv"
  expect 2 "survey: *no vertex labelled 'nine'*" "$@" "$scratch/graph.txt" nine "$scratch/table.tsv"
}
