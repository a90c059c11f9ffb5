#include "alhena/app/report/diagnostics.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "alhena/app/console.hpp"
#include "alhena/app/launch.hpp"
#include "alhena/app/report/plots.hpp"
#include "alhena/core/base/host.hpp"

namespace alhena::app::detail {
namespace {

constexpr std::size_t kMostRoundsShown = 500;
constexpr std::size_t kMostRanksShown = 256;

std::string time_plot(const Communicator& communicator, const OwnTime& own, const std::optional<Card>& card) {
  const std::vector<std::string> names = communicator.all_gather_text(
      fmt::format("rank {}, {}, {}", communicator.rank(), card ? card->name : counted(granted_threads(), "thread"),
                  alhena::detail::host_name()));
  const std::vector<std::string> parts{"loading", "computing", "waiting"};
  std::vector<Lane> lanes;
  for (const OwnTime time : communicator.all_gather(own)) {
    if (lanes.size() == kMostRanksShown) break;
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

}  // namespace

void Diagnostics::add_round(const Round& round, double seconds) {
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

void Diagnostics::show_rounds(Page& page) const {
  if (rounds_.size() < 2)
    return page.section({"Convergence", "The answer took no more than one round.", "", Width::whole});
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
    page.section({"Convergence",
                  last.change ? fmt::format("{}, with a change of {}.", ended, brief(*last.change)) : ended + ".",
                  line_plot({measures}, "round", measure)});
  } else {
    page.section({"Convergence", ended + ". This algorithm gives no measure of its progress.", ""});
  }
  page.section({"Time of each round",
                stride_ > 1 ? fmt::format("On rank 0. One round in {} is shown.", stride_) : "On rank 0.",
                line_plot({times}, "round", "milliseconds")});
}

void Diagnostics::show(Page& page, const Communicator& communicator, const Timings& timings,
                       const std::optional<Card>& card) const {
  const double computing = std::accumulate(timings.compute_seconds.begin(), timings.compute_seconds.end(), 0.0);
  const std::size_t runs = timings.compute_seconds.size();
  page.fold("How the engine ran");
  page.figures({{with_commas(timings.iterations), "rounds"},
                {with_commas(communicator.size()), "MPI ranks"},
                {brief_seconds(timings.load_seconds), "to load"},
                {brief_seconds(computing), runs > 1 ? fmt::format("to compute {} times", runs) : "to compute"}});
  show_rounds(page);
  const bool shows_all = std::cmp_less_equal(communicator.size(), kMostRanksShown);
  page.section(
      {shows_all ? "Where each rank's time went" : fmt::format("Where the first {} ranks' time went", kMostRanksShown),
       "Totals, not a sequence. Waiting is for other ranks and their messages, while loading or computing.",
       time_plot(communicator, timings.own, card), Width::whole});
}

}  // namespace alhena::app::detail
