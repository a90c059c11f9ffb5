#!/bin/bash
# jobs_test.sh PROGRAMS EMULATED_PAGERANK NCCL
# Submits each job script to a cluster that slurm/configure described. The GPUs are the emulator's.
source tests/slurm/inside.sh

printf '%s\n' 'head control' 'node[1-2] 1x2x1 4G' 'tesla1 1x10x1 4G 2' >"$scratch/hosts"
cluster_options=(--hosts "$scratch/hosts" --gpu-nodes lend)
enter_cluster "$@"

odd="it's a \$HOME; *"
mkdir -p "$odd/built" "$odd/emulated/toolkits"
ln -s "$1"/* "$odd/built"
ln -s "$2" "$odd/emulated/toolkits/pagerank"
export ALHENA_NCCL=$3 ALHENA_EMULATOR_CARDS=2 OMP_NUM_THREADS=1
unset CUDA_VISIBLE_DEVICES

# sbatch --wait looks only every few seconds, so the queue is watched instead.
is_over() { [[ -z $(squeue --noheader --jobs "$1") ]]; }
has_no_ranks() { ! squeue --noheader --steps --format %i | grep -qv batch; }

# Slurm 22.05's srun can hang in its PMIx plug-in once both parts have ended. What they wrote is still checked.
outlasts_its_ranks() {
  eventually test -s job.log
  eventually has_no_ranks
  local deadline=$((SECONDS + 10))
  until is_over "$1"; do
    ((SECONDS < deadline)) || return 0
    sleep 0.05
  done
  return 1
}

submit() {
  local job state=COMPLETED
  rm -f job.log
  job=$(sbatch --parsable --output job.log "$root/slurm/$1.sbatch" "${@:2}")
  if [[ $1 == mixed ]] && outlasts_its_ranks "$job"; then
    scancel "$job"
    state=CANCELLED
  fi
  eventually is_over "$job"
  cat job.log
  [[ $(scontrol show job "$job" | grep -o 'JobState=[A-Z_]*' | sort -u) == "JobState=$state" ]]
}

# ranks SCRIPT PLACES: every vertex of a ring has the same rank, and each rank's host, device and threads are as given.
awk 'BEGIN { for (v = 0; v < 400; ++v) for (i = 1; i <= 10; ++i) print v, (v + i) % 400 }' >"$odd/ring.txt"
ranks() {
  rm -f "$odd/ranks.tsv"
  expect 0 '*' submit "$1" pagerank "$odd/ring.txt" --iterations 2 --output "$odd/ranks.tsv" --stats stats.json
  local log=$output
  [[ $(awk '$2 > 0.00249999 && $2 < 0.00250001' "$odd/ranks.tsv" | wc -l) == 400 ]] || fail "$1 gave wrong ranks"
  expect 0 "$2" jq -r '[.ranks[] | .host, .device] | join(" ")' stats.json
  output=$log
}

export ALHENA=$PWD/$odd/emulated
ranks gpu 'tesla1 gpu tesla1 gpu'
[[ $output == *'through NCCL'* ]] || fail 'the ranks did not get a card each' "$output"
ranks mixed 'node[12] cpu tesla1 gpu'

export ALHENA=$PWD/$odd/built CUDA_VISIBLE_DEVICES=
unset OMP_NUM_THREADS
ranks cpu 'node1 cpu node2 cpu'
[[ $output == *"2 ranks with $(nproc) CPU thread"* ]] || fail 'a rank did not get its whole node' "$output"
expect 1 '*There is no *toolkits/pagerunk*' submit cpu pagerunk ring.txt

# Of the types, only pmi2 gives a task PMI_FD.
mkdir -p protocol/{toolkits,preprocess}
cat >protocol/toolkits/pagerank <<'END'
#!/bin/sh
echo "${PMI_FD:+pmi2} $1"
END
chmod +x protocol/toolkits/pagerank
cp protocol/toolkits/pagerank protocol/preprocess/github
for script in cpu gpu mixed; do
  ALHENA=$PWD/protocol expect 0 $'pmi2 graph\npmi2 graph' submit $script --mpi=pmi2 pagerank graph
done
ALHENA=$PWD/protocol expect 0 $'pmi2 logs\npmi2 logs\npmi2 out/graph.dat\npmi2 out/graph.dat' submit pipeline --mpi pmi2 logs out

# Ann and Bob each work on the hub and on one other repository, so the hub ranks first.
mkdir "$odd/logs"
for event in 1:ann:hub 2:ann:left 3:bob:hub 4:bob:right; do
  IFS=: read -r id actor repository <<<"$event"
  printf '{"id":"%s","type":"PushEvent","actor":{"login":"%s"},"repo":{"name":"x/%s"},"created_at":"%s"}\n' \
    "$id" "$actor" "$repository" 2015-01-01T00:00:00Z >"$odd/logs/$id.json"
done
expect 0 '*3 vertices, 2 edges*Running on 2 hosts*' submit pipeline "$odd/logs" "$odd/results" --link shared
expect 0 $'label,pagerank\nx/hub,0.48648*\nx/left,0.25675*\nx/right,0.25675*' cat "$odd/results/ranks.csv"
expect 0 '' grep -q x/hub "$odd/results/report.html"

# Lending leaves four CPUs for each GPU, and the CPU partition never reaches a GPU node.
expect 0 tesla1 srun --partition spare --cpus-per-task 2 hostname
expect 1 '*' srun --partition spare --nodes 1 --ntasks 3 --immediate hostname
expect 1 '*' srun --partition cpu --nodelist tesla1 --immediate hostname
