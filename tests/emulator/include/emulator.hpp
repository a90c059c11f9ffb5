// A test's controls over the kernel emulator. Product code never includes this.
#pragma once

#include <cstdint>

namespace alhena::emulator {

enum class Driver { kCurrent, kOld, kNone };

// The order in which blocks, warps and lanes take their turns.
enum class Order { kForward, kReverse, kRandom };

// Each starts from the environment variable beside it. A test may change it at any time.
struct Settings {
  int cards = 1;                                      // ALHENA_EMULATOR_CARDS, before CUDA_VISIBLE_DEVICES selects
  std::uint64_t card_bytes = std::uint64_t{4} << 30;  // ALHENA_EMULATOR_MEMORY, in bytes
  Driver driver = Driver::kCurrent;                   // ALHENA_EMULATOR_DRIVER: current, old or none
  Order order = Order::kRandom;                       // ALHENA_EMULATOR_ORDER: forward, reverse or random
  std::uint64_t seed = 1;                             // ALHENA_EMULATOR_SEED; every launch advances it
  int old_cards = 0;   // ALHENA_EMULATOR_OLD_CARDS: the first so many are V100s, with no kernels
  int busy_cards = 0;  // ALHENA_EMULATOR_BUSY_CARDS: the first so many refuse to be opened
};

Settings& settings();

// Counted when the work is enqueued. `counters() = {}` starts again.
struct Counters {
  std::uint64_t launches = 0;
  std::uint64_t fills = 0;  // by cudaMemset
  std::uint64_t copies = 0;
  std::uint64_t waits = 0;  // by the host, for a stream, an event or the card
  std::uint64_t bytes_to_device = 0;
  std::uint64_t bytes_to_host = 0;
  std::uint64_t bytes_within_device = 0;
  std::uint64_t peak_device_bytes = 0;
  std::uint64_t atomics = 0;  // loads and stores included, and counted when they run
};

Counters& counters();

// What is allocated now, on all cards.
std::uint64_t device_bytes();

// Lets the host touch device memory while it lives, as a stand-in for a device library must. It waits for no stream.
class DeviceAccess {
 public:
  DeviceAccess();
  DeviceAccess(const DeviceAccess&) = delete;
  DeviceAccess& operator=(const DeviceAccess&) = delete;
  ~DeviceAccess();
};

}  // namespace alhena::emulator
