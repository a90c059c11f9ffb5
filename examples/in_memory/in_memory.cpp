// A program with its own MPI and its own edges: a truck's quickest way round a ring of towns, some with low bridges.
#include <cstdio>

#include "alhena/alhena.hpp"
#include "alhena/core/comm/mpi.hpp"

using namespace alhena;

struct Road {
  int minutes;
  float headroom;
};

struct Drive {
  using Message = int;
  using Combine = Min;
  View<int> arrival;
  float height;

  int signal(Vertex town) const { return arrival[town]; }
  int along(int time, Road road) const { return road.headroom >= height ? time + road.minutes : Min::identity<int>(); }
  bool slot(Vertex town, int time) const {
    if (time >= arrival[town]) return false;
    arrival[town] = time;
    return true;
  }
};

void plan_routes(const Communicator& ranks) {
  constexpr VertexId kTowns = 10;
  std::vector<Edge<Road>> roads;  // this rank's part, which may be any
  for (VertexId town = ranks.rank(); town < kTowns; town += ranks.size()) {
    roads.push_back({town, (town + 1) % kTowns, {10, 5.0}});
    roads.push_back({town, (town + 3) % kTowns, {12, town % 2 == 0 ? 4.5F : 3.0F}});
  }
  Engine<Cpu, Road> engine(build_graph(ranks, roads, {.directed = false}));

  auto arrival = engine.vertex_array(Min::identity<int>());
  auto active = engine.only(0);
  engine.fill(arrival, 0, active);
  while (!active.empty()) active = engine.process_edges(Drive{arrival.view(), 4.0}, active);

  const std::vector<int> minutes = all_values(ranks, engine.to_host(arrival));
  for (std::size_t town = 0; ranks.is_root() && town < kTowns; ++town) std::printf("%zu\t%d\n", town, minutes[town]);
}

int main(int argc, char** argv) {
  int level = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
  plan_routes(mpi_communicator(MPI_COMM_WORLD));  // or any other communicator
  MPI_Finalize();
}
