#!/bin/bash
# A toolkit builds with Alhena as a part of its project, for every device, and none of Alhena's own programs does.
source tests/library/answers.sh

cp -r examples/hits "$scratch"
fetch_instead "$scratch/hits/CMakeLists.txt"
cd "$scratch/hits"
expect 0 '*' cmake -G Ninja -B build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0
expect 0 '*' cmake --build build
check_hits build/hits

[[ ! -e build/_deps/alhena-build/bin ]] || fail "Alhena's programs were built"
! command -v nvcc >/dev/null || has_kernels build/hits AddUp || fail "hits was not built for the GPU"
