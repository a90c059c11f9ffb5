#!/bin/bash
# variant_test.sh FOLDER TOOL CMAKE_OPTION...
# Builds the core tests in FOLDER, with no CUDA and with these options, and runs them. Skips if TOOL is missing.
source tests/support/expect.sh

command -v "$2" >/dev/null || skip "$2 is missing"
scripts/configure "$1" -DALHENA_TESTS=ON -DALHENA_CUDA=OFF "${@:3}"

programs=(base_test comm_test mpi_test byte_stream_test graph_files_test load_test build_graph_test app_test)
cmake --build "$1" --parallel "$(nproc)" --target "${programs[@]}" engine_asan

# MPICH's ranks spin while they wait, so the engine's many small steps get no more ranks than a small machine has cores.
names=$(IFS='|' && echo "${programs[*]}")
ctest --test-dir "$1" --output-on-failure --no-tests=error --label-exclude long \
  --tests-regex "^($names)|^engine_on_cpu(.2_ranks)?\$|^rule_errors_test"
