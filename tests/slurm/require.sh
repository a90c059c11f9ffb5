# shellcheck shell=bash
# Skips where Slurm is missing or namespaces are refused. A cluster that fails in any other way fails the test.
source tests/support/expect.sh

export OMPI_MCA_btl=^openib,ofi,uct  # nodes need TCP, which the other tests may go without
if ! reason=$(slurm/local-cluster true 2>&1); then
  [[ $reason == *"is missing"* || $reason == *"refuses private namespaces"* ]] || fail "$reason"
  skip "$reason"
fi
