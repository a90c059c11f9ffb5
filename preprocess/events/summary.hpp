// What the user is told: warnings about the logs, what became of every record, and each graph's size.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "preprocess/events/machines.hpp"

namespace alhena::events {

class Summary {
 public:
  // Warns of damage and of what the logs lack, and describes them.
  Summary(const Corpus& corpus, const Rules& rules, app::Console& console);

  void add(const Tally& tally);
  void add_graph(const std::string& path, const Network& network, std::uint64_t edges, const RelayCensus& census,
                 DegreeLimit limit);
  void add_machines(const std::vector<Machine>& machines);

  // Accounts for every record. Throws JobError if no event was kept.
  void finish();

  void write_stats(const std::string& path) const;

 private:
  void describe_chores() const;

  const Rules& rules_;
  app::Console& console_;
  std::uint64_t records_ = 0;
  std::uint64_t damaged_ = 0;
  std::uint64_t bad_files_ = 0;
  Outcomes outcomes_;
  Findings findings_;
  // Summed over the periods of a split.
  std::uint64_t developers_ = 0;
  std::uint64_t repositories_ = 0;
  std::uint64_t vertices_ = 0;
  std::uint64_t edges_ = 0;
};

}  // namespace alhena::events
