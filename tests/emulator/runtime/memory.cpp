// Allocations, copies between them, and the search for pointers that a card could not follow.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <vector>

#include "arena.hpp"
#include "runtime.hpp"
#include "sanitizers.hpp"

using namespace alhena::emulator;
using namespace alhena::emulator::detail;

namespace {

constexpr int kPinned = -1;

struct Allocation {
  std::size_t bytes;
  int card;  // or kPinned
};

struct Ledger {
  std::map<const char*, Allocation> allocations;
  std::map<int, std::uint64_t> used;  // by card
};

Ledger& ledger() {
  static Ledger& all = *new Ledger;  // outlives statics that own device memory
  return all;
}

// The allocation that holds all of the range. An empty range may lie at its end.
const Allocation* holder(const void* memory, std::size_t bytes) {
  const auto* start = static_cast<const char*>(memory);
  const auto after = ledger().allocations.upper_bound(start);
  if (after == ledger().allocations.begin()) return nullptr;
  const auto& [base, allocation] = *std::prev(after);
  const auto offset = static_cast<std::size_t>(start - base);
  return offset <= allocation.bytes && bytes <= allocation.bytes - offset ? &allocation : nullptr;
}

enum class Space { kDevice, kPinnedHost, kPageable, kOutOfBounds };

Space space_of(const void* memory, std::size_t bytes) {
  if (const Allocation* found = holder(memory, bytes))
    return found->card == kPinned ? Space::kPinnedHost : Space::kDevice;
  const bool overruns = Arena::instance().contains(memory) || holder(memory, 1) != nullptr;
  return overruns || memory == nullptr ? Space::kOutOfBounds : Space::kPageable;
}

// Takes the allocation that starts at `memory` off the books and returns its size, or 0 if there is none of that kind.
std::size_t forget(const void* memory, bool pinned) {
  const auto found = ledger().allocations.find(static_cast<const char*>(memory));
  if (found == ledger().allocations.end() || (found->second.card == kPinned) != pinned) return 0;
  const Allocation allocation = found->second;
  if (!pinned) ledger().used[allocation.card] -= allocation.bytes;
  ledger().allocations.erase(found);
  return allocation.bytes;
}

std::uint64_t free_bytes() {
  return settings().card_bytes - std::min(settings().card_bytes, ledger().used[current_card()]);
}

// Whether a word of unknown type is an address in this process. Programs, heaps and stacks lie high, above ordinary
// integers and below ordinary doubles. Sanitizers reserve terabytes there, so with them only pages in use count.
bool is_host_address(char* word) {
  constexpr std::uintptr_t kLowest = std::uintptr_t{5} << 44;
  const auto address = reinterpret_cast<std::uintptr_t>(word);
  unsigned char resident = 0;
  if (address < kLowest || mincore(word - address % getpagesize(), 1, &resident) != 0) return false;
  return (resident & 1) != 0 || !(checks_addresses() || checks_races());
}

}  // namespace

std::uint64_t alhena::emulator::device_bytes() {
  std::uint64_t total = 0;
  for (const auto& [card, bytes] : ledger().used) total += bytes;
  return total;
}

void alhena::emulator::detail::check_pointers(const Argument& argument) {
  if (!argument.may_hold_pointers) return;
  for (std::size_t offset = 0; offset < argument.size; offset += sizeof(char*)) {
    char* word = nullptr;
    std::memcpy(&word, static_cast<const char*>(argument.bytes) + offset, sizeof word);
    if (const Allocation* found = holder(word, 0)) {
      if (found->card != kPinned && found->card != current_card()) fault("a kernel was given another card's memory");
    } else if (!Arena::instance().contains(word) && is_host_address(word)) {
      fault("a kernel was given a pointer to pageable host memory");
    }
  }
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  if (const cudaError_t error = require_card()) return error;
  *free = free_bytes();
  *total = settings().card_bytes;
  return cudaSuccess;
}

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  *memory = nullptr;
  if (const cudaError_t error = require_card(); error != cudaSuccess || bytes == 0) return error;
  char* taken = bytes <= free_bytes() ? Arena::instance().take(bytes) : nullptr;
  if (taken == nullptr) return fail(cudaErrorMemoryAllocation);
  ledger().allocations[taken] = {bytes, current_card()};
  ledger().used[current_card()] += bytes;
  counters().peak_device_bytes = std::max(counters().peak_device_bytes, device_bytes());
  *memory = taken;
  return cudaSuccess;
}

cudaError_t cudaMallocAsync(void** memory, std::size_t bytes, cudaStream_t stream) {
  if (const cudaError_t error = enqueue(stream, [] {})) return error;
  return cudaMalloc(memory, bytes);
}

cudaError_t cudaFree(void* memory) {
  if (memory == nullptr) return require_card();
  if (const cudaError_t error = cudaDeviceSynchronize()) return error;
  const std::size_t bytes = forget(memory, false);
  if (bytes == 0) return fail(cudaErrorInvalidValue);
  Arena::instance().give_back(static_cast<char*>(memory), bytes);
  return cudaSuccess;
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  if (memory == nullptr) return require_card();
  const std::size_t bytes = forget(memory, false);
  if (bytes == 0) return fail(cudaErrorInvalidValue);
  return enqueue(stream, [=] { Arena::instance().give_back(static_cast<char*>(memory), bytes); });
}

cudaError_t cudaMallocHost(void** memory, std::size_t bytes) {
  *memory = nullptr;
  if (const cudaError_t error = require_card(); error != cudaSuccess || bytes == 0) return error;
  if (posix_memalign(memory, 256, bytes) != 0) return fail(cudaErrorMemoryAllocation);
  std::memset(*memory, kGarbage, bytes);
  ledger().allocations[static_cast<char*>(*memory)] = {bytes, kPinned};
  return cudaSuccess;
}

cudaError_t cudaHostAlloc(void** memory, std::size_t bytes, unsigned /*flags*/) {
  return cudaMallocHost(memory, bytes);
}

cudaError_t cudaFreeHost(void* memory) {
  if (memory == nullptr) return cudaSuccess;
  if (const cudaError_t error = cudaDeviceSynchronize()) return error;
  if (forget(memory, true) == 0) return fail(cudaErrorInvalidValue);
  std::free(memory);
  return cudaSuccess;
}

// Pageable memory is read before the call returns, as the driver stages it. All else waits for the stream.
cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  if (bytes == 0) return require_card();
  const Space source = space_of(from, bytes);
  const Space target = space_of(to, bytes);
  const bool from_device = source == Space::kDevice;
  const bool to_device = target == Space::kDevice;
  const cudaMemcpyKind actual = from_device ? (to_device ? cudaMemcpyDeviceToDevice : cudaMemcpyDeviceToHost)
                                            : (to_device ? cudaMemcpyHostToDevice : cudaMemcpyHostToHost);
  if (source == Space::kOutOfBounds || target == Space::kOutOfBounds || (kind != actual && kind != cudaMemcpyDefault)) {
    return fail(cudaErrorInvalidValue);
  }
  ++counters().copies;
  if (from_device) (to_device ? counters().bytes_within_device : counters().bytes_to_host) += bytes;
  if (to_device && !from_device) counters().bytes_to_device += bytes;

  std::vector<char> staged;
  if (source == Space::kPageable) staged.assign(static_cast<const char*>(from), static_cast<const char*>(from) + bytes);
  return enqueue(stream, [to, from, bytes, staged = std::move(staged)] {
    Arena::instance().open();
    std::memcpy(to, staged.empty() ? from : staged.data(), bytes);
  });
}

// Even this form may return before a copy to the device, from the device or from pageable memory, has landed.
cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  if (const cudaError_t error = cudaMemcpyAsync(to, from, bytes, kind)) return error;
  const bool waits = space_of(to, bytes) != Space::kDevice || space_of(from, bytes) == Space::kPinnedHost;
  return waits ? cudaStreamSynchronize(nullptr) : cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* memory, int byte, std::size_t bytes, cudaStream_t stream) {
  if (bytes == 0) return require_card();
  if (holder(memory, bytes) == nullptr) return fail(cudaErrorInvalidValue);
  ++counters().fills;
  return enqueue(stream, [=] {
    Arena::instance().open();
    std::memset(memory, byte, bytes);
  });
}

cudaError_t cudaMemset(void* memory, int byte, std::size_t bytes) { return cudaMemsetAsync(memory, byte, bytes); }
