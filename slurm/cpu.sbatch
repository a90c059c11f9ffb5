#!/bin/bash
# Runs a toolkit on whole CPU nodes, with one rank on each that uses all its cores:
#
#   sbatch --nodes 4 slurm/cpu.sbatch pagerank graph.dat --output ranks.tsv
#
# Options before the script's name replace those below. Set ALHENA to Alhena's folder, unless you submit from it.
# --mpi=TYPE, straight after the script's name, goes to srun.
#SBATCH --job-name=alhena
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --mem=0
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

# --wait ends the others if a rank fails before it has joined them.
exec srun --wait=30 --cpu-bind=none "$toolkit" "${@:2}"
