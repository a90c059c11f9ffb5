#!/bin/bash
# variant_test.sh FOLDER CMAKE_OPTION...
# Builds the core tests and a toolkit in FOLDER, with clang, MPICH and no CUDA, and runs them. One build serves for all
# three: only the few sources that include mpi.h depend on the MPI, and only the toolkit on there being no CUDA.
source tests/library/answers.sh

for tool in clang++ mpicxx.mpich mpiexec.mpich; do command -v $tool >/dev/null || skip "$tool is missing"; done
pkg-config --exists mpich || skip "MPICH's headers are missing"
scripts/configure "$1" -DALHENA_TESTS=ON -DCMAKE_CXX_COMPILER=clang++ -DMPI_EXECUTABLE_SUFFIX=.mpich -DALHENA_CUDA=OFF "${@:2}"

programs=(base_test comm_test mpi_test byte_stream_test graph_files_test load_test build_graph_test app_test)
cmake --build "$1" --target "${programs[@]}" engine_cpu toolkits_bfs

bfs=$1/bin/toolkits/bfs
expect 0 '*libmpich*' ldd "$bfs"
expect 1 '*no CUDA back end*' "$bfs" "$scratch/graph.txt" --device gpu
depths=$(awk '{ print $1, $2, 1 }' "$scratch/graph.txt" | plain_distances 9)
expect 0 '*' mpiexec.mpich -n 2 "$bfs" "$scratch/graph.txt" --source 9 --output "$scratch/depths.tsv"
expect_table "$depths" grep -v inf "$scratch/depths.tsv"

# MPICH's ranks spin while they wait, so tests of many small steps get no more ranks than a small machine has cores.
export ALHENA_TEST_DEVICE=cpu
RC_PARAMS='seed=1 max_success=30' "$1/tests/engine/engine_cpu"
RC_PARAMS='seed=2 max_success=10' mpiexec.mpich -n 2 "$1/tests/engine/engine_cpu"
mpiexec.mpich -n 2 "$1/tests/core/graph/load_test"
mpiexec.mpich -n 2 "$1/tests/library/build_graph_test"

names=$(IFS='|' && echo "${programs[*]}")
ctest --test-dir "$1" --output-on-failure --no-tests=error --label-exclude long --tests-regex "^($names|rule_errors_test)" \
  --exclude-regex '^(load|build_graph)_test\..*ranks'
