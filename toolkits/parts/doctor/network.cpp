#include "toolkits/parts/doctor/network.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <limits>

#include "alhena/app/launch.hpp"
#include "alhena/core/base/stopwatch.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

constexpr int kClockReadings = 32;

// The best of these trials counts, as a busy host can only slow one down. A link that has had its time skips the rest.
constexpr std::size_t kMebibyte = std::size_t{1} << 20;
constexpr std::array kTrialBytes{kMebibyte, 4 * kMebibyte, 16 * kMebibyte, 16 * kMebibyte, 16 * kMebibyte};
constexpr double kSecondsPerLink = 0.4;

// A firewall that drops packets costs this wait. It allows a name server one retry, which comes after 5 s.
constexpr int kSecondsToConnect = 10;

double wall_clock() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

void pass(const Communicator& communicator, int to, std::span<const std::byte> sent, int from,
          std::span<std::byte> received) {
  core::Sends sends(communicator.size());
  core::Receives receives(communicator.size());
  sends[to] = sent;
  receives[from] = received;
  communicator.start(sends, receives)->wait();
}

}  // namespace

// The root reads its clock after this rank's `before` and before its `after`, so each round bounds the difference.
Skew measure_skew(const Communicator& communicator) {
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
  for (int reading = 0; reading < kClockReadings; ++reading) {
    const double before = wall_clock();
    communicator.barrier();
    const double roots = communicator.all_gather(wall_clock())[0];
    const double after = wall_clock();
    least = std::max(least, before - roots);
    most = std::min(most, after - roots);
  }
  return communicator.is_root() ? Skew{} : Skew{(least + most) / 2, (most - least) / 2};
}

// Ranks send in turns, so that none sends and receives at once: the even, the odd, and the last of an odd number. The
// sender's clock runs until a receipt is back, so buffers on the way add nothing.
double bytes_per_second_to_next_rank(const Communicator& communicator) {
  const int rank = communicator.rank();
  const int size = communicator.size();
  const int next = (rank + 1) % size;
  const int previous = (rank + size - 1) % size;
  const int my_turn = size % 2 == 1 && next == 0 ? 2 : rank % 2;
  HostArray<std::byte> memory(kTrialBytes.back(), std::byte{1});
  const std::span<std::byte> buffer(memory);
  double best = 0;
  double spent = 0;
  for (int turn = 0; turn < 2 + size % 2; ++turn) {
    for (const std::size_t bytes : kTrialBytes) {
      const std::size_t sent = turn == my_turn && spent < kSecondsPerLink ? bytes : 0;
      const std::size_t received = communicator.all_gather(sent)[previous];
      const core::Stopwatch watch;
      pass(communicator, next, buffer.first(sent), previous, buffer.first(received));
      pass(communicator, previous, buffer.first(received > 0 ? 1 : 0), next, buffer.first(sent > 0 ? 1 : 0));
      if (sent == 0) continue;
      const double seconds = watch.seconds();
      spent += seconds;
      best = std::max(best, static_cast<double>(sent) / seconds);
    }
  }
  return best;
}

// A second watchdog connects just as the job's does, and acts on nothing.
std::string unwatched_rank(const Communicator& communicator) {
  const int patience = std::min(link_patience(communicator), kSecondsToConnect);
  if (patience == 0) return "";
  const auto ignore = [](const auto&...) {};
  const Watchdog trial(communicator, patience, {.end = ignore, .say = ignore, .has_mpi_answered = [] { return true; }});
  std::string unreached = trial.unreached_rank();
  communicator.barrier();  // so that it listens until all have called
  return unreached;
}

}  // namespace alhena::app::detail
