#include "alhena/core/base/memory.hpp"

#include <fmt/format.h>
#include <numa.h>
#include <numaif.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <climits>
#include <cstdlib>
#include <fstream>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/memory_limit.hpp"
#include "alhena/core/base/types.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;
constexpr std::size_t kCacheLine = 64;

std::size_t round_up(std::size_t bytes, std::size_t unit) { return divide_up(bytes, unit) * unit; }

// One bit for each NUMA node that has a CPU in the process's mask.
unsigned long usable_nodes() {
  cpu_set_t cpus;
  if (numa_available() < 0 || sched_getaffinity(getpid(), sizeof cpus, &cpus) != 0) return 0;
  unsigned long nodes = 0;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    const int node = CPU_ISSET(cpu, &cpus) ? numa_node_of_cpu(cpu) : -1;
    if (node >= 0 && node < static_cast<int>(sizeof nodes * CHAR_BIT)) nodes |= 1UL << node;
  }
  return nodes;
}

// Threads take work as they come free, so no page has a home thread, and interleaving uses every memory controller.
// Both calls are advice: where the kernel refuses them, the memory is still good. An end that would use under a quarter
// of a huge page is as quick to get in small ones.
void place(void* memory, std::size_t bytes) {
  static const unsigned long nodes = usable_nodes();
  madvise(memory, round_up(bytes - kHugePage / 4, kHugePage), MADV_HUGEPAGE);
  if (std::popcount(nodes) > 1) mbind(memory, bytes, MPOL_INTERLEAVE, &nodes, sizeof nodes * CHAR_BIT + 1, 0);
}

// Maps one huge page more than asked, and gives back the ends so that what remains is aligned.
void* map_huge_pages(std::size_t bytes) {
  void* mapped = mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t lead = round_up(address, kHugePage) - address;
  char* aligned = static_cast<char*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(aligned + bytes, kHugePage - lead);
  return aligned;
}

}  // namespace

void* allocate(std::size_t bytes) {
  if (bytes == 0) return nullptr;
  void* memory = bytes < kHugePage ? std::aligned_alloc(kCacheLine, round_up(bytes, kCacheLine))
                                   : map_huge_pages(round_up(bytes, kHugePage));
  if (memory == nullptr) {
    throw Error(fmt::format("out of memory: could not get another {}. Use more nodes, or raise the job's memory limit",
                            describe_bytes(bytes)),
                ErrorKind::memory);
  }
  if (bytes >= kHugePage) place(memory, bytes);
  return memory;
}

void discard(void* memory, std::size_t bytes) {
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(memory) % kHugePage;
  if (bytes > lead) madvise(static_cast<char*>(memory) + lead, (bytes - lead) / kHugePage * kHugePage, MADV_DONTNEED);
}

// The file's huge pages line up with memory's, so that the system can map each with one entry.
void* map_file(int descriptor, std::uint64_t offset, std::size_t bytes) {
  const std::size_t lead = offset % kHugePage;
  const std::size_t whole = round_up(lead + bytes, kHugePage);
  void* const room = bytes < kHugePage ? nullptr : map_huge_pages(whole);
  if (room == nullptr) return nullptr;
  if (mmap(room, whole, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED, descriptor,
           static_cast<off_t>(offset - lead)) == MAP_FAILED) {
    munmap(room, whole);
    return nullptr;
  }
  madvise(room, whole, MADV_HUGEPAGE);  // what is not yet cached is then read in long runs
  return static_cast<char*>(room) + lead;
}

void release(void* memory, std::size_t bytes) noexcept {
  if (bytes < kHugePage) {
    std::free(memory);
  } else {
    const std::size_t lead = reinterpret_cast<std::uintptr_t>(memory) % kHugePage;
    munmap(static_cast<char*>(memory) - lead, round_up(lead + bytes, kHugePage));
  }
}

void require_memory(std::uint64_t bytes, std::string_view purpose) {
  const std::uint64_t allowed = allowed_bytes();
  if (bytes <= allowed) return;
  const bool is_limited = allowed < installed_bytes();
  throw Error(fmt::format("{} needs {} on one rank, and {} {}. Use more nodes{}", purpose, describe_bytes(bytes),
                          is_limited ? "the job may use" : "this machine has", describe_bytes(allowed),
                          is_limited ? ", or raise the job's memory limit" : ""),
              ErrorKind::memory);
}

std::uint64_t installed_bytes() { return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)); }

// The peak that getrusage gives starts at that of the process which started this one.
std::uint64_t peak_resident_bytes() {
  std::ifstream status("/proc/self/status");
  std::uint64_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kibibytes;
  }
  return kibibytes * 1024;
}

std::string describe_bytes(std::uint64_t bytes) {
  constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  const auto unit = static_cast<std::size_t>(std::bit_width(bytes | 1) - 1) / 10;
  const double scaled = static_cast<double>(bytes) / static_cast<double>(std::uint64_t{1} << (10 * unit));
  return fmt::format("{:.{}f} {}", scaled, unit == 0 ? 0 : 1, kUnits[unit]);
}

}  // namespace alhena::detail
