// Compiled once for each back end.
#include "tests/engine/gathers.hpp"

#include "alhena/core/engine/gather_step.hpp"
#include "tests/engine/test_engine.hpp"

namespace alhena::test {
namespace rules {

struct RankedSum {
  using Message = double;
  using Scratch = char;
  static constexpr std::size_t kScratchPerMessage = 0;
  static constexpr bool kEveryTarget = true;

  IdView id;
  View<double> result;

  ALHENA_HD double signal(Vertex source) const { return static_cast<double>(id[source] + 1); }
  ALHENA_HD double along(double message, Weight weight) const { return message * weight; }
  ALHENA_HD bool wants(Vertex target) const { return id[target] % 7 != 0; }

  template <class Team>
  ALHENA_HD void slot(Vertex target, std::span<double> messages, std::span<char>, Team team) const {
    team.sort(messages);
    double sum = 0;
    for (std::size_t i = team.member(); i < messages.size(); i += team.size())
      sum += messages[i] * static_cast<double>(i + 1);
    sum = team.combine(sum, Sum{});
    if (team.member() == team.size() - 1) result[target] = sum;
  }
};

}  // namespace rules

template <class Backend>
std::vector<double> Gathers<Backend>::ranked_sums(const TestGraph& graph, const RunSetup& setup, Direction direction) {
  auto engine = make_engine<Backend>(load(graph, {.pull = true, .backward = true}, setup), setup);
  auto result = engine.vertex_array(double{kSkipped});
  gather_edges(engine, rules::RankedSum{engine.ids(), result.view()}, direction);
  return all_values(world(), engine.to_host(result));
}

template struct Gathers<app::detail::Backend>;

}  // namespace alhena::test
