#!/bin/bash
# analyze_test.sh PROGRAMS MPIEXEC: several measures on one load.
source tests/support/expect.sh

bin=$1 mpiexec=$2
analyze=$bin/toolkits/analyze
cd "$scratch"

# Directed, with parallel edges, loops, sinks and several components.
awk 'BEGIN { for (i = 1; i <= 300; i++) print "v" (i * i * 7 + i) % 97 + i % 3, "v" (i * i * i + 5 * i) % 89, 1 + i % 4
  print "x", "y", 2 }' >graph.txt

# same_values FILE FILE: the labels agree, and the values do to 12 places.
same_values() {
  paste "$1" "$2" | awk -F '\t' 'NF != 4 || $1 != $3 || ($2 != $4 && !($2 ~ /^[0-9]/ && ($2 - $4) ^ 2 < 1e-24)) { wrong = 1 }
    END { exit wrong || NR < 50 }' || fail "these differ:" "$(paste "$1" "$2")"
}

# The columns come in the order given, and are what each toolkit gives on a load of its own.
names=(kcore pagerank bfs sssp cc bc cdlp lcc degree strength)
declare -A own=([pagerank]='--iterations 7' [bfs]='--source v5' [sssp]='--source v5' [bc]='--source v1,v2' [cdlp]='--iterations 7')
for name in "${names[@]:0:8}"; do
  read -ra words <<<"${own[$name]:-}"
  expect 0 '*' "$bin/toolkits/$name" graph.txt "${words[@]}" -o "$name.tsv"
done
awk '{ n[$1]++; n[$2]++ } END { for (v in n) print v "\t" n[v] }' graph.txt | LC_ALL=C sort >degree.tsv
awk '{ n[$1] += $3; n[$2] += $3 } END { for (v in n) print v "\t" n[v] }' graph.txt | LC_ALL=C sort >strength.tsv
list=$(IFS=,; echo "${names[*]}")
for launch in env "$mpiexec -n 3"; do
  read -ra launcher <<<"$launch"
  expect 0 'Read graph.txt*pagerank: 7 rounds computed in*Loaded in*Top vertices by core*Reached*components*triangle*by strength*' \
    "${launcher[@]}" "$analyze" graph.txt "$list" --source v5 --bc-source v1,v2 --iterations 7 -o table.tsv --stats stats.json
  [[ $(grep -c '^Read ' <<<"$output") == 1 ]] || fail "the graph was not read once" "$output"
  expect 0 "label,$list" sh -c 'head -1 table.tsv | tr "\t" ,'
  for i in "${!names[@]}"; do same_values "${names[i]}.tsv" <(tail -n +2 table.tsv | cut -f "1,$((i + 2))"); done
done
expect 0 '10 7 true' jq -r '"\(.measures | length) \(.measures[0].iterations) \(.iterations == ([.measures[].iterations] | add))"' stats.json

# One measure still has a header. A graph of GitHub's has ids and kinds, which the log gives.
expect 0 $'label\tdegree\nv0\t*' "$analyze" graph.txt degree --quiet --output -
event() { printf '{"id":"%s","type":"IssuesEvent","actor":{"id":%s,"login":"%s"},"repo":{"id":%s,"name":"%s"},"payload":{"action":"opened"},"created_at":"2015-01-01T01:00:00Z"}\n' "$@"; }
{ event 1 11 ann 501 org/one; event 2 12 bob 501 org/one; event 3 12 bob 502 org/two; } >log.json
expect 0 '*' "$bin/preprocess/github" log.json --graph bipartite -o github.dat
for launch in env "$mpiexec -n 3"; do
  read -ra launcher <<<"$launch"
  expect 0 '*Top developers by degree*Top repositories by degree*' \
    "${launcher[@]}" "$analyze" github.dat degree,cc -o table.csv --report page.html
  expect 0 'label,id,kind,degree,cc
ann,11,developers,1,ann
bob,12,developers,2,ann
org/one,501,repositories,2,ann
org/two,502,repositories,1,ann' cat table.csv
done
expect 0 '' grep -q 'org/two' page.html

# Each measure that can resume has a folder, so a second run repeats none of its rounds.
job=("$analyze" graph.txt 'bfs,pagerank,cdlp' --iterations 7 --checkpoint saved)
expect 0 '*' "${job[@]}" -o first.tsv
expect 0 '*round 7 of the checkpoint in saved/pagerank*round 7 of the checkpoint in saved/cdlp*' "${job[@]}" -o second.tsv
expect 0 '' cmp first.tsv second.tsv

refused() { expect "$1" "*analyze: error: $2*" "$analyze" graph.txt "${@:3}"; }
refused 2 'NAME,NAME,... is missing'
refused 2 "'rank' is not one of the measures: bc, bfs, cc," cc,rank
refused 2 "'' is not one of the measures" cc,
refused 2 "'openrank' is not one of the measures" openrank
refused 2 'cc is named twice' cc,bfs,cc
refused 2 'the option damping is for pagerank, and the measures are cc' cc --damping 0.5
refused 2 'the option iterations is for cdlp or *pagerank, and' cc --iterations 3
refused 2 'bc: give --source or --samples, not both' bfs,bc --source v5 --samples 3
refused 2 '--checkpoint: none of these' cc --checkpoint saved
refused 1 "--source: graph.txt has no vertex labelled 'w'" pagerank,bfs --source w
[[ $output != *computed* ]] || fail "a wrong label was found only after computing"
refused 1 '--simplify keeps the lightest' sssp,pagerank --simplify
refused 1 'degree.tsv is an input' pagerank --personalize degree.tsv -o degree.tsv
