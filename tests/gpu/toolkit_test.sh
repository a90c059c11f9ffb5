#!/bin/bash
# toolkit_test.sh MPIEXEC PAGERANK NCCL: how a toolkit, built for the emulator, chooses devices, memory and links.
source tests/support/expect.sh

mpiexec=$1 pagerank=$2
export ALHENA_NCCL=$3 ALHENA_EMULATOR_CARDS=2 OMP_NUM_THREADS=1
unset CUDA_VISIBLE_DEVICES PBS_GPUFILE

# Every vertex of this ring links to the next 100, so each has a rank of 1/400.
graph=$scratch/ring.txt
awk 'BEGIN { for (v = 0; v < 400; ++v) for (i = 1; i <= 100; ++i) print v, (v + i) % 400 }' >"$graph"
job=("$pagerank" "$graph" --iterations 2 --output "$scratch/ranks.tsv" --stats "$scratch/stats.json")

# The value of a key for each rank.
stats() { sed -n "/\"host\"/s/.*\"$1\": \"\{0,1\}\([^\",]*\).*/\1/p" "$scratch/stats.json" | xargs; }

# runs DEVICES PATTERN COMMAND... expects the right answer, from ranks on these devices.
runs() {
  rm -f "$scratch/ranks.tsv" "$scratch/stats.json"
  expect 0 "${@:2}"
  [[ $(stats device) == "$1" ]] || fail "${*:3}" "expected $1, and ran on $(stats device)"
  [[ $(awk '$2 > 0.00249999 && $2 < 0.00250001' "$scratch/ranks.tsv" | wc -l) == 400 ]] || fail "${*:3}" "wrong ranks"
}
stops() { expect 1 "pagerank: error: cannot use a GPU: $1" env "${@:2}" "${job[@]}" --device gpu; }

# One rank.
runs gpu '*' "${job[@]}"
[[ -n $(stats card) && $output == *"1 rank with $(stats card)"* ]] || fail "the card is not named" "$output"
runs gpu '*' "${job[@]}" --device gpu
runs cpu '*1 rank with 1 CPU thread*' "${job[@]}" --device cpu
for lack in ALHENA_EMULATOR_DRIVER=none ALHENA_EMULATOR_DRIVER=old CUDA_VISIBLE_DEVICES=; do
  runs cpu '*' env "$lack" "${job[@]}"
done
stops 'no NVIDIA driver is installed' ALHENA_EMULATOR_DRIVER=none
stops '*older than this build*' ALHENA_EMULATOR_DRIVER=old
stops 'no GPU is visible*' CUDA_VISIBLE_DEVICES=

# Memory.
runs gpu '*of edges did not fit on the card, and are streamed*' "${job[@]}" --gpu-memory 160K
runs cpu '*using the CPU, as the vertex state needs * is the limit*' "${job[@]}" --gpu-memory 20K
expect 1 '*the vertex state needs 12[0-9]* is the limit*' "${job[@]}" --gpu-memory 20K --device gpu
stops 'the vertex state needs * is free*' ALHENA_EMULATOR_MEMORY=65536

# Several ranks.
two=("$mpiexec" -n 2 "${job[@]}")
nccl='*Values travel card to card through NCCL 2.14.0*'
staged='*Values travel through pinned memory and MPI, as'
runs 'gpu gpu' "$nccl" "${two[@]}" --shares 1,3
[[ $(stats vertices) == '100 300' && $(stats bytes_sent) == [1-9]*' '[1-9]* ]] || fail "$(cat "$scratch/stats.json")"
runs 'gpu gpu' "$nccl" "${two[@]}" --shares 0,1
runs 'gpu gpu' "$staged NCCL is turned off*" env ALHENA_NCCL=none "${two[@]}"
runs 'gpu gpu' "$staged some ranks share a GPU*" env CUDA_VISIBLE_DEVICES=1 "${two[@]}" --device gpu
runs 'gpu gpu cpu' "$staged some ranks use the CPU*" "$mpiexec" -n 3 "${job[@]}"
runs 'cpu gpu' "$staged some ranks use the CPU*" "$mpiexec" -n 1 "${job[@]}" --gpu-memory 20K --shares 1,1 : \
  -n 1 "${job[@]}" --shares 1,1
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
