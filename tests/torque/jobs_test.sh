#!/bin/bash
# jobs_test.sh MPIEXEC PAGERANK [EMULATED_PAGERANK]: real toolkits across the two hosts.
source tests/torque/job.sh

# In a star with links both ways, the centre has (1 + 4d) / (5 + 5d) = 88/185.
printf '0 %s\n' 1 2 3 4 >star.txt
line=(star.txt --undirected --tolerance 1e-12 --output ranks.tsv --stats stats.json)
ran_on() {
  expect 0 "$1" jq -j '[.ranks[] | "\(.host) \(.device)"] | join(", ")' stats.json
  # shellcheck disable=SC2016 # for awk
  expect 0 88.000000 env LC_ALL=C awk 'NR == 1 { printf "%.6f", 185 * $2 }' ranks.tsv
  rm stats.json ranks.tsv
}

ln -s "$2" "$alhena/toolkits/pagerank"
expect 0 '*' job cpu.pbs 'node1 node1 node2 node2' '' pagerank "${line[@]}"
ran_on 'node1 cpu, node2 cpu'

if [[ -n ${3:-} ]]; then
  toolkit emulated <<<"ALHENA_EMULATOR_CARDS=3 ALHENA_NCCL=none exec ${3@Q} \"\$@\""
  expect 0 '*' job gpu.pbs 'node1 node2 node2' 'node1-gpu1 node2-gpu0 node2-gpu2' emulated "${line[@]}"
  ran_on 'node1 gpu, node2 gpu, node2 gpu'
fi

# A run that would never end saves before its walltime does. A slow machine may need longer to start it.
for walltime in 4 24 96; do
  settings=("PBS_WALLTIME=$walltime")
  status=0
  job cpu.pbs 'node1 node2' '' pagerank star.txt --iterations 999999999999 --checkpoint saved >log 2>&1 || status=$?
  ((status != 75 && status != 0)) || break
done
((status == 75)) || fail "status $status" "$(cat log)"
expect 0 '*stopped on USR1, with round * saved in saved*' cat log
