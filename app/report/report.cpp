#include "alhena/app/report/report.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <numeric>

#include "alhena/app/console.hpp"
#include "alhena/app/launch.hpp"
#include "alhena/app/report/distribution.hpp"
#include "alhena/app/report/plots.hpp"
#include "alhena/app/report/top_links.hpp"
#include "alhena/core/base/host.hpp"
#include "alhena/core/io/numbering/id_route.hpp"

namespace alhena::app::detail {
namespace {

constexpr std::size_t kMostRoundsShown = 500;

Report::Section table_section(const Graph<>& graph, const Ranking& ranking, bool shows_degrees) {
  std::vector<TableColumn> columns{{"#", true}, {ranking.label_heading}, {ranking.value_heading, true, true}};
  if (shows_degrees) columns.push_back({"edges", true});
  const alhena::detail::IdRoute route(graph.communicator(), graph.owned(),
                                      graph.communicator().is_root() ? ranking.rows.size() : 0,
                                      [&](std::size_t i) { return ranking.rows[i].id; });
  std::vector<std::vector<Cell>> rows;
  for (const std::uint64_t degree : route.fetch([&](VertexId id) { return degree_of(graph, id); })) {
    const Ranking::Row& row = ranking.rows[rows.size()];
    rows.push_back({{std::to_string(rows.size() + 1), static_cast<double>(rows.size() + 1)},
                    {row.label},
                    {row.shown_value, row.value},
                    {with_commas(degree), static_cast<double>(degree)}});
  }
  return {fmt::format("Top {} by {}", ranking.things, ranking.measure),
          fmt::format("The top {}. Click a heading to sort.", with_commas(rows.size())), table(columns, rows)};
}

std::string time_plot(const Communicator& communicator, const OwnTime& own, const std::optional<Card>& card) {
  const std::vector<std::string> names = communicator.all_gather_text(
      fmt::format("rank {}, {}, {}", communicator.rank(), card ? card->name : counted(granted_threads(), "thread"),
                  alhena::detail::host_name()));
  const std::vector<std::string> parts{"loading", "computing", "waiting"};
  std::vector<Lane> lanes;
  for (const OwnTime time : communicator.all_gather(own)) {
    Lane lane{names[lanes.size()]};
    for (const double seconds : {time.loading, time.computing, time.waiting}) {
      const std::size_t part = lane.spans.size();
      const double begin = part > 0 ? lane.spans.back().end : 0;
      const std::string shown = brief_seconds(seconds);
      lane.spans.push_back(
          {begin, begin + seconds, part, fmt::format("{}: {} {}", lane.name, parts[part], shown), shown});
    }
    lanes.push_back(std::move(lane));
  }
  return timeline(lanes, parts);
}

std::vector<KeyFigure> figures_of(const Graph<>& graph, const Timings& timings) {
  const double computing = std::accumulate(timings.compute_seconds.begin(), timings.compute_seconds.end(), 0.0);
  const std::size_t runs = timings.compute_seconds.size();
  return {{with_commas(graph.vertices()), "vertices"},
          {with_commas(graph.edges()), fmt::format("{} edges{}", graph.is_directed() ? "directed" : "undirected",
                                                   graph.has_edge_data() ? ", weighted" : "")},
          {with_commas(timings.iterations), "rounds"},
          {with_commas(graph.communicator().size()), "ranks"},
          {brief_seconds(timings.load_seconds), "to load"},
          {brief_seconds(computing), runs > 1 ? fmt::format("to compute {} times", runs) : "to compute"}};
}

}  // namespace

void Report::add_round(const Round& round, double seconds) {
  if (!rounds_.empty() && round.number <= rounds_.back().round.number) {
    rounds_.clear();
    stride_ = 1;
    last_round_ended_ = 0;
  }
  const auto is_skipped = [&](const TimedRound& timed) { return (timed.round.number - 1) % stride_ != 0; };
  if (!rounds_.empty() && is_skipped(rounds_.back())) rounds_.pop_back();
  if (rounds_.size() == kMostRoundsShown) {
    stride_ *= 2;
    std::erase_if(rounds_, is_skipped);
  }
  rounds_.push_back({round, seconds - std::exchange(last_round_ended_, seconds)});
}

void Report::add_values(const Graph<>& graph, const std::vector<Ranking>& rankings,
                        const std::function<double(VertexId)>& value_of) {
  const auto& vertices = shard_of(graph).table;
  std::vector<Section> plots;
  for (std::size_t kind = 0; kind < rankings.size(); ++kind) {
    add_section(table_section(graph, rankings[kind], true));
    const auto value_in_kind = [&](VertexId id) {
      const bool belongs = vertices.kind_names.empty() || vertices.kinds[id - graph.owned().begin] == kind;
      return belongs ? std::optional(value_of(id)) : std::nullopt;
    };
    plots.push_back(distribution(graph, rankings[kind], value_in_kind));
  }
  // Halves pair up: a table with its distribution, or else each with its like.
  if (plots.size() == 1) add_section(plots.front());
  add_section(links_among_leaders(graph, rankings));
  if (plots.size() > 1) sections_.insert(sections_.end(), plots.begin(), plots.end());
}

void Report::add_groups(const Graph<>& graph, const Ranking& ranking, const VertexValues<VertexId>& groups,
                        const VertexValues<std::uint32_t>& sizes) {
  add_section(table_section(graph, ranking, false));
  add_section(distribution(graph, ranking, [&](VertexId id) {
    return sizes[id] > 0 ? std::optional(static_cast<double>(sizes[id])) : std::nullopt;
  }));
  add_section(links_among_groups(graph, ranking, groups));
}

void Report::show_rounds(Page& page) const {
  if (rounds_.size() < 2) return page.section("Convergence", "The answer took no more than one round.", "");
  const Round& last = rounds_.back().round;
  const auto measure_of = [](const Round& round) {
    if (round.change) return *round.change;
    return round.active ? static_cast<double>(*round.active) : 100 * (1 - round.done);
  };
  Series measures;
  Series times;
  for (const auto& [round, seconds] : rounds_) {
    measures.points.push_back({static_cast<double>(round.number), measure_of(round)});
    times.points.push_back({static_cast<double>(round.number), 1e3 * seconds});
  }
  const std::string ended = "Ended after " + counted(last.number, "round");
  if (last.change || last.active || last.done >= 0) {
    const char* measure = last.change ? "total change in values" : last.active ? "active vertices" : "% of work left";
    page.section("Convergence",
                 last.change ? fmt::format("{}, with a change of {}.", ended, brief(*last.change)) : ended + ".",
                 line_plot({measures}, "round", measure), Width::half);
  } else {
    page.section("Convergence", ended + ". This algorithm gives no measure of its progress.", "", Width::half);
  }
  page.section("Time of each round",
               stride_ > 1 ? fmt::format("On rank 0. One round in {} is shown.", stride_) : "On rank 0.",
               line_plot({times}, "round", "milliseconds"), Width::half);
}

void Report::write(const std::string& path, const Graph<>& graph, const Timings& timings,
                   const std::optional<Card>& card) const {
  const Communicator& communicator = graph.communicator();
  const std::string times = time_plot(communicator, timings.own, card);
  communicator.agree([&] {
    if (!communicator.is_root()) return;
    const auto file_name = [](const std::string& name) { return std::filesystem::path(name).filename().string(); };
    const std::string program = file_name(command_.front());
    Page page(fmt::format("{} of {}", program, file_name(shard_of(graph).info.name)),
              fmt::format("{} {}", program, alhena::detail::joined({command_.begin() + 1, command_.end()}, " ")));
    page.figures(figures_of(graph, timings));
    if (!notes_.empty()) page.note(notes_);
    for (const std::string& warning : graph.warnings()) page.warning(warning);
    for (const Section& section : sections_) page.section(section.title, section.caption, section.html, section.width);
    show_rounds(page);
    page.section("Where each rank's time went",
                 "Totals, not a sequence. Waiting is for other ranks and their messages, while loading or computing.",
                 times);
    page.write(path);
  });
}

}  // namespace alhena::app::detail
