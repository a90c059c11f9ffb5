#!/bin/bash
# Runs a toolkit with one rank for each GPU, and fails if a rank cannot use its GPU:
#
#   sbatch --ntasks 4 slurm/gpu.sbatch pagerank graph.dat --output ranks.tsv
#
# Options before the script's name replace those below. Set ALHENA to Alhena's folder, unless you submit from it.
# --mpi=TYPE, straight after the script's name, goes to srun.
#SBATCH --job-name=alhena
#SBATCH --partition=gpu
#SBATCH --ntasks=2
#SBATCH --gpus-per-task=1
#SBATCH --cpus-per-task=4
#SBATCH --time=1:00:00
#SBATCH --open-mode=append
set -euo pipefail

# sbatch has no --mpi of its own, and srun reads it from this variable.
case ${1:-} in
  --mpi=*) export SLURM_MPI_TYPE=${1#*=} && shift ;;
  --mpi) export SLURM_MPI_TYPE=${2:?--mpi needs a type from srun --mpi=list} && shift 2 ;;
esac

toolkit=${ALHENA:-$SLURM_SUBMIT_DIR}/toolkits/${1:?name a toolkit, and then its arguments}
[[ -x $toolkit ]] || { echo "There is no $toolkit. Run make, or set ALHENA to Alhena's folder" >&2 && exit 2; }

# Ranks share out a node's GPUs themselves, and NCCL is faster if each can see them all. srun does not inherit the CPU
# count. --wait ends the others if a rank fails before it has joined them.
exec srun --wait=30 --gpu-bind=none --cpus-per-task="$SLURM_CPUS_PER_TASK" "$toolkit" "${@:2}" --device gpu
