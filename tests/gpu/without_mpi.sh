# shellcheck shell=bash
# For tests of the bundle: `bare COMMAND...` runs in a private view of this machine that lacks MPI, Boost and the rest
# of what the bundle carries, except for what the shell's own tools need.
source tests/support/expect.sh

command -v orterun >/dev/null || skip "the bundle needs Open MPI 4"
unshare --map-root-user --mount true 2>/dev/null || skip "this system refuses private namespaces"

hide_and_run() {
  local path
  for path in /usr/bin/orte{run,d} /usr/lib/*/lib{mpi,open-rte,open-pal,pmix,hwloc,boost_*,fmt,isal}.so.*; do
    [[ ! -f $path || -L $path ]] || mount --bind /dev/null "$path" || return
  done
  for path in /etc/openmpi /usr/share/openmpi /usr/lib/*/{openmpi,pmix2}; do
    [[ ! -d $path ]] || mount -t tmpfs none "$path" || return
  done
  "$@"
}
export -f hide_and_run
bare() { unshare --map-root-user --mount bash -c 'hide_and_run "$@"' bash "$@"; }
