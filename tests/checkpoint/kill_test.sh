#!/bin/bash
# kill_test.sh PROGRAMS MPIEXEC INTERRUPTER EMULATED_PAGERANK KILLS
# Kills a rank at seeded moments: at a step of a save, or some time after one. Every start has its own rank count,
# and for PageRank its own device. A job is killed up to twice, and must then give the answer of one that never was.
source tests/checkpoint/jobs.sh

seed=2718
draw() { ((seed = (seed * 1103515245 + 12345) % 2147483648, $1 = seed / 65536 % $2, 1)); }
emulated=$4 ranks=0 victim=0 call=0 delay=0 on_gpu=0
export ALHENA_NCCL=none

lines=('pagerank --iterations 40' 'cdlp --iterations 40' 'bc --samples 40')
for index in 0 1 2; do
  read -ra job <<<"${lines[index]} grid.dat"
  expect 0 '*' "${job[@]}" --output "expected-$index.tsv"
done

# start PLAN leaves the job's exit status in $status.
start() {
  local plans=(- - - -) round command=("${job[@]}")
  draw ranks 4 && draw victim $((++ranks)) && draw on_gpu 2
  [[ ${job[0]} != pagerank ]] || ((!on_gpu)) || command=("$emulated" "${job[@]:1}" --device gpu)
  plans[victim]=$1 round=$(committed) status=0
  output=$(launch "$(IFS='|' && echo "${plans[*]:0:ranks}")" "${command[@]}" 2>&1 </dev/null) || status=$?
  echo "${command[0]##*/}: from round $round, rank $victim of $ranks, plan '$1': status $status"
  # The launcher or another rank may be the first to notice a death.
  [[ $status == 0 || $1 != - && ($status == 137 || $output == *"rank $victim on "*" has died"*) ]] || fail "$output"
  [[ $output != *damaged* ]] || fail "$output"
  ((status != 0 || round == 0)) || [[ $output == *"resuming from round $round "* ]] || fail "$output"
  (($(committed) >= round)) || fail "a checkpoint was lost"
}

for ((kills = 0, index = 0; kills < $5; index = (index + 1) % 3)); do
  read -ra job <<<"${lines[index]} grid.dat --checkpoint saved --checkpoint-every 0 --output got.tsv"
  rm -rf saved
  for _ in 1 2; do
    draw call 30 && draw delay 6000
    start "$kill $((call + 1)) * $((delay < 3000 ? 0 : delay - 3000))"
    ((status == 0 || ++kills < $5)) || break
  done
  start -
  same_answer "expected-$index.tsv" got.tsv
done
echo "$kills kills"
