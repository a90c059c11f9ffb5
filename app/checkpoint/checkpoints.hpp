// A job's checkpoints: which to resume from, when to save, and when to stop. Every member is collective.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "alhena/app/checkpoint/folder.hpp"
#include "alhena/app/checkpoint/manifest.hpp"
#include "alhena/app/checkpoint/parts.hpp"
#include "alhena/app/checkpoint/settings.hpp"
#include "alhena/app/console.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/core/engine/loop.hpp"

namespace alhena::app::detail {

// A loop's state in host memory.
struct Snapshot {
  std::vector<StateColumn> columns;
  std::string values;
};

class Checkpoints {
 public:
  // Takes the folder, and from now on catches TERM and USR1. Refuses all that can be refused before the graph is read.
  Checkpoints(Communicator communicator, Console& console, const CheckpointOptions& options, std::uint64_t repeat);

  // Refuses checkpoints of any other graph.
  void set_graph(std::string fingerprint, IdRange owned);

  // Fills the snapshot, which has the loop's shape, from the newest sound checkpoint, and returns that one's round.
  std::optional<Round> restore(std::uint64_t loop, Snapshot& snapshot);

  // Saves what `take` gives if the time has come, the loop is done, or any rank has had a signal. Then throws Stopped
  // for a signal, unless the loop is done. A save that fails is only a warning while the job can go on.
  void end_round(std::uint64_t loop, const Round& round, const std::function<Snapshot()>& take);

 private:
  struct Saved {
    std::uint64_t serial;
    Manifest manifest;
  };

  void take_folder();
  void read_manifests();
  [[noreturn]] void refuse(const std::string& what, const std::string& theirs, const std::string& ours) const;
  std::string read_parts(const Saved& saved, Snapshot& snapshot) const;
  void save(std::uint64_t loop, const Round& round, const Snapshot& snapshot);
  void write(std::uint64_t serial, const Manifest& manifest, const Snapshot& snapshot) const;
  void tidy() const;

  Communicator communicator_;
  Console& console_;
  CheckpointFolder folder_;
  double interval_;
  Manifest ours_;  // whose checkpoints these are
  IdRange owned_;
  std::vector<Saved> saved_;  // those not known to be damaged, oldest first
  std::uint64_t last_serial_ = 0;
  alhena::detail::Stopwatch since_save_;
  bool has_met_damage_ = false;
  bool has_failed_ = false;  // in the last save
};

}  // namespace alhena::app::detail
