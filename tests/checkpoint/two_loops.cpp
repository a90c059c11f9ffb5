// A user's toolkit whose state is harder to keep than the built-in ones': two loops in turn, with arrays of several
// sizes that change places. Every vertex ends with its id plus 1 + 2 + ... + 6, times the 8th Fibonacci number.
#include <utility>

#include "alhena/app/toolkit.hpp"

using namespace alhena;

struct TwoLoops {
  static constexpr app::About kAbout{"two_loops", "GRAPH", "", ""};
  static constexpr Layouts kLayouts{.pull = true};

  std::vector<app::Setting> checkpoint_settings() const { return {}; }

  void run(auto& engine, app::Job& job) const {
    const auto all = engine.all_vertices();
    auto value = engine.id_array();
    auto count = engine.vertex_array(std::uint8_t{0});
    for (Loop loop(engine, count, value); loop.rounds() < 6; loop.end_round()) {
      engine.process_vertices([&](Vertex v) { value.view()[v] += ++count.view()[v]; }, all);
    }
    auto earlier = engine.vertex_array(VertexId{0});
    int place = 1;
    for (Loop loop(engine, value, place, earlier); place < 8; ++place, loop.end_round()) {
      engine.process_vertices([&](Vertex v) { earlier.view()[v] += value.view()[v]; }, all);
      std::swap(value, earlier);
    }
    job.report(engine.to_host(value), "value");
  }
};

ALHENA_TOOLKIT(TwoLoops);
