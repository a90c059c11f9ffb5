#!/bin/bash
# Runs a toolkit as one job over two partitions. Each rank's share of the graph follows its measured speed:
#
#   sbatch slurm/mixed.sbatch pagerank graph.dat --output ranks.tsv
#
# Copy the script to change the sizes below. Set ALHENA to Alhena's folder, unless you submit from it.
# --mpi=TYPE, straight after the script's name, goes to srun.
#SBATCH --job-name=alhena --time=1:00:00 --open-mode=append
#SBATCH --partition=cpu --nodes=1 --ntasks-per-node=1 --exclusive --mem=0
#SBATCH hetjob
#SBATCH --partition=gpu --ntasks=1 --gpus-per-task=1 --cpus-per-task=4
set -euo pipefail

# sbatch has no --mpi of its own, and srun reads it from this variable.
case ${1:-} in
  --mpi=*) export SLURM_MPI_TYPE=${1#*=} && shift ;;
  --mpi) export SLURM_MPI_TYPE=${2:?--mpi needs a type from srun --mpi=list} && shift 2 ;;
esac

toolkit=${ALHENA:-$SLURM_SUBMIT_DIR}/toolkits/${1:?name a toolkit, and then its arguments}
[[ -x $toolkit ]] || { echo "There is no $toolkit. Run make, or set ALHENA to Alhena's folder" >&2 && exit 2; }

if ! printf '%s\n' "$SLURM_JOB_NODELIST_HET_GROUP_0" "$SLURM_JOB_NODELIST_HET_GROUP_1" | LC_ALL=C sort -C; then
  echo "warning: Slurm 22.05 cannot start MPI unless the first part's host names sort before the second's. If this" \
    "job fails in mpi/pmix, put the GPU part first, in the #SBATCH lines and in the srun line" >&2
fi

# The two parts of one srun are one MPI world. --wait ends the others if a rank fails before it has joined them.
exec srun --wait=30 --het-group=0 --cpu-bind=none "$toolkit" "${@:2}" --device cpu : \
  --het-group=1 --gpu-bind=none --cpus-per-task="$SLURM_CPUS_PER_TASK_HET_GROUP_1" "$toolkit" "${@:2}" --device gpu
