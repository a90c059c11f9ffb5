#!/bin/bash
# The examples of docs/programming.md build in a project outside this one, and give the right distances.
source tests/support/expect.sh

example() { awk -v wanted="$1" '/^```/ { inside = /cpp/ && ++seen == wanted; next } inside' docs/programming.md; }

{
  echo '#include "alhena/app/toolkit.hpp"'
  echo 'using namespace alhena;'
  example 1
  example 2
} >"$scratch/mine.cpp"
{
  printf '#include %s\n' '<cstdio>' '"alhena/core/cpu/backend.hpp"' '"alhena/core/engine/engine.hpp"'
  echo 'using namespace alhena;'
  example 1
  echo "int main() { $(example 3)"
  echo 'for (double distance : result.values) std::printf("%g ", distance); }'
} >"$scratch/own.cpp"
cat >"$scratch/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.22)
project(Outside CXX)
add_subdirectory("$PWD" alhena EXCLUDE_FROM_ALL)
add_executable(own own.cpp)
target_link_libraries(own Alhena::cpu)
alhena_add_algorithm(mine mine.cpp)
END

cd "$scratch"
expect 0 '*' cmake -G Ninja -B build
expect 0 '*' cmake --build build
printf '0 1 4\n0 2 1\n2 1 2\n3 0 1\n' >graph.txt
expect 0 '0 3 1 inf ' build/own
expect 0 $'0\t0\n1\t3\n2\t1\n3\tinf' build/mine graph.txt --quiet --output -
