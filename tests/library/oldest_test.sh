#!/bin/bash
# oldest_test.sh FOLDER: the oldest compiler, CMake and fmt that Alhena supports build every program, and the engine
# passes its tests. They come from conda-forge, or for the compiler from the system, and stay in FOLDER.
source tests/library/answers.sh

command -v micromamba >/dev/null || skip "this needs micromamba"
command -v g++-11 >/dev/null || skip "this needs g++-11"
[[ -d $1/old ]] || micromamba create --yes --quiet --prefix "$1/old" --override-channels --channel conda-forge \
  cmake=3.22 fmt=8 || skip "micromamba could not install them"

# Only fmt is taken from there. With no simdjson, one program is left out.
mkdir -p "$1/fmt/include" "$1/fmt/lib/cmake"
cp -a "$1"/old/include/fmt "$1/fmt/include"
cp -a "$1"/old/lib/libfmt* "$1/fmt/lib"
cp -a "$1"/old/lib/cmake/fmt "$1/fmt/lib/cmake"
configure=("$1/old/bin/cmake" -S . -B "$1/build" -G Ninja -DCMAKE_CXX_COMPILER=g++-11 -DCMAKE_PREFIX_PATH="$1/fmt"
  -DALHENA_CUDA=OFF)
expect 0 '*preprocess/github is left out*' "${configure[@]}" -DALHENA_TESTS=OFF -DCMAKE_DISABLE_FIND_PACKAGE_simdjson=ON
ninja -C "$1/build"
bfs=$1/build/bin/toolkits/bfs
expect 0 '*libfmt.so.8*' ldd "$bfs"
expect 0 '*' "$bfs" "$scratch/graph.txt" --source 9 --output "$scratch/depths.tsv"
expect_table "$(awk '{ print $1, $2, 1 }' "$scratch/graph.txt" | plain_distances 9)" grep -v inf "$scratch/depths.tsv"

expect 0 '*' "${configure[@]}" -DALHENA_TESTS=ON -DCMAKE_DISABLE_FIND_PACKAGE_simdjson=OFF
ninja -C "$1/build" preprocess_github engine_cpu
ALHENA_TEST_DEVICE=cpu RC_PARAMS='seed=1 max_success=30' "$1/build/tests/engine/engine_cpu"
