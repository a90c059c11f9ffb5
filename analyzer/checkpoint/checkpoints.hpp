// A job's checkpoints: which to resume from, when to save, and when to stop. Every member is collective.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "alhena/analyzer/checkpoint/folder.hpp"
#include "alhena/analyzer/checkpoint/manifest.hpp"
#include "alhena/analyzer/checkpoint/parts.hpp"
#include "alhena/analyzer/checkpoint/settings.hpp"
#include "alhena/analyzer/notices.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/core/engine/loop.hpp"

namespace alhena::detail {

// A loop's state in host memory.
struct Snapshot {
  std::vector<StateColumn> columns;
  std::string values;
};

struct CheckpointPlan {
  std::string folder;
  double seconds_between_saves;
  std::string program;
  std::vector<Setting> settings;

  NoticeListener notice;
  std::function<int()> reason_to_stop;  // above 0 if this rank has one
  // Throws. It gets the greatest of the ranks' reasons, and what was saved, such as "round 3 saved in FOLDER".
  std::function<void(int reason, const std::string& saved)> stop;
  std::string stopping;  // starts the message if that last save fails
};

class Checkpoints {
 public:
  // Takes the folder. Refuses all that can be refused before the graph is read.
  Checkpoints(Communicator communicator, CheckpointPlan plan);

  // Refuses checkpoints of any other graph.
  void set_graph(std::string fingerprint, IdRange owned);

  // Fills the snapshot, which has the loop's shape, from the newest sound checkpoint, and returns that one's round.
  std::optional<Round> restore(std::uint64_t loop, Snapshot& snapshot);

  // Saves what `take` gives if the time has come, the loop is done, or any rank has a reason to stop. Then stops for
  // that reason, unless the loop is done. A save that fails is only a warning while the job can go on.
  void end_round(std::uint64_t loop, const Round& round, const std::function<Snapshot()>& take);

 private:
  struct Saved {
    std::uint64_t serial;
    Manifest manifest;
  };

  void warn(const std::string& line) const { plan_.notice(Notice::warning, line); }
  void take_folder();
  void read_manifests();
  [[noreturn]] void refuse(const std::string& what, const std::string& theirs, const std::string& ours) const;
  std::string read_parts(const Saved& saved, Snapshot& snapshot) const;
  void save(std::uint64_t loop, const Round& round, const Snapshot& snapshot);
  void write(std::uint64_t serial, const Manifest& manifest, const Snapshot& snapshot) const;
  void tidy() const;

  Communicator communicator_;
  CheckpointPlan plan_;
  CheckpointFolder folder_;
  Manifest ours_;  // whose checkpoints these are
  IdRange owned_;
  std::vector<Saved> saved_;  // those not known to be damaged, oldest first
  std::uint64_t last_serial_ = 0;
  Stopwatch since_save_;
  bool has_met_damage_ = false;
  bool has_failed_ = false;  // in the last save
};

}  // namespace alhena::detail
