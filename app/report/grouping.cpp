#include "alhena/app/report/grouping.hpp"

#include <algorithm>
#include <unordered_map>

#include "alhena/app/group_sizes.hpp"
#include "alhena/app/leaders.hpp"

namespace alhena::app::detail {
namespace {

constexpr std::size_t kLargestGroups = 50;
constexpr std::size_t kLeadersOfAGroup = 3;

// Calls visit(place, id) for each of this rank's members of the named groups.
void visit_members(const VertexValues<VertexId>& groups, const std::vector<VertexId>& named,
                   const std::function<void(std::size_t, VertexId)>& visit) {
  std::unordered_map<VertexId, std::size_t> place_of;
  for (std::size_t place = 0; place < named.size(); ++place) place_of.emplace(named[place], place);
  for (VertexId id = groups.ids.begin; id < groups.ids.end; ++id) {
    if (const auto found = place_of.find(groups[id]); found != place_of.end()) visit(found->second, id);
  }
}

}  // namespace

Grouping::Grouping(const Graph<>& graph, ColumnInfo described, std::span<const VertexId> members_groups)
    : info(std::move(described)),
      groups{graph.owned(), HostArray(members_groups)},
      sizes(group_sizes(graph.communicator(), graph.owned(), members_groups)),
      count(graph.communicator().sum<std::uint64_t>(sizes.values.size() -
                                                    std::count(sizes.values.begin(), sizes.values.end(), 0U))) {}

std::vector<VertexId> Grouping::leaders(const Communicator& communicator, const Scores& scores) const {
  Leaders<double> by_size(kLargestGroups);
  for (VertexId id = sizes.ids.begin; id < sizes.ids.end; ++id) {
    if (sizes[id] > 0) by_size.offer({static_cast<double>(sizes[id]), id});
  }
  std::vector<VertexId> largest;
  for (const auto [size, id] : by_size.gather(communicator)) largest.push_back(id);
  std::vector<Leaders<double>> members(largest.size(), Leaders<double>(kLeadersOfAGroup));
  visit_members(groups, largest, [&](std::size_t place, VertexId id) {
    members[place].offer({scores.merit(scores.values[id]), id});
  });
  std::vector<VertexId> ids;
  for (Leaders<double>& of_one : members) {
    for (const auto [merit, id] : of_one.gather(communicator)) ids.push_back(id);
  }
  return ids;
}

std::vector<GroupTotals> Grouping::totals(const Communicator& communicator, const Scores& scores,
                                          const std::vector<VertexId>& named) const {
  std::vector<GroupTotals> mine(named.size());
  visit_members(groups, named, [&](std::size_t place, VertexId id) {
    ++mine[place].size;
    if (std::isfinite(scores.values[id])) mine[place].sum += scores.values[id];
  });
  const HostArray<GroupTotals> parts = communicator.all_gather_each<GroupTotals>(mine);
  std::vector<GroupTotals> all(named.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    all[i % all.size()].size += parts[i].size;
    all[i % all.size()].sum += parts[i].sum;
  }
  return all;
}

}  // namespace alhena::app::detail
