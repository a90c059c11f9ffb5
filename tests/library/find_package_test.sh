#!/bin/bash
# find_package_test.sh BUILD DEVICE MPIEXEC
# The examples build as projects of their own, against an installation that has been moved, and give the right answers.
source tests/library/answers.sh

prefix="$scratch/moved here"
expect 0 '*' cmake --install "$1" --component library --prefix "$scratch/installed"
mv "$scratch/installed" "$prefix"
expect 1 '' grep -rIlF -e "$scratch" -e "$PWD/" -e "$1" "$prefix"
cp -r examples "$scratch"
mkdir "$scratch/examples/counts"
cp tests/library/count_*.cpp "$scratch/examples/counts"
cd "$scratch/examples"

build() {
  expect 0 '*' cmake -G Ninja -S "$1" -B "$1/build" -DCMAKE_PREFIX_PATH="$prefix" "${@:2}"
  expect 0 '*' cmake --build "$1/build"
}
build hits
build analyzer
check_survey analyzer/build/survey
build nearest -DALHENA_CUDA=OFF -DCMAKE_BUILD_TYPE=Debug
build in_memory

write_gemini_program counts/count.cpp
cat >counts/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(Counts CXX)
find_package(Alhena 0.1 REQUIRED)
add_executable(count count.cpp)
target_link_libraries(count Alhena::compat)
add_executable(count_edges count_edges.cpp)
target_link_libraries(count_edges Alhena::cpu)
add_executable(count_ranks count_ranks.cpp)
target_link_libraries(count_ranks Alhena::app)
END
build counts
gzip --keep ../graph.txt
expect 0 '150 edges' counts/build/count_edges ../graph.txt.gz
expect 0 'Ranks: 3' "$3" -n 3 counts/build/count_ranks Ranks --threads 1

for launch in env "$3 -n 3"; do
  read -ra launcher <<<"$launch"
  check_hits "${launcher[@]}" hits/build/hits
  check_nearest "${launcher[@]}" nearest/build/nearest
  check_in_memory "${launcher[@]}" in_memory/build/in_memory
  check_gemini_program "${launcher[@]}" counts/build/count
done

expect 0 '*--hubs*--output*--device*' hits/build/hits --help
expect 0 '*150 edges*authority*' hits/build/hits ../graph.txt --iterations 7 --stats stats.json
expect 0 '7 150' jq -r '"\(.iterations) \(.edges)"' stats.json
expect 1 '*no CUDA back end*' nearest/build/nearest 9 ../graph.txt --device gpu
[[ $2 != cuda ]] || has_kernels hits/build/hits AddUp || fail "hits was not built for the GPU"
[[ $2 != cuda ]] || has_kernels analyzer/build/survey SpreadRank || fail "the analyzer was not linked for the GPU"
