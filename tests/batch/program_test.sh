#!/bin/bash
# program_test.sh MPIEXEC PROGRAMS: toolkits/batch as a user runs it.
source tests/support/expect.sh

mpiexec=$1 toolkits=$2/toolkits
batch=$toolkits/batch
export OMP_NUM_THREADS=1 CUDA_VISIBLE_DEVICES=
cd "$scratch"

tangle() { awk -v n="$1" 'BEGIN { for (v = 0; v < n; ++v) for (i = 1; i <= 1 + v % 5; ++i) print v, (v * v + i) % n, i }'; }
states() { jq -r '[.graphs[] | .state] | join(" ")' stats.json; }

# matches TOOLKIT FOLDER OPTION... expects in the folder what the toolkit itself writes for each graph of days/.
matches() {
  local graph name
  for graph in days/*.* days/*/*.*; do
    name=${graph##*/}
    expect 0 '*' "$toolkits/$1" "$graph" --output own.tsv "${@:3}"
    expect 0 '' cmp own.tsv "$2/${name%%.*}.tsv"
  done
}

# reruns STATES OPTION... runs PageRank on days/ again.
reruns() {
  expect 0 '*' "$batch" pagerank days --output ranks --stats stats.json "${@:2}"
  expect 0 "$1" states
}

mkdir -p days/later days/.hidden
tangle 20 >days/a.txt
tangle 3000 | gzip >days/b.txt.gz
tangle 500 >tangle.txt
expect 0 '*' "$2/preprocess/convert" tangle.txt 'days/later/c <b>&.dat'
echo 'not a graph' >days/.hidden/d.txt

# Results are the toolkit's own, under either policy, with options on either side of the graphs.
expect 0 '*3 graphs done*' "$mpiexec" -n 3 "$batch" pagerank days --output ranks --damping 0.5 --stats stats.json --report page.html
matches pagerank ranks --damping 0.5
expect 0 true jq '.policy != "fifo" and ([.ranks[].graphs] | add == 3) and all(.ranks[]; .busy_share <= 1) and
  all(.graphs[]; .predicted_seconds > 0 and .end > .start)' stats.json
expect 0 '*Timeline*<svg*later/c &#60;b&#62;&#38;.dat*busy share*' cat page.html
expect 0 '' "$mpiexec" -n 2 "$batch" bfs --undirected days/*.* days/later/* --source 3 --output deep/er --policy fifo --quiet --stats stats.json
matches bfs deep/er --undirected --source 3
expect 0 'fifo 0 1' jq -r '"\(.policy) \(.graphs[0].rank) \(.graphs[1].rank)"' stats.json

# So are those that have two columns, only some vertices, or none. The trial graphs lack the labels that options name.
expect 0 '' "$mpiexec" -n 2 "$batch" path days --source 1 --target 17 --output paths --quiet
matches path paths --source 1 --target 17
expect 0 '' "$batch" hits days --output hubs --series hubs.csv --quiet
matches hits hubs
expect 0 '' "$batch" similar days --source 1,2 --output alike --series alike.csv --quiet
matches similar alike --source 1,2
expect 2 '*--series: info gives no value for each vertex*' "$batch" info days --output figures --series figures.csv

# A rerun skips a result only if it, its graph, the options and their files are as they were.
reruns 'skipped skipped skipped' --damping=0.5 --threads 2 --device cpu
reruns 'done done done'
rm ranks/a.tsv
truncate -s 100 ranks/b.tsv
reruns 'done done skipped'
touch days/b.txt.gz ranks/a.tsv
reruns 'skipped skipped skipped'
touch -r days/a.txt before
sed -i '1s/0 1/0 2/' days/a.txt
touch -r before days/a.txt
reruns 'done skipped skipped'
matches pagerank ranks
echo 1 >favourites
reruns 'done done done' --personalize favourites
reruns 'skipped skipped skipped' --personalize ./favourites
echo 2 >favourites
reruns 'done done done' --personalize favourites
expect 0 '*3 graphs done*' "$batch" bfs days --output ranks
expect 0 '*1 graph done*' "$batch" bfs days/later --output days/later
expect 0 '*0 graphs done, 1 skipped*' "$batch" bfs days/later --output days/later
rm days/later/*.tsv

# Bad graphs are named, and stop no others.
printf '1 2\n3\n' >short.txt
head -c 200 days/later/*.dat >cut.dat
echo '# No edges' >empty.txt
expect 1 '*' "$mpiexec" -n 2 "$batch" pagerank short.txt absent.txt cut.dat empty.txt days --output mixed --stats stats.json
for part in 'short.txt*line 2' 'cannot read absent.txt' 'cut.dat' 'empty.txt holds no edges' '3 of 7 graphs failed: short.txt and 2'; do
  [[ $output == *$part* ]] || fail "no $part in: $output"
done
expect 0 'failed failed failed done done done done' states
matches pagerank mixed
cp short.txt a.txt
expect 1 '*a.txt*mixed/a.tsv is left from an earlier run*' "$batch" pagerank a.txt --output mixed

# One process runs graph after graph, and is replaced when one kills it.
printf '#!/bin/bash\necho >>starts\nulimit -t 1\nexec %q "$@"\n' "$toolkits/pagerank" >limited
chmod +x limited
tangle 200000 >long.txt
expect 1 '*long.txt: the toolkit was ended by signal 9*1 graph done*' "$batch" ./limited long.txt days/a.txt --iterations 10000 --output killed
mkdir many
for day in {1..200}; do echo "$day 0" >"many/$day.txt"; done
rm starts
expect 0 '*200 graphs done*' "$batch" ./limited many/* many/1.txt --output many-ranks
expect 0 '2' grep -c '' starts

# A worker has all of its rank's CPUs, even where OpenMP binds the rank's own thread to one.
printf '#!/bin/bash\ngrep Cpus_allowed_list /proc/self/status >>masks\nexec %q "$@"\n' "$toolkits/bfs" >observed
chmod +x observed
expect 0 '*' env OMP_PROC_BIND=true "$batch" ./observed days/a.txt --output bound
expect 0 "$(grep Cpus_allowed_list /proc/self/status)" sort -u masks

# Installed, programs are reached through links named alhena-NAME.
mkdir bin
ln -s "$batch" bin/alhena-batch
for name in bfs alhena-bfs; do
  expect 0 '*Running bfs*3 graphs done*' env PATH="$PWD/bin:$PATH" alhena-batch $name days --output "by-$name"
done
matches bfs by-alhena-bfs

# A rank with too little memory gets no graph, and a graph that no rank holds fails alone.
job=("$batch" bfs long.txt days/a.txt tangle.txt --output small --stats stats.json)
expect 0 '*' "$mpiexec" -n 1 "${job[@]}" --memory 1K : -n 1 "${job[@]}"
expect 0 '1 1 1' jq -r '[.graphs[].rank | tostring] | join(" ")' stats.json
expect 1 '*long.txt: it needs about * no rank has more than 1.0 MiB*2 graphs done*' "${job[@]}" --memory 1M --undirected

# What is refused before any work.
refuses() {
  expect "$1" "*batch: error: $2" "$batch" "${@:3}"
  [[ ! -e none ]] || fail "${*:3}" "made its folder"
}
refuses 1 'a.txt and days/a.txt would both be written to none/a.tsv*' bfs a.txt days --output none
cp tangle.txt edges.tsv
refuses 1 './edges.tsv, which is edges.tsv, is an input*' bfs edges.tsv --output .
refuses 1 'tangle.txt is an input*' bfs tangle.txt --output none --report tangle.txt
refuses 1 'cannot make the folder a.txt*' bfs days --output a.txt
refuses 1 'cannot write absent/page.html*' bfs days --output ranks --report absent/page.html
refuses 1 'cannot read absent*' pagerank days --output none --personalize absent
mkdir bare
refuses 1 'the folder bare holds no graphs' bfs bare --output none
refuses 1 'cannot use a GPU*' bfs days --output none --device gpu
refuses 2 '--output is missing*' bfs days
refuses 2 'GRAPH is missing*' bfs --output none
refuses 2 "there is no toolkit 'gcc'*" gcc days --output none
refuses 2 '*cannot run in a batch*' batch days --output none
refuses 2 "the toolkit's name comes first*" --output none bfs days
refuses 2 '*--damping*' bfs days --output none --damping 0.5
refuses 2 'give --tolerance or --iterations*' pagerank days --output none --tolerance 1 --iterations 1
expect 2 '*the ranks differ in options*' "$mpiexec" -n 1 "${job[@]}" : -n 1 "${job[@]}" --source 1
expect 2 '*no toolkit ./absent*rank 1*' "$mpiexec" -n 1 "${job[@]}" : -n 1 "$batch" ./absent days --output none
expect 0 'Usage: batch*--policy*--damping*Example*' "$batch" pagerank --help
