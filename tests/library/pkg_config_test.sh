#!/bin/bash
# pkg_config_test.sh BUILD COMPILER MPIEXEC
# Each of pkg-config's modules is enough for the programs that it is meant for, in an installation that has been moved.
source tests/library/answers.sh

expect 0 '*' cmake --install "$1" --component library --prefix "$scratch/installed"
mv "$scratch/installed" "$scratch/moved"
PKG_CONFIG_PATH=$(dirname "$scratch"/moved/lib*/pkgconfig/alhena.pc)${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
export PKG_CONFIG_PATH

compiler=$2
# build MODULE SOURCE leaves a program named after the module.
build() {
  local flags
  read -ra flags <<<"$(pkg-config --cflags --libs "$1")"
  expect 0 '' "$compiler" -std=c++20 -Wall -Wextra -Wno-missing-field-initializers "$2" "${flags[@]}" -o "$scratch/$1"
}

build alhena tests/library/count_edges.cpp
gzip --keep "$scratch/graph.txt"
expect 0 '150 edges' "$scratch/alhena" "$scratch/graph.txt.gz"
[[ $(ldd "$scratch/alhena") != *mpi* ]] || fail "a program of one process needs MPI"

code_block 'int main' docs/analyzer.md >"$scratch/first.cpp"
build alhena-analyzer "$scratch/first.cpp"
printf 'a b\nb a\n' >"$scratch/pair.txt"
expect 0 'a: 0.5' env --chdir "$scratch" ./alhena-analyzer pair.txt
[[ $(ldd "$scratch/alhena-analyzer") != *mpi* ]] || fail "an analyzer of one process needs MPI"
if pkg-config --exists alhena-analyzer-cuda; then
  build alhena-analyzer-cuda examples/analyzer/survey.cpp
  check_survey "$scratch/alhena-analyzer-cuda"
fi

build alhena-mpi examples/in_memory/in_memory.cpp
check_in_memory "$3" -n 2 "$scratch/alhena-mpi"

build alhena-app tests/library/count_ranks.cpp
expect 0 'Ranks: 2' "$3" -n 2 "$scratch/alhena-app" Ranks --threads 1

build alhena-toolkit examples/hits/hits.cpp
check_hits "$scratch/alhena-toolkit"

write_gemini_program "$scratch/count.cpp"
build alhena-compat "$scratch/count.cpp"
check_gemini_program "$3" -n 2 "$scratch/alhena-compat"
