#include "alhena/app/builtin/explain.hpp"

#include <fmt/format.h>

#include "alhena/algorithms/pagerank_options.hpp"
#include "alhena/app/leaders.hpp"
#include "alhena/app/report/neighbours.hpp"
#include "alhena/core/io/label_lookup.hpp"

namespace alhena::app::detail {
namespace {

constexpr std::uint64_t kLeastNeighboursListed = 10;

// Such as "0.00177, in position 2 of 3,162 repositories".
std::string standing_of(const Graph<>& graph, const Scores& scores, VertexId id) {
  const Communicator& communicator = graph.communicator();
  const bool is_mine = graph.owned().contains(id);
  const Leader<double> own{communicator.sum(is_mine ? scores.values[id] : 0.0), id};
  const std::size_t kind = communicator.sum(is_mine ? kind_of(graph, id) : 0);
  std::uint64_t ahead = 0;
  std::uint64_t alike = 0;
  for (VertexId other = graph.owned().begin; other < graph.owned().end; ++other) {
    if (kind_of(graph, other) != kind) continue;
    ++alike;
    ahead += Leader<double>{scores.values[other], other} < own ? 1 : 0;
  }
  ahead = communicator.sum(ahead);
  alike = communicator.sum(alike);
  if (own.value == 0) return "0: the walk did not reach it";
  return fmt::format("{:.6g}, in position {} of {} {}", own.value, with_commas(ahead + 1), with_commas(alike),
                     kinds_of(graph)[kind]);
}

}  // namespace

bool can_explain(const Measure& measure) { return measure.name == "pagerank"; }

Account account_of(const alhena::detail::Call& call) {
  Account account{call.measure().summary};
  account.ranks_zeros = call.measure().columns.at(0).role != ColumnRole::match;
  if (can_explain(call.measure())) {
    const double damping = call.get<double>("damping").value_or(PageRankOptions().damping);
    account.inflow = {[damping](VertexId, double value) { return damping * value; }, "random jumps"};
    account.ranks_zeros = !call.has("personalize");
    if (call.has("personalize")) account.definition += " It is personalised: the walk jumps only to chosen vertices.";
  }
  return account;
}

void explain(Job& job, const Column& column, const Account& account, VertexId id) {
  const Graph<>& graph = graph_of(job);
  const Scores scores = scores_of(graph, column, account);
  const auto [count, share, leading] =
      find_neighbours(graph, scores, {id}, std::max(options_of(job).top, kLeastNeighboursListed)).front();
  std::vector<VertexId> ids{id};
  for (const Neighbour& neighbour : leading) ids.push_back(neighbour.id);
  const std::vector<std::string> labels = fetch_labels(graph.communicator(), graph.labels(), ids);

  Console& console = job.console();
  console.describe("");
  console.print(fmt::format("{} has a {} of {}", printable(labels[0]), scores.name, standing_of(graph, scores, id)));
  if (!graph.communicator().any(graph.owned().contains(id) && scores.values[id] > 0)) return;
  const auto print_row = [&](const std::string& part, const std::string& value, const std::string& weight,
                             const std::string& from) {
    console.print(fmt::format("{:>7}  {:>12}  {:>9}  {}", part, value, weight, printable(from)));
  };
  const auto percent = [](double part) { return fmt::format("{:.1f}%", 100 * std::max(part, 0.0)); };
  print_row("share", "its " + scores.name, "weight", "from");
  double unlisted = share;
  for (std::size_t i = 0; i < leading.size(); ++i) {
    print_row(percent(leading[i].share), fmt::format("{:.6g}", leading[i].value),
              fmt::format("{:.4g}", leading[i].weight), labels[i + 1]);
    unlisted -= leading[i].share;
  }
  if (count > leading.size()) print_row(percent(unlisted), "", "", counted(count - leading.size(), "other neighbour"));
  if (account.inflow) print_row(percent(1 - share), "", "", account.inflow->rest);
}

}  // namespace alhena::app::detail
