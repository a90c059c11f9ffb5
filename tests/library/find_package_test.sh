#!/bin/bash
# find_package_test.sh BUILD DEVICE MPIEXEC
# The examples build as projects of their own, against an installation that has been moved, and give the right answers.
source tests/library/answers.sh

prefix="$scratch/moved here"
expect 0 '*' cmake --install "$1" --component library --prefix "$scratch/installed"
mv "$scratch/installed" "$prefix"
expect 1 '' grep -rIlF -e "$scratch" -e "$PWD/" -e "$1" "$prefix"
while read -r header; do
  [[ -e $prefix/include/alhena/$header ]] || fail "docs/api.md names $header, which is not installed"
done < <(grep -oE '(analyzer|app|core|gpu)/[a-z_/]+\.hpp' docs/api.md)
cp -r examples "$scratch"
cd "$scratch/examples"

build() {
  expect 0 '*' cmake -G Ninja -S "$1" -B "$1/build" -DCMAKE_PREFIX_PATH="$prefix" "${@:2}"
  expect 0 '*' cmake --build "$1/build"
}
build hits
build analyzer
check_survey analyzer/build/survey
build nearest -DALHENA_CUDA=OFF -DCMAKE_BUILD_TYPE=Debug
write_gemini_program in_memory/count.cpp
printf '%s\n' 'add_executable(count count.cpp)' 'target_link_libraries(count Alhena::compat)' >>in_memory/CMakeLists.txt
build in_memory

for launch in env "$3 -n 3"; do
  read -ra launcher <<<"$launch"
  check_hits "${launcher[@]}" hits/build/hits
  check_nearest "${launcher[@]}" nearest/build/nearest
  check_in_memory "${launcher[@]}" in_memory/build/in_memory
  check_gemini_program "${launcher[@]}" in_memory/build/count
done

expect 0 '*--hubs*--output*--device*' hits/build/hits --help
expect 0 '*150 edges*authority*' hits/build/hits ../graph.txt --iterations 7 --stats stats.json
expect 0 '7 150' jq -r '"\(.iterations) \(.edges)"' stats.json
expect 1 '*no CUDA back end*' nearest/build/nearest 9 ../graph.txt --device gpu
[[ $2 != cuda ]] || has_kernels hits/build/hits AddUp || fail "hits was not built for the GPU"
[[ $2 != cuda ]] || has_kernels analyzer/build/survey SpreadRank || fail "the analyzer was not linked for the GPU"
