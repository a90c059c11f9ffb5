#include "alhena/app/report/distribution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "alhena/app/console.hpp"
#include "alhena/app/report/plots.hpp"
#include "alhena/core/base/combiners.hpp"

namespace alhena::app::detail {
namespace {

constexpr double kUsualBins = 30;

// Whole distances that span no more than this get a bin each.
constexpr double kMostSteps = 500;

// Values that span more than this ratio get bins that grow.
constexpr double kLogarithmicRatio = 100;

struct Extent {
  double least = Min::identity<double>();
  double least_positive = Min::identity<double>();
  double most = Max::identity<double>();
  double sum = 0;
  std::uint64_t finite = 0;
  std::uint64_t infinite = 0;
  bool is_whole = true;

  static Extent of(double value) {
    if (!std::isfinite(value)) return {.infinite = 1};
    return {value, value > 0 ? value : Min::identity<double>(), value, value, 1, 0, value == std::floor(value)};
  }

  Extent operator+(const Extent& other) const {
    return {std::min(least, other.least), std::min(least_positive, other.least_positive),
            std::max(most, other.most),   sum + other.sum,
            finite + other.finite,        infinite + other.infinite,
            is_whole && other.is_whole};
  }
};

// Each holds the values from its start up to the next one's.
struct Bins {
  std::vector<double> starts;
  bool are_single_values = false;
  bool grow = false;
};

// Evenly spaced in the logarithm. Zero has a bin of its own.
Bins growing_bins(const Extent& extent) {
  const double base = extent.is_whole ? 2 : 10;
  const double powers = (std::log2(extent.most) - std::log2(extent.least_positive)) / std::log2(base);
  const double step =
      powers > kUsualBins || extent.is_whole ? std::ceil(powers / kUsualBins) : 1 / std::floor(kUsualBins / powers);
  Bins bins{.grow = true};
  if (extent.least == 0) bins.starts.push_back(0);
  const double first = std::floor(std::log2(extent.least_positive) / std::log2(base) / step);
  for (int i = 0; std::pow(base, (first + i) * step) <= extent.most; ++i) {
    bins.starts.push_back(std::pow(base, (first + i) * step));
  }
  return bins;
}

Bins choose_bins(const Extent& extent, bool are_distances) {
  const double rough = extent.most / kUsualBins - extent.least / kUsualBins;
  // Values that differ only by rounding are one value.
  if (rough <= 1e-12 * std::abs(extent.most) || !std::isnormal(rough)) return {{extent.least}, true};
  if (!are_distances && extent.least >= 0 && extent.most / kLogarithmicRatio > extent.least_positive)
    return growing_bins(extent);
  const double unit = std::pow(10, std::floor(std::log10(rough)));
  const double round = unit * (rough <= unit ? 1 : rough <= 2 * unit ? 2 : rough <= 5 * unit ? 5 : 10);
  const bool has_few_steps = are_distances && extent.most - extent.least <= kMostSteps;
  const double step = !extent.is_whole ? round : has_few_steps ? 1 : std::max(round, 1.0);
  Bins bins{.are_single_values = extent.is_whole && step == 1};
  const double first = std::floor(extent.least / step);
  do {
    bins.starts.push_back((first + static_cast<double>(bins.starts.size())) * step);
  } while ((first + static_cast<double>(bins.starts.size())) * step <= extent.most);
  return bins;
}

std::string in_short(double value) {
  const bool is_count = value >= 0 && value < 1e7 && value == std::floor(value);
  return is_count ? with_commas(static_cast<std::uint64_t>(value)) : brief(value);
}

std::string start_of(const Bins& bins, std::size_t i) {
  return bins.grow ? in_short(bins.starts[i]) : fmt::format("{:.6g}", bins.starts[i]);
}

// Of bins that grow, only those that start at a round number have one.
std::string tick_of(const Bins& bins, std::size_t i) {
  const double start = bins.starts[i];
  const auto is_whole = [](double power) { return std::abs(power - std::round(power)) < 1e-9; };
  const bool is_round = !bins.grow || start == 0 || is_whole(std::log10(start)) || is_whole(std::log2(start));
  return is_round ? start_of(bins, i) : "";
}

std::string range_of(const Bins& bins, std::size_t i) {
  if (bins.are_single_values || (bins.grow && bins.starts[i] == 0)) return start_of(bins, i);
  return start_of(bins, i) + (i + 1 < bins.starts.size() ? " to under " + start_of(bins, i + 1) : " or more");
}

Section count_table(const Population& population, const Bins& bins, const std::vector<std::uint64_t>& counts) {
  std::vector<std::vector<Cell>> rows;
  std::uint64_t so_far = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    so_far += counts[i];
    if (counts[i] > 0) rows.push_back({{range_of(bins, i), bins.starts[i]}, count_cell(counts[i]), count_cell(so_far)});
  }
  return {fmt::format("The {} at each {}", population.things, population.measure), "From the nearest outwards.",
          table({{population.measure, true}, {population.things, true, true}, {"so far", true}}, rows)};
}

}  // namespace

std::vector<Section> distribution(const Graph<>& graph, const Population& population) {
  const Communicator& communicator = graph.communicator();
  const auto for_each_value = [&](const auto& visit) {
    for (VertexId id = graph.owned().begin; id < graph.owned().end; ++id) {
      if (const std::optional<double> value = population.value_of(id)) visit(*value);
    }
  };
  Extent extent;
  for_each_value([&](double value) { extent = extent + Extent::of(value); });
  extent = communicator.sum(extent);
  const std::string title = fmt::format("Distribution of {} among {}", population.measure, population.things);
  if (extent.finite == 0) return {{title, "There is no value to show."}};

  const Bins bins = choose_bins(extent, population.are_distances);
  std::vector<std::uint64_t> counts(bins.starts.size());
  for_each_value([&](double value) {
    if (!std::isfinite(value)) return;
    ++counts[std::upper_bound(bins.starts.begin() + 1, bins.starts.end(), value) - bins.starts.begin() - 1];
  });
  const HostArray<std::uint64_t> all = communicator.all_gather_each<std::uint64_t>(counts);
  std::ranges::fill(counts, 0);
  for (std::size_t i = 0; i < all.size(); ++i) counts[i % counts.size()] += all[i];

  std::vector<Bar> bars;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const std::string tip = fmt::format("{} at {}: {}", population.things, range_of(bins, i), with_commas(counts[i]));
    bars.push_back({tick_of(bins, i), tip, counts[i]});
  }
  const char* const infinite = population.are_distances ? "not reached" : "at inf";
  std::vector<Section> sections{
      {title,
       fmt::format(
           "{} from {} to {}, with a mean of {}.{}", counted(extent.finite, "value"), in_short(extent.least),
           in_short(extent.most), brief(extent.sum / static_cast<double>(extent.finite)),
           extent.infinite > 0 ? fmt::format(" Not shown: {} {}.", with_commas(extent.infinite), infinite) : ""),
       bar_plot(bars, !bins.are_single_values, population.measure + (bins.grow ? " (log scale)" : ""),
                population.things)}};
  if (population.are_distances) sections.push_back(count_table(population, bins, counts));
  return sections;
}

}  // namespace alhena::app::detail
