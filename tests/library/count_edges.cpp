// The least that needs both the files and the engine, with the separate headers.
#include <iostream>

#include "alhena/core/cpu/backend.hpp"
#include "alhena/core/engine/engine.hpp"

int main(int, char** argv) {
  const alhena::Engine<alhena::Cpu> engine(alhena::load_graph(alhena::Communicator(), argv[1]));
  std::cout << engine.graph().edges() << " edges\n";
}
