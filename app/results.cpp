#include "alhena/app/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "alhena/core/io/id_route.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/result_file.hpp"

namespace alhena::app::detail {
namespace {

// A longer label pushes its own value aside, and not the whole column.
constexpr std::size_t kWidestColumn = 60;

struct Headings {
  std::string title;
  std::string_view label;
  std::string_view value;
};

// The columns that `label` takes on a terminal, up to kWidestColumn.
std::size_t shown_width(std::string_view label) {
  return kWidestColumn - (fmt::formatted_size("{:<{}}", label, kWidestColumn) - label.size());
}

// Six digits, or the whole part if that is longer.
template <class T>
std::string shown_value(T value) {
  if constexpr (std::is_integral_v<T>) {
    return fmt::to_string(value);
  } else {
    const bool is_long = std::abs(value) >= 1e5 && std::abs(value) < 1e15;
    return is_long ? fmt::format("{:.0f}", value) : fmt::format("{:.6g}", value);
  }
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
void print_leaders(const Graph<>& graph, Leaders<T> mine, std::uint64_t count, const Headings& headings,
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

  const std::size_t place_width = fmt::to_string(rows.size()).size() + 1;
  std::size_t label_width = headings.label.size();
  for (const auto& row : rows) {
    const std::size_t width = shown_width(row.second);
    if (width < kWidestColumn) label_width = std::max(label_width, width);
  }
  const auto print_row = [&](std::string_view place, std::string_view label, std::string_view value) {
    console.print(fmt::format("{:>{}}  {:<{}}  {}", place, place_width, label, label_width, value));
  };
  console.describe("");
  console.print(headings.title);
  print_row("", headings.label, headings.value);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    print_row(fmt::to_string(i + 1), rows[i].second, shown_value(rows[i].first.value));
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
  print_leaders(graph, std::move(leaders), options.top, {fmt::format("Top {} by size:", plural), name, "vertices"},
                console);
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
    print_leaders(graph, std::move(leaders), options.top, {title, "label", name}, console);
  }
}

template void report_values(const Graph<>&, const VertexValues<float>&, std::string_view, const JobOptions&, Console&);
template void report_values(const Graph<>&, const VertexValues<double>&, std::string_view, const JobOptions&, Console&);
template void report_values(const Graph<>&, const VertexValues<std::uint32_t>&, std::string_view, const JobOptions&,
                            Console&);
template void report_values(const Graph<>&, const VertexValues<std::uint64_t>&, std::string_view, const JobOptions&,
                            Console&);

}  // namespace alhena::app::detail
