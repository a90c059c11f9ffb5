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

# Stand-ins for NVIDIA's tools, which check their arguments and then run the program.
stand_in() { { echo '#!/bin/bash' && cat; } >"$bundle/$1" && chmod +x "$bundle/$1"; }
stand_in bin/compute-sanitizer <<'END'
[[ -z ${REFUSE:-} ]] || { echo '========= Error: Device not supported' && exit 1; }
[[ "$1 $3 $4" == '--tool --error-exitcode 1' && $2 =~ ^(mem|init|race)check$ ]] && exec "${@:7:1}" --gtest_filter='Vertices.*'
END
stand_in bin/ncu <<'END'
[[ -z ${REFUSE:-} ]] || { echo '==ERROR== ERR_NVGPUCTRPERM' && exit 1; }
[[ $1 != --import ]] || exec cat "$2"
while [[ $1 == --* ]]; do
  [[ $1 != --csv ]] || { table=true && shift; }
  [[ $1 != --export ]] || echo "launch $skip" >"$2.ncu-rep"
  [[ $1 != --launch-skip ]] || skip=$2
  [[ $1 != --source-folders || -d $2/gpu/kernels ]] || exit 1
  shift 2
done
"$@" || exit
[[ -z ${table:-} ]] || printf '"%s","9","builtin","host","%s","1","7","","gpu__time_duration.sum","ns","%s"\n' \
  0 'void DeviceScanKernel<int>()' 9,000,000 1 'void tiny_kernel<A>()' 900 2 'void sweep_kernel<A, B>()' 1,500 \
  3 'void sweep_kernel<A, B>()' 2,000 4 'void alhena::detail::once_kernel<A>()' 3,000 5 'void slots_kernel<A>()' 1,000 \
  6 'unnamed>::fill_strips_kernel(Piece)' 8,000
END
stand_in bin/nsys <<'END'
[[ $1 != stats ]] || exec cat "$4"
[[ $6 == --output && $REFUSE != all ]] && echo kernels >"$7.nsys-rep" && exec "${@:8}"
END
profiles() { tar -xzOf "$scratch/gpu-profiles.tar.gz" "gpu-profiles/$1" | xargs; }

expect 0 '*nothing ran on a GPU* 0 not run and 0 failed*' check
holds '.emulated and (.commit | length > 6) and (.steps | all(.result == "passed"))'
holds '.steps | map(.name) | contains(["memcheck", "initcheck", "racecheck", "capped memory", "bench kronecker 6"])'
for name in $("$bundle/run" "$bundle/bin/builtin" list | cut -d ' ' -f 1); do
  graphs='"grid 8", "kronecker 8"'
  [[ ! -e toolkits/$name.cpp ]] || graphs+=', "kronecker 7"'
  for figure in {computing,'start to exit'}' on the '{GPU,CPU}; do
    holds "[.figures[] | select(.name == \"$name: $figure\").graph] | sort == ([$graphs] | sort)"
  done
done
holds "$(result_of NCCL)[1] | test(\"one card\")"
holds '.figures | all(.value == "emulated") and (map(select(.name | test("cuSPARSE"))) | length == 8)'
holds '.figures | map(.name) | contains(["PageRank round, slab=50,piece=300", "BFS, block=64"])'
holds '.targets | all(.result == "not measured") and any(.name == "lcc against the CPU")'
expect 0 'launch 3 launch 4 launch 5' profiles lcc.txt
expect 0 '*/lcc-3.ncu-rep*' tar -tf "$scratch/gpu-reports.tar.gz"

expect 0 '*profile bfs  *passed*by nsys*' check CHECK_ONLY='profile bfs' REFUSE=counters
expect 0 kernels profiles bfs.txt
expect 0 '*profile bfs  *not run*' check CHECK_ONLY='profile bfs' REFUSE=all
expect 0 '*initcheck  *not run*Device not supported*' check CHECK_ONLY=initcheck REFUSE=all
expect 0 '*' check CHECK_ONLY=NCCL ALHENA_EMULATOR_CARDS=2
holds "$(result_of NCCL) == [\"passed\", \"\"]"
expect 0 '*NCCL  *not run*' check CHECK_ONLY=NCCL ALHENA_NCCL=
expect 0 '*against cuSPARSE  *not run*' check CHECK_ONLY='bench grid*' ALHENA_CUSPARSE=missing.so
expect 1 "*FAILED*cuSPARSE's ranks and Alhena's differ*" check CHECK_ONLY='bench uniform*' ALHENA_TEST_CUSPARSE_FAULT=1
expect 0 '*NCCL  *not run*cut short*racecheck  *not run*no time was left*' \
  check CHECK_ONLY='[Nr][Ca][Cc]*' ALHENA_TEST_NCCL_FAULT=hang CHECK_SECONDS=8
stand_in bin/compute-sanitizer <<<'exec sleep 100'
expect 1 '*racecheck  *FAILED*out of time*' check CHECK_ONLY=racecheck
expect 2 'There is no card to check.*no NVIDIA driver*' check ALHENA_EMULATOR_DRIVER=none

# A toolkit that is wrong on the card fails its own step and gets no time, and the next still runs.
stand_in toolkits/crooked <<'END'
[[ $* != *'--device gpu'* ]] || set -- "$@" --damping 0.849
exec "$(dirname "$0")/pagerank" "$@"
END
expect 1 '*1 failed*' check CHECK_ONLY='[cp][ra][og]*'
holds "$(result_of 'crooked, kronecker 8')[1] | test(\"the answers differ\")"
holds "$(result_of 'crooked, grid 8')[0] == \"not run\" and $(result_of 'pagerank, grid 8')[0] == \"passed\""
holds '.figures | length == 12 and all(.name | startswith("pagerank"))'
