# shellcheck shell=bash
# For tests written in shell, which start in the source folder: a scratch folder, expectations and skipping.
set -euo pipefail
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  printf 'FAILED: %s\n' "$@" >&2
  exit 1
}

skip() {
  [[ -z ${CI:-} ]] || fail "tests may not skip in CI: $1"
  echo "Skipped: $1"
  exit 77
}

# Open MPI 5 cannot be told to leave them out.
without_banners() { tr -d '\0' | LC_ALL=C sed '/^-\{74\}$/,/^-\{74\}$/d'; }

# expect STATUS PATTERN COMMAND... runs COMMAND. The glob PATTERN must match all that it prints, which is left in $output.
expect() {
  local status=0
  output=$("${@:3}" 2>&1 </dev/null | without_banners) || status=$?
  # shellcheck disable=SC2053 # the pattern is meant as one
  [[ $status == "$1" && $output == $2 ]] || fail "${*:3}" "expected status $1 and: $2" "got status $status and: $output"
}
