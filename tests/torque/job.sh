# shellcheck shell=bash
# Stands in for Torque's server on the local cluster. The test's first argument is the launcher.
source tests/slurm/require.sh

mpiexec=$(command -v "$1") || skip "$1 is missing"
cluster=$PWD/slurm/local-cluster
alhena="$scratch/the install" work="$scratch/my work"
mkdir -p "$alhena/toolkits" "$work"
cp -r torque "$alhena"
cd "$work" || exit
settings=()

# job SCRIPT NODES CARDS ARGUMENT... runs a copy of the script as Torque does: on the first node, from the home folder,
# with a bare environment, and with node and GPU files that only that node has. With no cards, the GPU file is named but
# not written. Every cluster has the same process ids, so Open MPI 5 must not find an earlier one's files in /tmp.
job() {
  # shellcheck disable=SC2016 # for the shell on the node
  "$cluster" "$cluster" --on node1 bash -c '
    cp "$1" /dev/shm/7.head.SC && printf "%s\n" $2 >/dev/shm/7.head && cd
    [[ -z $3 ]] || printf "%s\n" $3 >/dev/shm/7.headgpu
    exec env -i HOME="$HOME" PATH="$PATH" "${@:4}"' bash "$alhena/torque/$1" "$2" "$3" \
    PRTE_MCA_prte_tmpdir_base=/dev/shm \
    PBS_JOBID=7.head PBS_ENVIRONMENT=PBS_BATCH PBS_O_WORKDIR="$work" PBS_WALLTIME=3600 \
    PBS_NODEFILE=/dev/shm/7.head PBS_GPUFILE=/dev/shm/7.headgpu ALHENA="$alhena" MPIEXEC="$mpiexec" \
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1 \
    I_MPI_HYDRA_BOOTSTRAP=ssh "${settings[@]}" bash /dev/shm/7.head.SC "${@:4}"
}

# toolkit NAME makes a toolkit of the shell lines on standard input.
toolkit() { { echo '#!/bin/bash' && cat; } >"$alhena/toolkits/$1" && chmod +x "$alhena/toolkits/$1"; }
