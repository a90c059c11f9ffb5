# shellcheck shell=bash
# For a test that runs on the head node of a local cluster, in a scratch folder. `enter_cluster` starts the script again
# there, with the options in the array `cluster_options`.
source tests/support/expect.sh

export OMPI_MCA_btl=^openib,ofi,uct  # nodes need TCP, which the other tests may go without
root=$PWD
cluster_options=()

enter_cluster() {
  if [[ -z ${ALHENA_LOCAL_SSH:-} ]]; then
    slurm/local-cluster "${cluster_options[@]}" bash "$0" "$@" && exit
    (($? == 125)) || exit 1
    source tests/slurm/require.sh
    fail 'the cluster did not start'
  fi
  cd "$scratch" || exit
}

on() { "$root/slurm/local-cluster" --on "$@"; }

# limit_memory HOST BYTES hides that host's control groups behind plain files that claim a limit, until it is unmounted.
limit_memory() {
  on "$1" sh -c "mount -t tmpfs none /sys/fs/cgroup && cd /sys/fs/cgroup && mkdir memory &&
    echo $2 | tee memory.max >memory/memory.limit_in_bytes"
}

# Waits until the command succeeds.
eventually() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || fail "never true: $*" "$(tail -n 20 -- *.log 2>&1)"
    sleep 0.05
  done
}
