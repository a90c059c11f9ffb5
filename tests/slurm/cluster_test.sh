#!/bin/bash
source tests/slurm/require.sh

expect 0 $'node1\nnode2' slurm/local-cluster sh -c 'srun -N 2 hostname | sort'
expect 7 '*' slurm/local-cluster srun -N 2 sh -c 'exit 7'
expect 0 "\[a b]\[it's]$PWD" slurm/local-cluster srun -N 1 sh -c 'printf "[%s]" "$@" && pwd' sh 'a b' "it's"
expect 2 'Usage:*' slurm/local-cluster

# A batch job, from inside what looks like a job of another cluster.
expect 0 '*' env SLURM_JOB_ID=99 SBATCH_PARTITION=elsewhere \
  slurm/local-cluster sbatch --wait -N 2 --output "$scratch/batch.log" --wrap 'srun hostname'
expect 0 $'node1\nnode2' sort "$scratch/batch.log"

# Killing the script must end the job on the node, which then lets go of its lock.
mkfifo "$scratch/started"
slurm/local-cluster srun flock "$scratch/lock" sh -c "echo >'$scratch/started' && sleep 300" &
read -r <"$scratch/started"
expect 1 '' flock --nonblock "$scratch/lock" true
kill $!
expect 0 '' flock --timeout 30 "$scratch/lock" true
