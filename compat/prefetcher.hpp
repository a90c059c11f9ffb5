// A callback spends most of its time waiting for `array[neighbour]`, a few misses at a time. Asking for some hundreds
// of those entries first, in a loop that does nothing else, lets more misses overlap. Which array a callback reads is
// hidden in its code, and nothing is gained where page walks are the limit, as in some virtual machines. So a thread
// now and then tries each array, and none, and keeps to what makes the callback fastest.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail::gemini {

// List entries to prefetch for at a time. With 32, too few misses overlap; with 4,096, lines leave the cache unused.
inline constexpr std::size_t kWindowEntries = 512;

struct VertexArrayPlace {
  const std::byte* items;
  std::size_t item_bytes;

  // For the neighbours in a run of list entries.
  void prefetch(std::span<const std::byte> entries, std::size_t entry_bytes) const {
    for (std::size_t at = 0; at < entries.size(); at += entry_bytes) {
      __builtin_prefetch(items + load<std::uint32_t>(&entries[at]) * item_bytes, 0, 1);
    }
  }
};

// Finds the cheapest of some choices by taking them in turn, and then again whenever things may have changed.
class alignas(64) Trials {
 public:
  explicit Trials(std::size_t choices) : costs_(choices) {}

  bool is_trying() const { return costs_.size() > 1 && rest_ == 0; }
  std::size_t choice() const { return is_trying() ? tried_ % costs_.size() : best_; }

  // One or the other follows each use of a choice.
  void pass() { rest_ -= rest_ > 0 ? 1 : 0; }
  void record(double cost) {
    costs_[choice()][tried_ / costs_.size()] = cost;
    if (++tried_ < kSamples * costs_.size()) return;
    std::vector<double> medians;
    for (Costs& costs : costs_) {
      std::ranges::nth_element(costs, costs.begin() + kSamples / 2);
      medians.push_back(costs[kSamples / 2]);
    }
    const auto least = std::ranges::min_element(medians);
    best_ = *least < kClearGain * medians[0] ? least - medians.begin() : 0;
    // A wrong choice may cost many times the best, so the rest is measured against the trial's cost, not its length.
    const double trial_cost = std::fmin(std::reduce(medians.begin(), medians.end()) / medians[best_], kMostTrialCost);
    rest_ = static_cast<std::size_t>(kRestPerTrial * kSamples * trial_cost);
    tried_ = 0;
  }

 private:
  static constexpr std::size_t kSamples = 15;   // their median ignores an interruption
  static constexpr double kClearGain = 0.9;     // less of a gain over the first choice may be noise
  static constexpr double kRestPerTrial = 100;  // so trials take a hundredth of the time
  static constexpr double kMostTrialCost = 1000;
  using Costs = std::array<double, kSamples>;

  std::vector<Costs> costs_;
  std::size_t best_ = 0;
  std::size_t tried_ = 0;
  std::size_t rest_ = 32;  // a small step is over before the first trial
};

// For one step. Each thread chooses for itself, and no choice changes a result.
class Prefetchers {
 public:
  explicit Prefetchers(std::vector<VertexArrayPlace> arrays)
      : arrays_(std::move(arrays)), trials_(thread_count(), Trials(1 + arrays_.size())) {}

  // Calls prefetch(array) for one array or none, and then work(), whose lists have so many bytes.
  template <class Prefetch, class Work>
  void run(std::size_t bytes, const Prefetch& prefetch, const Work& work) {
    Trials& trials = trials_[thread_number()];
    std::optional<Stopwatch> watch;
    if (trials.is_trying()) watch.emplace();
    if (trials.choice() > 0) prefetch(arrays_[trials.choice() - 1]);
    work();
    watch ? trials.record(watch->seconds() / static_cast<double>(bytes + 1)) : trials.pass();
  }

 private:
  std::vector<VertexArrayPlace> arrays_;
  std::vector<Trials> trials_;
};

}  // namespace alhena::detail::gemini
