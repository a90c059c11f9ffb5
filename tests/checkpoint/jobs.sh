# shellcheck shell=bash
# What the tests of checkpoints share. Their first arguments are PROGRAMS MPIEXEC INTERRUPTER. They work in the scratch
# folder, on a grid: values spread slowly there, so a round that is lost or done twice shows in the answer.
[[ -n ${scratch:-} ]] || source tests/support/expect.sh

mpiexec=$2 interrupter=$3
export PATH=$1/toolkits:$1/datasets:$1/preprocess:$PATH OMP_NUM_THREADS=1 LC_ALL=C
cd "$scratch" || exit
generate grid --scale 10 --weighted --output grid.dat --quiet

# shellcheck disable=SC2034
readonly kill=9 usr1=10 term=15

# launch 'PLAN|PLAN|...' COMMAND... runs a rank for each plan, which is interrupter.cpp's, or - for none. Open MPI
# puts its own folder first in PATH, where there may be another bc.
launch() {
  local plan plans parts=() command=("$(command -v "$2")" "${@:3}")
  IFS='|' read -ra plans <<<"$1"
  for plan in "${plans[@]}"; do parts+=(: -n 1 env "LD_PRELOAD=$interrupter" "INTERRUPT=$plan" "${command[@]}"); done
  if ((${#plans[@]} == 1)); then "${parts[@]:3}"; else "$mpiexec" "${parts[@]:1}"; fi
}

# The plan for a signal that comes while a run makes its Nth save.
in_save() { echo "$1 $2 rename:*.part-*"; }

# The round of the newest checkpoint in saved/, or 0.
committed() { { cat saved/*.manifest 2>/dev/null || true; echo 'round 0'; } | sed -n 's/^round //p' | sort -n | tail -1; }

# same_answer EXPECTED GOT [SLACK]: the same labels, and values within 1e-9 of each, which for these integers is exact, or
# within SLACK. Removes GOT.
same_answer() {
  [[ -s $1 && -s $2 ]] || fail "$1 or $2 is missing"
  paste "$1" "$2" | awk -F '\t' -v slack="${3:-0}" \
    'NF != 4 || $1 != $3 || $4 ~ /n/ || ($2 - $4) ^ 2 > (1e-9 * $2) ^ 2 + slack ^ 2 { print; exit 1 }' ||
    fail "$2 differs from $1"
  rm "$2"
}
