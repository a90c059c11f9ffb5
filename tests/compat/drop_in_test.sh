#!/bin/bash
# A careless program for Gemini, dropped into toolkits/ of a folder that is already configured, builds with make.
source tests/support/expect.sh

mkdir "$scratch/alhena"
git ls-files --cached --others --exclude-standard | tar --create --ignore-failed-read --files-from - | tar -xC "$scratch/alhena"
cd "$scratch/alhena"
expect 0 '*' scripts/configure build -DALHENA_CUDA=OFF

cat >toolkits/mine.cpp <<'END'
#include "core/graph.hpp"
using namespace std;
typedef unsigned char byte;
int size;
int main(int argc, char ** argv) {
  MPI_Instance mpi(&argc, &argv);
  int unused;
  byte calls = 0;
  assert(++calls);
  Graph<Empty> * graph = new Graph<Empty>();
  graph->load_undirected_from_directed(argv[1], atoi(argv[2]));
  size = graph->edges;
  cout << size << " " << graph->out_degree[1] << " " << (int)calls << endl;
}
END
expect 0 '*' make toolkits/mine WERROR=ON CMAKE_OPTIONS=-DALHENA_CUDA=OFF
printf '\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0' >graph.bin
expect 0 '2 3 1' toolkits/mine graph.bin 2
