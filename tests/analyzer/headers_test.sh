#!/bin/bash
# headers_test.sh COMPILER INCLUDE_FOLDER
# Analyzer's header stays quick to compile, and its names stay out of users' own toolkits.
source tests/support/expect.sh

expect 0 '*analyzer/table.hpp*' "$1" -std=c++20 -I"$2" -M examples/analyzer/survey.cpp
heavy=$(grep -oE '[^ ]*(/(mpi|omp|cuda[a-z_]*)\.h|/fmt/|/engine\.hpp|/graph\.hpp|/algorithms/)[^ ]*' <<<"$output" || true)
[[ -z $heavy ]] || fail "a program that uses only Analyzer reads these:" "$heavy"

cat >"$scratch/own.cpp" <<'END'
#include "alhena/app/toolkit.hpp"
using namespace alhena;
struct Analyzer {}; struct Column {}; struct Figure {}; struct Measure {}; struct Progress {}; struct Table {};
void use(Analyzer, Column, Figure, Measure, Progress, Table);
END
expect 0 '' "$1" -std=c++20 -fopenmp -I"$2" -fsyntax-only "$scratch/own.cpp"
