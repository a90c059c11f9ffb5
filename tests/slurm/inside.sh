# shellcheck shell=bash
# For a test that runs on the head node of a local cluster, in a scratch folder. `enter_cluster` starts the script again
# there, with the options in the array `cluster_options`.
source tests/support/expect.sh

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

# Waits until the command succeeds.
eventually() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || fail "never true: $*" "$(tail -n 20 -- *.log 2>&1)"
    sleep 0.05
  done
}
