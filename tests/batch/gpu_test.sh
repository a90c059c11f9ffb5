#!/bin/bash
# gpu_test.sh MPIEXEC BATCH PAGERANK: a batch on CPUs and cards, with a toolkit that is built for the emulator.
source tests/support/expect.sh

export ALHENA_EMULATOR_CARDS=2 OMP_NUM_THREADS=1
unset CUDA_VISIBLE_DEVICES PBS_GPUFILE
cd "$scratch"
mpiexec=$1
job=("$2" ./pagerank rings --iterations 2 --output ranks --stats stats.json)

# The toolkit, noting the cards that it is shown.
# shellcheck disable=SC2016 # the script expands it
printf '#!/bin/bash\necho "cards:${CUDA_VISIBLE_DEVICES-all}" >>shown\nexec %q "$@"\n' "$3" >pagerank
chmod +x pagerank

# Every vertex of a ring links to the next few, so each has a rank of 1/400.
mkdir rings
for links in 100 3 2 1; do
  awk -v links=$links 'BEGIN { for (v = 0; v < 400; ++v) for (i = 1; i <= links; ++i) print v, (v + i) % 400 }' >rings/$links.txt
done

# runs CARDS COMMAND... expects the right answers, from workers that were confined to these cards.
runs() {
  rm -rf ranks shown
  expect 0 '*4 graphs done*' "${@:2}"
  [[ $output != *warning* ]] || fail "${*:2}" "$output"
  [[ $(awk '$2 > 0.00249999 && $2 < 0.00250001' ranks/*.tsv | wc -l) == 1600 ]] || fail "${*:2}" "wrong ranks"
  [[ $(grep -v all shown | sort | xargs) == "$1" ]] || fail "${*:2}" "expected $1, and got $(xargs <shown)"
}

runs 'cards: cards:0 cards:1' "$mpiexec" -n 3 "${job[@]}"
expect 0 'false false true' jq -r '[.ranks[].device == "1 CPU thread" | tostring] | join(" ")' stats.json
runs 'cards:0 cards:0 cards:1' "$mpiexec" -n 3 "${job[@]}" --device gpu --policy fifo
runs 'cards:' "${job[@]}" --device cpu
printf '%s\n' elsewhere-gpu0 "$HOSTNAME-gpu1" >gpus
runs 'cards:1' env PBS_GPUFILE=gpus "${job[@]}"

# The large ring's 160 KB of edges do not fit on the card, so the CPU has it. With no CPU rank, they are streamed.
runs 'cards: cards:0' env ALHENA_EMULATOR_CARDS=1 "$mpiexec" -n 2 "${job[@]}" --gpu-memory 200K
expect 0 1 jq '.graphs[] | select(.graph == "rings/100.txt") | .rank' stats.json
runs 'cards:0' "${job[@]}" --gpu-memory 200K
