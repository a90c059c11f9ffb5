#include "alhena/app/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "alhena/core/base/combiners.hpp"
#include "alhena/core/io/id_route.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/result_file.hpp"

namespace alhena::app::detail {
namespace {

template <class T>
bool is_finite(T value) {
  return value < Min::identity<T>();
}

template <class T>
struct Leader {
  T value;
  VertexId id;

  // Largest first, and in label order on a tie.
  bool operator<(const Leader& other) const { return value != other.value ? value > other.value : id < other.id; }
};

// Keeps the best `count` in order, without holding more than twice that many.
template <class T>
class Leaders {
 public:
  explicit Leaders(std::uint64_t count) : count_(count) {}

  void offer(Leader<T> leader) {
    if (count_ == 0 || (is_full_ && kept_[count_ - 1] < leader)) return;
    kept_.push_back(leader);
    if (kept_.size() / 2 >= count_) sorted();
  }

  const std::vector<Leader<T>>& sorted() {
    std::sort(kept_.begin(), kept_.end());
    is_full_ = kept_.size() >= count_;
    if (is_full_) kept_.resize(count_);
    return kept_;
  }

 private:
  std::uint64_t count_;
  std::vector<Leader<T>> kept_;
  bool is_full_ = false;
};

// Prints the best of every rank's leaders. A vertex's owner knows its label, so each row is written there.
template <class T>
void print_leaders(const Graph<>& graph, Leaders<T> mine, std::uint64_t count, const std::string& title,
                   Console& console) {
  const Communicator& communicator = graph.communicator();
  const std::vector<Leader<T>>& own = mine.sorted();
  std::string labels;
  for (const Leader<T>& leader : own) labels += printable(graph.labels()[leader.id]) + '\n';
  const std::vector<std::string> all_labels = communicator.all_gather_text(labels);
  const std::vector<Leader<T>> all = all_values(communicator, VertexValues<Leader<T>>{{}, HostArray(std::span(own))});

  std::vector<std::pair<Leader<T>, std::string_view>> rows;
  for (std::string_view text : all_labels) {
    for (; !text.empty(); text.remove_prefix(rows.back().second.size() + 1)) {
      rows.emplace_back(all[rows.size()], text.substr(0, text.find('\n')));
    }
  }
  std::sort(rows.begin(), rows.end());
  rows.resize(std::min<std::uint64_t>(rows.size(), count));
  if (rows.empty()) return;

  std::size_t width = 0;
  for (const auto& row : rows) width = std::max(width, std::min<std::size_t>(row.second.size(), 60));
  console.describe("");
  console.print(title);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const T value = rows[i].first.value;
    const std::string text =
        std::is_integral_v<T> ? fmt::to_string(value) : fmt::format("{:.6g}", static_cast<double>(value));
    console.print(
        fmt::format("{:>{}}  {:<{}}  {}", i + 1, fmt::to_string(rows.size()).size() + 1, rows[i].second, width, text));
  }
}

// The size of the group that each owned vertex names.
VertexValues<std::uint64_t> group_sizes(const Communicator& communicator, const VertexValues<VertexId>& groups) {
  VertexValues<std::uint64_t> sizes{groups.ids, HostArray<std::uint64_t>(groups.ids.size(), 0)};
  std::unordered_map<VertexId, std::uint64_t> elsewhere;
  for (const VertexId group : groups.values) ++(sizes.ids.contains(group) ? sizes[group] : elsewhere[group]);
  const std::vector<std::pair<VertexId, std::uint64_t>> counts(elsewhere.begin(), elsewhere.end());
  const alhena::detail::IdRoute route(communicator, sizes.ids, counts.size(),
                                      [&](std::size_t i) { return counts[i].first; });
  const Parcels<std::uint64_t> arrived = route.send([&](std::size_t i) { return counts[i].second; });
  for (std::size_t i = 0; i < arrived.items.size(); ++i) sizes[route.asked().items[i]] += arrived.items[i];
  return sizes;
}

}  // namespace

void report_groups(const Graph<>& graph, const VertexValues<VertexId>& groups, std::string_view name,
                   std::string_view plural, const JobOptions& options, Console& console) {
  const Communicator& communicator = graph.communicator();
  if (!options.output.empty()) {
    const std::vector<std::string> labels = fetch_labels(communicator, graph.labels(), groups.values);
    write_results(communicator, options.output, graph.labels(), name,
                  [&](VertexId id, std::string& out) { out += labels[id - groups.ids.begin]; });
  }
  const VertexValues<std::uint64_t> sizes = group_sizes(communicator, groups);
  Leaders<std::uint64_t> leaders(options.top);
  std::uint64_t count = 0;
  for (VertexId id = sizes.ids.begin; id < sizes.ids.end; ++id) {
    if (sizes[id] == 0) continue;
    leaders.offer({sizes[id], id});
    ++count;
  }
  console.print(fmt::format("Found {}", counted(communicator.sum(count), name, plural)));
  print_leaders(graph, std::move(leaders), options.top, fmt::format("Top {} by size:", plural), console);
}

template <class T>
void report_values(const Graph<>& graph, const VertexValues<T>& values, std::string_view name,
                   const JobOptions& options, Console& console) {
  if (!options.output.empty()) {
    write_results(graph.communicator(), options.output, graph.labels(), name, [&](VertexId id, std::string& out) {
      out += is_finite(values[id]) ? fmt::to_string(values[id]) : "inf";
    });
  }
  const VertexTable& table = shard_of(graph).table;
  const bool has_kinds = !table.kind_names.empty();
  for (std::size_t kind = 0; kind < (has_kinds ? table.kind_names.size() : 1); ++kind) {
    Leaders<T> leaders(options.top);
    for (VertexId id = values.ids.begin; id < values.ids.end; ++id) {
      if (is_finite(values[id]) && (!has_kinds || table.kinds[id - values.ids.begin] == kind))
        leaders.offer({values[id], id});
    }
    const std::string title = fmt::format("Top {} by {}:", has_kinds ? table.kind_names[kind] : "vertices", name);
    print_leaders(graph, std::move(leaders), options.top, title, console);
  }
}

template void report_values(const Graph<>&, const VertexValues<float>&, std::string_view, const JobOptions&, Console&);
template void report_values(const Graph<>&, const VertexValues<double>&, std::string_view, const JobOptions&, Console&);
template void report_values(const Graph<>&, const VertexValues<std::uint32_t>&, std::string_view, const JobOptions&,
                            Console&);
template void report_values(const Graph<>&, const VertexValues<std::uint64_t>&, std::string_view, const JobOptions&,
                            Console&);

}  // namespace alhena::app::detail
