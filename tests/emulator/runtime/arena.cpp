#include "arena.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <bit>
#include <csignal>
#include <cstring>
#include <string_view>

#include "runtime.hpp"
#include "sanitizers.hpp"

namespace alhena::emulator::detail {
namespace {

constexpr std::size_t kArenaBytes = std::size_t{32} << 30;
constexpr std::size_t kGuardBytes = 256;  // also cudaMalloc's alignment

// A slot is used again only after this many others of its size were freed, so that a stale pointer hits poison.
constexpr std::size_t kQuarantinedSlots = 4;

struct sigaction earlier_handler;

std::size_t slot_bytes(std::size_t bytes) { return std::bit_ceil(bytes + kGuardBytes); }

// Names the cause, then lets the access fault again under the earlier handler, which may print a stack.
void explain_segfault(int signal, siginfo_t* details, void* /*context*/) {
  constexpr std::string_view kMessage = "emulator: the host touched device memory, or a kernel ran far past its own\n";
  if (Arena::instance().contains(details->si_addr)) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  }
  sigaction(signal, &earlier_handler, nullptr);
}

void protect(char* start, std::size_t bytes, int access) {
  if (mprotect(start, bytes, access) != 0) fault("cannot change the protection of device memory");
}

}  // namespace

Arena& Arena::instance() {
  static Arena& arena = *new Arena;  // outlives statics that own device memory
  return arena;
}

Arena::Arena()
    : start_(static_cast<char*>(
          mmap(nullptr, kArenaBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))),
      used_(kGuardBytes) {
  if (start_ == MAP_FAILED) fault("cannot reserve addresses for device memory");
  poison(start_, used_);
  struct sigaction handler {};
  handler.sa_sigaction = explain_segfault;
  handler.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &handler, &earlier_handler);
}

bool Arena::contains(const void* address) const {
  return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(start_) < kArenaBytes;
}

char* Arena::take(std::size_t bytes) {
  const std::size_t slot = slot_bytes(bytes);
  std::deque<char*>& free_slots = free_slots_[slot];
  char* memory = start_ + used_;
  if (free_slots.size() > kQuarantinedSlots) {
    memory = free_slots.front();
    free_slots.pop_front();
  } else if (slot <= kArenaBytes - used_) {
    used_ += slot;
    poison(memory, slot);
  } else {
    return nullptr;
  }
  unpoison(memory, bytes);
  unfilled_[memory] = bytes;
  if (opened_ > 0) open();
  return memory;
}

void Arena::give_back(char* memory, std::size_t bytes) {
  unfilled_.erase(memory);
  poison(memory, slot_bytes(bytes));
  free_slots_[slot_bytes(bytes)].push_back(memory);
}

void Arena::open() {
  if (opened_ < used_) protect(start_, opened_ = used_, PROT_READ | PROT_WRITE);
  for (const auto& [memory, bytes] : unfilled_) std::memset(memory, kGarbage, bytes);
  unfilled_.clear();
}

void Arena::close() {
  if (opened_ > 0 && holders == 0) protect(start_, std::exchange(opened_, 0), PROT_NONE);
}

}  // namespace alhena::emulator::detail

alhena::emulator::DeviceAccess::DeviceAccess() {
  ++detail::Arena::instance().holders;
  detail::Arena::instance().open();
}

alhena::emulator::DeviceAccess::~DeviceAccess() {
  --detail::Arena::instance().holders;
  detail::Arena::instance().close();
}
