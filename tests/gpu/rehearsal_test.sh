#!/bin/bash
# rehearsal_test.sh NCCL CUSPARSE NAME=PROGRAM...: gpu-check's whole logic, in a bundle of programs for the emulator.
source tests/gpu/without_mpi.sh

export ALHENA_NCCL=$1 ALHENA_CUSPARSE=$2 CHECK_SCALE=8 CHECK_SCALES='7 6' CHECK_CASES=1 OMP_NUM_THREADS=1
export CHECK_VARIANTS='block=64 slab=50,piece=300' ALHENA_EMULATOR_MEMORY=16000000
unset CUDA_VISIBLE_DEVICES
bundle=$scratch/bundle
expect 0 '*' env BUNDLE_MEGABYTES=200 scripts/bundle/assemble "$bundle" "${@:3}" # sanitized programs are large

check() { bare env "$@" "$bundle/gpu-check" "$scratch"; }
holds() { jq -e "$1" "$scratch/gpu-check.json" >/dev/null || fail "not so: $1" "$(cat "$scratch"/gpu-check.{json,log})"; }
result_of() { echo "[.steps[] | select(.name == \"$1\") | .result, .note]"; }

# This one checks its arguments, and then runs the program.
cat >"$bundle/bin/compute-sanitizer" <<'END'
#!/bin/bash
[[ "$1 $3 $4" == '--tool --error-exitcode 1' && $2 == *check ]] && exec "${@:5}"
END
chmod +x "$bundle/bin/compute-sanitizer"

expect 0 '*nothing ran on a GPU*0 failed*' check
holds '.emulated and (.commit | length > 6) and (.steps | length == 14 and all(.result == "passed"))'
holds "$(result_of NCCL)[1] | test(\"one card\")"
holds '.figures | all(.value == "emulated") and (map(select(.name | test("cuSPARSE"))) | length == 8)'
holds '.figures | map(.name) | contains(["PageRank round, slab=50,piece=300", "BFS, block=64"])'

expect 0 '*' check CHECK_ONLY=NCCL ALHENA_EMULATOR_CARDS=2
holds "$(result_of NCCL) == [\"passed\", \"\"]"
expect 0 '*NCCL  *not run*' check CHECK_ONLY=NCCL ALHENA_NCCL=
expect 0 '*against cuSPARSE  *not run*' check CHECK_ONLY='bench grid*' ALHENA_CUSPARSE=missing.so
expect 1 "*FAILED*cuSPARSE's ranks and Alhena's differ*" check CHECK_ONLY='bench uniform*' ALHENA_TEST_CUSPARSE_FAULT=1
expect 1 '*NCCL  *FAILED*out of time*' check CHECK_ONLY=NCCL ALHENA_TEST_NCCL_FAULT=hang CHECK_SECONDS=6
expect 2 'There is no card to check.*no NVIDIA driver*' check ALHENA_EMULATOR_DRIVER=none

# A toolkit that is wrong on the card fails its own step, and the next still runs.
cat >"$bundle/toolkits/crooked" <<'END'
#!/bin/bash
[[ $* != *'--device gpu'* ]] || set -- "$@" --damping 0.849
exec "$(dirname "$0")/pagerank" "$@"
END
chmod +x "$bundle/toolkits/crooked"
expect 1 '*1 failed*' check CHECK_ONLY='[cp][ra][og]*'
holds "($(result_of crooked)[1] | test(\"differs from the CPU\")) and $(result_of pagerank)[0] == \"passed\""
