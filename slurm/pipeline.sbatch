#!/bin/bash
# Goes from GitHub's event logs to a ranking and its report, on whole CPU nodes:
#
#   sbatch --nodes 4 slurm/pipeline.sbatch LOGS FOLDER [options of preprocess/github]
#
# FOLDER gets graph.dat, ranks.csv and report.html. It keeps a cache too, so a rerun reads only new or changed logs.
# Options before the script's name replace those below. Set ALHENA to Alhena's folder, unless you submit from it.
# --mpi=TYPE, straight after the script's name, goes to srun.
#SBATCH --job-name=alhena
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --time=4:00:00
#SBATCH --open-mode=append
set -euo pipefail

# sbatch has no --mpi of its own, and srun reads it from this variable.
case ${1:-} in
  --mpi=*) export SLURM_MPI_TYPE=${1#*=} && shift ;;
  --mpi) export SLURM_MPI_TYPE=${2:?--mpi needs a type from srun --mpi=list} && shift 2 ;;
esac

alhena=${ALHENA:-$SLURM_SUBMIT_DIR}
logs=${1:?name the logs, and then a folder for the results}
folder=${2:?name a folder for the results}
for program in "$alhena"/{preprocess/github,toolkits/pagerank}; do
  [[ -x $program ]] || { echo "There is no $program. Run make, or set ALHENA to Alhena's folder" >&2 && exit 2; }
done

# --wait ends the others if a rank fails before it has joined them.
launch=(srun --wait=30 --cpu-bind=none)
mkdir -p -- "$folder"
"${launch[@]}" "$alhena/preprocess/github" "$logs" --output "$folder/graph.dat" --cache "$folder/cache" "${@:3}"
"${launch[@]}" "$alhena/toolkits/pagerank" "$folder/graph.dat" --output "$folder/ranks.csv" --report "$folder/report.html"
