#include "toolkits/parts/batch/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "alhena/app/json.hpp"
#include "alhena/app/report/page.hpp"
#include "alhena/app/report/plots.hpp"

namespace alhena::app::detail {
namespace {

using enum Task::State;

// More would not fit a page.
constexpr std::size_t kMostGraphsShown = 1500;

struct Usage {
  std::uint64_t graphs = 0;
  double seconds = 0;
  double share = 0;  // of the time since the first graph could start
};

std::vector<Usage> usage_by_rank(const BatchRecord& record) {
  std::vector<Usage> ranks(record.hosts.size());
  for (const Task& task : record.tasks) {
    if (!task.rank) continue;
    Usage& usage = ranks[*task.rank];
    ++usage.graphs;
    usage.seconds += task.end - task.start;
    usage.share = usage.seconds / (record.ended - record.prepared);
  }
  return ranks;
}

const char* state_of(const Task& task) {
  return std::array{"waiting", "done", "skipped", "failed"}.at(static_cast<std::size_t>(task.state));
}

Cell time_cell(double seconds) { return {brief_seconds(seconds), seconds}; }

// Makes one span of each `count` graphs, after the span of preparing.
void merge_graphs(std::vector<Span>& spans, std::size_t count) {
  std::vector<Span> merged{spans.front()};
  for (std::size_t first = 1; first < spans.size(); first += count) {
    const std::size_t end = std::min(first + count, spans.size());
    merged.push_back({spans[first].begin, spans[end - 1].end, 0, counted(end - first, "graph"), ""});
  }
  spans = std::move(merged);
}

std::string timeline_of(const BatchRecord& record) {
  std::vector<Lane> lanes;
  for (std::size_t rank = 0; rank < record.hosts.size(); ++rank) {
    lanes.push_back({fmt::format("{}: {}", rank, record.devices[rank]),
                     {{0, record.prepared, 2, "preparing: " + brief_seconds(record.prepared), ""}}});
  }
  for (const Task& task : record.tasks) {
    if (!task.rank) continue;
    lanes[*task.rank].spans.push_back({task.start, task.end, task.state == failed ? 1U : 0U,
                                       fmt::format("{}: {}", task.graph, brief_seconds(task.end - task.start)),
                                       stem_of(task.graph)});
  }
  const std::size_t started = record.tasks.size() - record.count(skipped);
  for (Lane& lane : lanes) {
    std::ranges::sort(lane.spans, {}, &Span::begin);
    if (started > kMostGraphsShown) merge_graphs(lane.spans, started / kMostGraphsShown + 1);
  }
  return timeline(lanes, {"a graph", "a graph that failed", "preparing"});
}

std::string device_table(const BatchRecord& record) {
  std::vector<std::vector<Cell>> rows;
  for (const Usage& usage : usage_by_rank(record)) {
    const std::size_t rank = rows.size();
    rows.push_back({count_cell(rank),
                    {record.hosts[rank]},
                    {record.devices[rank]},
                    count_cell(usage.graphs),
                    time_cell(usage.seconds),
                    {fmt::format("{:.0f}%", 100 * usage.share), usage.share}});
  }
  return table({{"rank", true}, {"host"}, {"device"}, {"graphs", true}, {"busy", true}, {"busy share", true, true}},
               rows);
}

// Failures come first, with their errors.
std::string graph_table(const BatchRecord& record) {
  std::vector<std::vector<Cell>> rows;
  for (const Task::State state : {failed, done}) {
    for (const Task& task : record.tasks) {
      if (task.state != state || rows.size() == kMostGraphsShown) continue;
      rows.push_back({{task.graph},
                      task.rank ? count_cell(*task.rank) : Cell{},
                      task.predicted ? time_cell(*task.predicted) : Cell{},
                      task.rank ? time_cell(task.end - task.start) : Cell{},
                      {state == failed ? task.error : task.result}});
    }
  }
  return table({{"graph"}, {"rank", true}, {"predicted", true}, {"took", true, true}, {"result"}}, rows);
}

void add_task(JsonWriter& json, const Task& task) {
  json.object({}, {{"graph", task.graph}, {"state", state_of(task)}}, [&] {
    if (task.rank) json.add({{"rank", *task.rank}, {"start", task.start}, {"end", task.end}});
    if (task.predicted) json.add({{"predicted_seconds", *task.predicted}});
    if (task.state == failed) json.add({{"error", task.error}});
  });
}

}  // namespace

std::size_t BatchRecord::count(Task::State state) const { return std::ranges::count(tasks, state, &Task::state); }

void print_summary(const BatchRecord& record, Console& console) {
  const std::vector<Usage> ranks = usage_by_rank(record);
  if (std::ranges::any_of(ranks, [](const Usage& usage) { return usage.graphs > 0; })) {
    console.describe("rank  graphs  busy  device");
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
      console.describe(fmt::format("{:4}  {:>6}  {:3.0f}%  {} on {}", rank, with_commas(ranks[rank].graphs),
                                   100 * ranks[rank].share, record.devices[rank], record.hosts[rank]));
    }
  }
  console.describe(fmt::format("{} done, {} skipped as up to date and {} failed, in {}",
                               counted(record.count(done), "graph"), with_commas(record.count(skipped)),
                               with_commas(record.count(failed)), brief_seconds(record.ended)));
}

void write_batch_stats(const BatchRecord& record, const std::string& path) {
  JsonWriter json;
  json.add({{"policy", record.policy}, {"prepare_seconds", record.prepared}, {"seconds", record.ended}});
  json.array("ranks", [&] {
    for (std::size_t rank = 0; const Usage& usage : usage_by_rank(record)) {
      json.object({}, {{"host", record.hosts[rank]},
                       {"device", record.devices[rank]},
                       {"graphs", usage.graphs},
                       {"busy_seconds", usage.seconds},
                       {"busy_share", usage.share}});
      ++rank;
    }
  });
  json.array("graphs", [&] {
    for (const Task& task : record.tasks) add_task(json, task);
  });
  json.save(path);
}

void write_batch_report(const BatchRecord& record, const std::vector<Section>& results, const std::string& path) {
  Page page(fmt::format("{} on {}", proper_name(record.toolkit), counted(record.tasks.size(), "graph")),
            {fmt::format("From {} to {}", stem_of(record.tasks.front().graph), stem_of(record.tasks.back().graph))},
            {{with_commas(record.count(done)), "done"},
             {with_commas(record.count(skipped)), "skipped as up to date"},
             {with_commas(record.count(failed)), "failed"}});
  if (record.count(failed) > 0)
    page.warning(counted(record.count(failed), "graph") + " failed. The last table says why.");
  for (const Section& section : results) page.section(section);
  page.section({"How it was made", record.facts.empty() ? "" : "The facts are those of the last graph.",
                fact_list(record.facts, record.command), Width::whole});
  if (!results.empty() && record.count(failed) == 0) page.fold("How the batch ran");
  page.section(
      {"Timeline",
       fmt::format("Each row is a rank. Point at a bar for its graph and time. It took {} in all, assigned by: {}.",
                   brief_seconds(record.ended), record.policy),
       timeline_of(record), Width::whole});
  page.section({"Devices", "A busy share is the part of the time, after preparing, in which the device had a graph.",
                device_table(record), Width::whole});
  page.section({"Graphs", fmt::format("Up to {}, without those that were skipped.", with_commas(kMostGraphsShown)),
                graph_table(record), Width::whole});
  page.write(path);
}

}  // namespace alhena::app::detail
