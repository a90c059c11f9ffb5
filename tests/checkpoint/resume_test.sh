#!/bin/bash
# resume_test.sh PROGRAMS MPIEXEC INTERRUPTER EMULATED_PAGERANK TWO_LOOPS
# A run that stops and goes on gives the answer of one that did not.
samples=$PWD/tests/checkpoint/version-1
source tests/checkpoint/jobs.sh
emulated=$4 two_loops=$5
saving=(--checkpoint saved/here --checkpoint-every 0 --output got.tsv)

afresh() {
  rm -rf saved
  expect 0 '*' "$@" --output expected.tsv
}

# Each toolkit stops on a signal to one rank of three, and ends on one. A signal in a save counts in the next round.
echo '5 2' >seeds.txt
for line in 'pagerank --tolerance 1e-11 --personalize seeds.txt' 'cdlp --iterations 9' 'bc --samples 7'; do
  read -ra job <<<"$line grid.dat"
  afresh "${job[@]}"
  expect 75 '*stopped on TERM, with round 4 saved in saved/here*' \
    launch "-|-|$(in_save $term 3)" "${job[@]}" "${saving[@]}"
  [[ ! -e got.tsv ]] || fail "a run that stopped wrote its output"
  expect 0 '*resuming from round 4 *' "${job[@]}" "${saving[@]}" --stats first.json
  same_answer expected.tsv got.tsv 1e-10

  # After success, nothing is left to compute, and so nothing is saved.
  files=$(ls saved/here)
  expect 0 '*resuming from round *, which was the last*' "${job[@]}" "${saving[@]}" --stats second.json
  same_answer expected.tsv got.tsv 1e-10
  expect 0 "$files" ls saved/here
  expect 0 "$(jq .iterations first.json)" jq .iterations second.json
done

# Parts of several blocks, read by ranks with other bounds, on other devices, and with no vertices.
generate grid --scale 18 --output large.dat --quiet
job=(large.dat --iterations 7)
afresh pagerank "${job[@]}"
expect 75 '*USR1, with round 1 saved*' launch "$usr1 1 fsync" pagerank "${job[@]}" --checkpoint saved/here
expect 75 '*from round 1 *with round 3 saved*' \
  launch "$(in_save $usr1 3)|$(in_save $term 1)|$(in_save $usr1 2)" pagerank "${job[@]}" "${saving[@]}" --shares 2,0,1
expect 0 '*from round 3 *' launch '-|-' pagerank "${job[@]}" "${saving[@]}"
same_answer expected.tsv got.tsv

job=(grid.dat --iterations 9)
afresh pagerank "${job[@]}"
export ALHENA_EMULATOR_CARDS=1 ALHENA_NCCL=none
expect 75 '*round 2 saved*' launch "$(in_save $usr1 1)" pagerank "${job[@]}" "${saving[@]}" --device cpu
expect 75 '*from round 2 *round 4 saved*' launch "$(in_save $usr1 1)" "$emulated" "${job[@]}" "${saving[@]}" --device gpu
expect 75 '*from round 4 *round 6 saved*' launch "-|$(in_save $usr1 1)" "$emulated" "${job[@]}" "${saving[@]}"
expect 0 '*from round 6 *' pagerank "${job[@]}" "${saving[@]}" --device cpu --mode sparse
same_answer expected.tsv got.tsv

# With no signal, a short run saves only its end, and a long one saves as time passes.
rm -r saved
expect 0 '*' pagerank "${job[@]}" --checkpoint saved
expect 0 $'alhena-000001.manifest\nalhena-000001.part-0\nalhena.lock' ls saved
expect 75 '*' launch "$(in_save $usr1 2)" pagerank grid.dat --iterations 999999999999 --checkpoint timed --checkpoint-every 0.1
(($(sed -n 's/^round //p' timed/alhena-000003.manifest) > 3)) || fail "it saved in every round"

# A signal in the last round lets the run finish.
rm -r saved
expect 0 '*' launch "$(in_save $term 8)" pagerank "${job[@]}" "${saving[@]}"
same_answer expected.tsv got.tsv

# The graph is its content: here under another name, as text, and with its edges in another order.
printf 'a b 2\nb c 0.5\nc a 1\nc d 3\n' >small.txt
afresh pagerank small.txt
convert small.txt small.dat --quiet
tac small.txt >reversed.txt
expect 75 '*' launch "$(in_save $usr1 1)" pagerank small.dat "${saving[@]}"
expect 0 '*from round 2 *' pagerank reversed.txt "${saving[@]}" --damping 0.850
same_answer expected.tsv got.tsv

# Of several loops, the one that was saved resumes, and those before it run again without saving.
rm -r saved
awk 'BEGIN { for (id = 0; id < 1024; ++id) printf "%d\t%d\n", id, (id + 21) * 21 }' >expected.tsv
expect 75 '*round 3 saved*' launch "$(in_save $usr1 2)" "$two_loops" grid.dat "${saving[@]}"
expect 75 '*from round 3 *round 3 saved*' launch "-|$(in_save $usr1 5)" "$two_loops" grid.dat "${saving[@]}"
expect 75 '*round 3 saved*' launch "$usr1 1 fsync" "$two_loops" grid.dat "${saving[@]}"
expect 0 '*from round 3 *' "$two_loops" grid.dat "${saving[@]}"
same_answer expected.tsv got.tsv

# Version 1, as two ranks wrote it in round 2.
cp -r "$samples" old
for line in 'pagerank --iterations 4' 'cdlp --iterations 3' 'bc --source a,c,d,f'; do
  read -ra job <<<"$line old/graph.txt"
  afresh "${job[@]}"
  expect 0 '*resuming from round 2 *' "${job[@]}" --checkpoint "old/${job[0]}" --output got.tsv
  same_answer expected.tsv got.tsv
done
