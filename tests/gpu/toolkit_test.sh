#!/bin/bash
# toolkit_test.sh MPIEXEC PAGERANK NCCL: how a toolkit, built for the emulator, chooses devices, memory and links.
source tests/support/expect.sh

mpiexec=$1 pagerank=$2
export ALHENA_NCCL=$3 ALHENA_EMULATOR_CARDS=2 OMP_NUM_THREADS=1
unset CUDA_VISIBLE_DEVICES PBS_GPUFILE

# A ring whose vertices link to 50 to 149 of those that follow, so that ranks differ. Two rounds by the definition give
# the answer.
graph=$scratch/ring.txt
awk 'BEGIN { for (v = 0; v < 400; ++v) for (i = 50 + v * v % 101 % 100; i > 0; --i) print v, (v + i) % 400 }' >"$graph"
awk '{ source[NR] = $1; target[NR] = $2; ++degree[$1] } END {
  for (v = 0; v < 400; ++v) rank[v] = 1 / 400
  for (round = 0; round < 2; ++round) {
    for (v = 0; v < 400; ++v) { share[v] = rank[v] / degree[v]; rank[v] = 0.15 / 400 }
    for (edge = 1; edge <= NR; ++edge) rank[target[edge]] += 0.85 * share[source[edge]]
  }
  for (v = 0; v < 400; ++v) printf "%d\t%.17g\n", v, rank[v]
}' "$graph" >"$scratch/expected.tsv"
(($(cut -f 2 "$scratch/expected.tsv" | cut -c 1-10 | sort -u | wc -l) > 300)) || fail "too many vertices have the same rank"
job=("$pagerank" "$graph" --iterations 2 --output "$scratch/ranks.tsv" --stats "$scratch/stats.json")

# The value of a key for each rank.
stats() { jq -r "[.ranks[].$1 // empty | tostring] | join(\" \")" "$scratch/stats.json"; }

# runs DEVICES PATTERN COMMAND... expects the right answer, from ranks on these devices.
runs() {
  rm -f "$scratch/ranks.tsv" "$scratch/stats.json"
  expect 0 "${@:2}"
  [[ $(stats device) == "$1" ]] || fail "${*:3}" "expected $1, and ran on $(stats device)"
  paste "$scratch"/{expected,ranks}.tsv | awk '$1 == $3 && ($2 - $4) ^ 2 < 1e-24 { ++right } END { exit right != 400 }' ||
    fail "${*:3}" "wrong ranks"
}
stops() { expect 1 "pagerank: error: cannot use a GPU: $1" env "${@:2}" "${job[@]}" --device gpu; }

# One rank.
runs gpu '*' "${job[@]}"
[[ -n $(stats card) && $output == *"1 rank with $(stats card)"* ]] || fail "the card is not named" "$output"
runs gpu '*' "${job[@]}" --device gpu
runs cpu '*1 rank with 1 CPU thread*' "${job[@]}" --device cpu
for lack in ALHENA_EMULATOR_DRIVER=none CUDA_VISIBLE_DEVICES=; do
  runs cpu '*' env "$lack" "${job[@]}"
  [[ $output != *warning* ]] || fail "$lack leaves no card to warn of" "$output"
done
stops 'no NVIDIA driver is installed' ALHENA_EMULATOR_DRIVER=none
stops '*older than this build*' ALHENA_EMULATOR_DRIVER=old
stops 'no GPU is visible*' CUDA_VISIBLE_DEVICES=

# Cards that cannot be used.
over='*warning: passing over a GPU, as'
too_old='this build has no kernels for the emulated GPU (GPU 0). Build again * with CUDA 12 and CUDAARCHS=70'
runs cpu "$over the driver of * supports CUDA 11.4, * Update the driver*" env ALHENA_EMULATOR_DRIVER=old "${job[@]}"
runs cpu "$over $too_old$over *(GPU 1)*" env ALHENA_EMULATOR_OLD_CARDS=2 "${job[@]}" --quiet
runs gpu "$over $too_old*" env ALHENA_EMULATOR_OLD_CARDS=1 "${job[@]}"
runs gpu "$over the emulated GPU (GPU 0) did not open: *busy*nvidia-smi*" env ALHENA_EMULATOR_BUSY_CARDS=1 "${job[@]}"
runs cpu '*' env ALHENA_EMULATOR_OLD_CARDS=2 "${job[@]}" --device cpu
[[ $output != *warning* ]] || fail "no card was asked for" "$output"
stops "$too_old" ALHENA_EMULATOR_OLD_CARDS=1 ALHENA_EMULATOR_CARDS=1

# Memory.
runs gpu '*of edges did not fit on the card, and are streamed*' "${job[@]}" --gpu-memory 160K
runs cpu '*using the CPU, as the vertex state needs * is the limit. Raise the limit*' "${job[@]}" --gpu-memory 20K
expect 1 '*the vertex state needs 12[0-9]* is the limit*' "${job[@]}" --gpu-memory 20K --device gpu
stops 'the vertex state needs * is free*' ALHENA_EMULATOR_MEMORY=65536

# Several ranks.
two=("$mpiexec" -n 2 "${job[@]}")
nccl='*Values travel card to card through NCCL 2.14.0* 0 healthy aborts*'
staged='*Values travel through pinned memory and MPI, as'
runs 'gpu gpu' "$nccl" "${two[@]}" --shares 1,3
expect 0 true jq '.ranks | all(.bytes_sent > 0) and (.[1].edges / .[0].edges | . > 2.9 and . < 3.1)' "$scratch/stats.json"
runs 'gpu gpu' "$nccl" "${two[@]}" --shares 0,1
runs 'gpu gpu' "$staged NCCL is turned off*" env ALHENA_NCCL=none "${two[@]}"
runs 'gpu gpu' "$staged some ranks share a GPU*" env CUDA_VISIBLE_DEVICES=1 "${two[@]}" --device gpu
runs 'gpu gpu cpu' "$staged some ranks use the CPU*" "$mpiexec" -n 3 "${job[@]}"
runs 'cpu gpu' "$staged some ranks use the CPU*" "$mpiexec" -n 1 "${job[@]}" --gpu-memory 20K --shares 1,1 : \
  -n 1 "${job[@]}" --shares 1,1
runs 'cpu gpu' "$over $too_old (on rank 0)*" env ALHENA_EMULATOR_OLD_CARDS=1 "${two[@]}"
runs 'gpu gpu' "$nccl" env ALHENA_EMULATOR_CARDS=3 ALHENA_EMULATOR_BUSY_CARDS=1 "${two[@]}"
expect 1 '*NCCL failed: a remote process exited*' env ALHENA_TEST_NCCL_FAULT=error "${two[@]}"

# Slurm may show each task only its own card, which each then calls number 0.
tasks_see() {
  "$mpiexec" -n 1 env CUDA_VISIBLE_DEVICES="$1" "${job[@]}" : -n 1 env CUDA_VISIBLE_DEVICES="$2" "${job[@]}"
}
runs 'gpu gpu' "$nccl" tasks_see 1 0
runs 'gpu cpu' '*' tasks_see 1 1

# Torque lists a job's cards by host. It names the file even if the job has none, and then does not write it.
export PBS_GPUFILE=$scratch/gpus
stops 'no GPU is visible*'
runs gpu '*' env CUDA_VISIBLE_DEVICES=0 "${job[@]}"
printf '%s\n' elsewhere-gpu0 "${HOSTNAME%%.*}.example.org-gpu1" >"$PBS_GPUFILE"
runs 'gpu cpu' '*' "${two[@]}"
stops 'no GPU is visible*' ALHENA_EMULATOR_CARDS=1
echo "$HOSTNAME-gpu0" >>"$PBS_GPUFILE"
runs 'gpu gpu' "$nccl" "${two[@]}"
