#!/bin/bash
# The source keeps the rules in floors.awk, and each rule refuses a planted violation.
source tests/support/expect.sh

rules=$PWD/tests/floors/floors.awk

# Every top folder counts, except the tests and build folders, so that a new one cannot escape.
sources=()
for folder in */; do
  [[ $folder != tests/ && ! -e $folder/CMakeCache.txt ]] || continue
  mapfile -t -O ${#sources[@]} sources < <(find "$folder" -type f -regextype egrep -regex '.*\.(cpp|hpp|cu|cuh|h)')
done
[[ ${sources[*]} == *core/base/types.hpp* ]] || fail "the sources were not found"
expect 0 '' awk -f "$rules" "${sources[@]}"

cd "$scratch"
while IFS='|' read -r folder line reason; do
  mkdir -p "$folder"
  echo "$line" >"$folder/planted.hpp"
  if [[ -n $reason ]]; then
    expect 1 "$folder/planted.hpp:1: *$reason*" awk -f "$rules" "$folder/planted.hpp"
  else
    expect 0 '' awk -f "$rules" "$folder/planted.hpp"
  fi
done <<'EOF'
core/io|#include "alhena/core/base/types.hpp"|
core/base|#include "alhena/core/io/labels.hpp"|core/base includes core/io
core/engine|#include <alhena/gpu/backend.hpp>|core/engine includes gpu
core/io|#include "alhena/core/attic/old.hpp"|core/io includes core/attic
core/io|#include "../graph/graph.hpp"|climbs
core/attic|int unused;|not a floor
gpu|#include <emulator.hpp>|gpu includes tests
toolkits|#include "tests/support/files.hpp"|toolkits includes tests
toolkits|#include "preprocess/events.hpp"|toolkits includes preprocess
core/comm|MPI_Abort(ranks, 1);|end the process
core/io|if (bad) std::exit(1);|end the process
analyzer|#include "alhena/app/console.hpp"|analyzer includes app
analyzer|sigaction(SIGTERM, &save, nullptr);|catch signals
app|#include "alhena/alhena.hpp"|app includes alhena.hpp
toolkits|abort();|end the process
core/engine|signal(SIGTERM, save);|catch signals
app|MPI_Abort(ranks, 1);|
core/engine|rule.signal(source); transfer.abort(); throw Error("no exit()");  // never exit(1)|
algorithms|#pragma omp parallel for|OpenMP
algorithms|#include "alhena/core/comm/mpi.hpp"|MPI
algorithms|#include "alhena/gpu/backend.hpp"|CUDA
algorithms|__device__ int twice(int x);|CUDA
algorithms|fmt::print("round {}", round);|prints
algorithms|std::printf("done");|prints
algorithms|throw Error(fmt::format("{} is negative", weight));|
EOF
