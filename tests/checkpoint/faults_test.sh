#!/bin/bash
# faults_test.sh PROGRAMS MPIEXEC INTERRUPTER: checkpoints that are another run's, damaged, or cannot be written.
samples=$PWD/tests/checkpoint
source tests/checkpoint/jobs.sh

# Another run's checkpoint is refused, and stays as it is.
printf 'a b 2\nb c 1\nc a 1\nc d 1\nd b 1\n' >small.txt
echo 'a 1' >seeds.txt
refused() {
  local before
  before=$(cksum saved/alhena-*)
  expect 1 "*error: saved holds a checkpoint from $1*To start afresh*" "${@:2}" --checkpoint saved
  expect 0 "$before" cksum saved/alhena-*
}
expect 0 '*' pagerank small.txt --checkpoint saved
refused 'another toolkit: it has pagerank, and this run has cdlp' cdlp small.txt
refused 'other options: it has --damping 0.85, and this run has --damping 0.9' pagerank small.txt --damping 0.9
for options in '--tolerance 1e-7' '--iterations 5' '--precision single' '--personalize seeds.txt'; do
  # shellcheck disable=SC2086 # two words
  refused "other options*${options% *}" pagerank small.txt $options
done
for option in --unweighted --undirected; do refused 'another graph' pagerank small.txt $option; done
# A weight; a label; and two targets exchanged, which leaves every degree as it was.
for edit in 's/2/3/' 's/d/e/' 's/c a/c b/; s/d b/d a/'; do
  sed "$edit" small.txt >edited.txt
  refused 'another graph' pagerank edited.txt
done
rm -r saved && expect 0 '*' pagerank small.txt --personalize seeds.txt --checkpoint saved
mv seeds.txt moved.txt
expect 0 '*resuming*' pagerank small.txt --personalize moved.txt --checkpoint saved
echo 'b 1' >moved.txt
refused 'other options*--personalize' pagerank small.txt --personalize moved.txt
rm -r saved && expect 0 '*' bc small.txt --samples 2 --checkpoint saved
expect 0 '*resuming*' bc small.txt --samples 2 --seed 1 --checkpoint saved
refused 'other options*--seed 2' bc small.txt --samples 2 --seed 2
refused 'other options*--samples 3' bc small.txt --samples 3
refused 'other options*--source a' bc small.txt --source a
rm -r saved && expect 0 '*' cdlp small.txt --checkpoint saved
refused 'other options*--iterations 11' cdlp small.txt --iterations 11
cp "$samples/version-2.manifest" saved/alhena-000009.manifest
expect 1 "*alhena-000009.manifest is an 'alhena-checkpoint 2'*" cdlp small.txt --checkpoint saved

expect 2 '*this toolkit cannot save its progress*' bfs small.txt --checkpoint unused
expect 2 '*--checkpoint or --repeat*' pagerank small.txt --checkpoint unused --repeat 2
expect 2 '*needs --checkpoint*' pagerank small.txt --checkpoint-every 5
expect 2 '*0 or more*' pagerank small.txt --checkpoint unused --checkpoint-every -1
[[ ! -e unused ]] || fail "a wrong command line made a folder"
expect 1 '*cannot keep checkpoints in small.txt*' pagerank small.txt --checkpoint small.txt

# A damaged checkpoint gives way to the one before.
job=(pagerank grid.dat --iterations 8 --checkpoint saved --checkpoint-every 0 --output got.tsv)
expect 0 '*' pagerank grid.dat --iterations 8 --output expected.tsv
rm -r saved
expect 75 '*round 4 saved*' launch "-|$(in_save $usr1 3)" "${job[@]}"
mv saved sound
newest=saved/alhena-000004
recovers() {
  rm -rf saved && cp -r sound saved
  "${@:3}"
  expect 0 "$2" launch "$1" "${job[@]}"
  same_answer expected.tsv got.tsv
}
overwrite() { printf damage | dd of="$1" bs=1 seek=100 conv=notrunc status=none; }
recovers '-|-' '*damaged checkpoint of round 4: *part-1 fails its checksum*from round 3 *' overwrite $newest.part-1
recovers - '*part-0 has 100 bytes*from round 3 *' truncate --size=100 $newest.part-0
recovers - '*part-1 is missing*from round 3 *' rm $newest.part-1
recovers - '*part-1 fails its checksum*from round 3 *' cp sound/alhena-000003.part-1 $newest.part-1
recovers - '*manifest fails its checksum*from round 3 *' sed -i 's/^round 4/round 5/' $newest.manifest
recovers - '*manifest fails its checksum*from round 3 *' truncate --size=0 $newest.manifest
recovers - '*no sound checkpoint, so this run starts from the beginning*' rm saved/alhena-00000{3,4}.part-0
recovers - '*from round 3 *' mv $newest.manifest $newest.manifest.unfinished
expect 0 $'saved/alhena-000008.manifest\nsaved/alhena-000008.part-0\nsaved/alhena-000009.manifest\nsaved/alhena-000009.part-0' \
  ls saved/alhena-*

others=(saved/{notes.txt,alhena-1.manifest,alhena-000003.manifest.bak,alhena-000003.part-0x,alhena-,.alhena-0.part})
recovers - '*from round 4 *' touch "${others[@]}"
expect 0 '*' ls "${others[@]}"

# A save that fails does not end the run, unless that was to stop; and the last checkpoint stays.
rm -r saved && cp -r sound saved
limited() { (ulimit -f 1 && "$@"); }
expect 1 '*stopping on a signal, but round 5 was not saved: cannot write*' limited launch "$usr1 1 fsync" "${job[@]}"
expect 0 '*from round 4 *warning: round 5 was not saved*The run goes on*Top vertices*' limited "${job[@]:0:8}"
expect 0 $'alhena-000004.manifest\nalhena-000004.part-0\nalhena-000004.part-1\nalhena.lock' ls saved

# Two jobs cannot share a folder, and all ranks must.
mkfifo started
pagerank grid.dat --iterations 999999999999 --checkpoint busy >started 2>&1 &
first=$!
trap 'kill -KILL $first 2>/dev/null || true; rm -rf "$scratch"' EXIT
exec 3<started && read -r <&3
kill -STOP $first
expect 1 "*busy is in use by another job, process $first on *" pagerank grid.dat --checkpoint busy
kill -TERM $first && kill -CONT $first
[[ $(cat <&3) == *"stopped on TERM"* ]] || fail "the first job did not say why it stopped"
wait $first || (($? == 75)) || fail "the first job did not stop cleanly"
trap 'rm -rf "$scratch"' EXIT
mkdir elsewhere
expect 1 '*is not the folder that rank 0 sees*' "$mpiexec" -n 1 pagerank "$PWD/grid.dat" --checkpoint apart : \
  -n 1 env --chdir=elsewhere pagerank "$PWD/grid.dat" --checkpoint apart

# On a disk with room for two checkpoints but not three, the oldest makes way.
unshare --user --map-root-user --mount true || skip "this system refuses private namespaces"
page=$(getconf PAGESIZE)
rm -r saved && mkdir saved
# shellcheck disable=SC2016 # for the inner shell
expect 0 '*round 8' unshare --user --map-root-user --mount sh -c \
  'mount -t tmpfs -o size=$0 none saved && "$@" && cat saved/*.manifest | grep ^round' \
  $((page * (1 + 2 * (2 + 8200 / page)))) "${job[@]}"
[[ $output != *warning* ]] || fail "$output"
same_answer expected.tsv got.tsv
