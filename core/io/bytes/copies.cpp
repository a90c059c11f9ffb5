#include "alhena/core/io/bytes/copies.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/host.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::detail {
namespace {

constexpr std::uint64_t kBlockBytes = 1 << 18;  // stays in a core's own cache between reading and hashing

// The device number is left out, as each client of a network file system has its own. No copy keeps the change time.
struct Stamp {
  bool is_readable = false;
  std::uint64_t size = 0;
  std::uint64_t file_system = 0;
  std::uint64_t inode = 0;
  std::array<std::int64_t, 4> times{};

  bool operator==(const Stamp&) const = default;
};

Stamp stamp_of(const std::string& path) {
  struct stat file {};
  struct statvfs system {};
  if (stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode) || access(path.c_str(), R_OK) != 0) return {};
  statvfs(path.c_str(), &system);
  return {true,
          static_cast<std::uint64_t>(file.st_size),
          system.f_fsid,
          file.st_ino,
          {file.st_mtim.tv_sec, file.st_mtim.tv_nsec, file.st_ctim.tv_sec, file.st_ctim.tv_nsec}};
}

// A sum over blocks, so that the parts add up to the same however many ranks share the work.
std::uint64_t hash_part(const std::string& path, std::uint64_t part, std::uint64_t parts) {
  const InputFile file(path);
  const IdRange blocks = even_share(divide_up(file.size(), kBlockBytes), part, parts);
  HostArray<std::byte> buffers(thread_count() * kBlockBytes);
  std::atomic<std::uint64_t> sum = 0;
  parallel_tasks(blocks.size(), [&](std::size_t task) {
    const std::uint64_t offset = (blocks.begin + task) * kBlockBytes;
    const auto block =
        std::span(buffers).subspan(thread_number() * kBlockBytes, std::min(kBlockBytes, file.size() - offset));
    file.read(offset, block);
    sum += XXH3_64bits_withSeed(block.data(), block.size(), offset);
  });
  return sum;
}

}  // namespace

std::vector<Copy> compare_copies(const Communicator& communicator, const std::string& path) {
  const Stamp mine = stamp_of(path);
  const HostArray<Stamp> stamps = communicator.all_gather(mine);
  const Stamp* const first = std::ranges::find_if(stamps, &Stamp::is_readable);
  std::vector<Copy> copies;
  for (const Stamp& stamp : stamps) {
    copies.push_back(!stamp.is_readable          ? Copy::unreadable
                     : stamp == *first           ? Copy::same_file
                     : stamp.size == first->size ? Copy::equal
                                                 : Copy::different);
  }
  if (std::ranges::find(copies, Copy::equal) == copies.end()) return copies;

  std::uint64_t part = 0;
  communicator.agree([&] {
    if (copies[communicator.rank()] > Copy::equal) return;
    part = hash_part(path, std::count(stamps.begin(), stamps.begin() + communicator.rank(), mine),
                     std::ranges::count(stamps, mine));
  });
  const HostArray<std::uint64_t> parts = communicator.all_gather(part);
  const auto hash_of = [&](const Stamp& stamp) {
    std::uint64_t sum = 0;
    for (std::size_t rank = 0; rank < stamps.size(); ++rank) sum += stamps[rank] == stamp ? parts[rank] : 0;
    return sum;
  };
  for (std::size_t rank = 0; rank < stamps.size(); ++rank) {
    if (copies[rank] == Copy::equal && hash_of(stamps[rank]) != hash_of(*first)) copies[rank] = Copy::different;
  }
  return copies;
}

void require_same_file(const Communicator& communicator, const std::string& path) {
  if (communicator.size() == 1) return;
  if (communicator.any(communicator.is_root() && (path == "/dev/stdin" || is_stream(path)))) return;
  communicator.agree([&] { const InputFile readable(path); });
  const std::vector<Copy> copies = compare_copies(communicator, path);
  const auto odd = std::ranges::find_if(copies, [](Copy copy) { return copy > Copy::equal; });
  if (odd == copies.end()) return;
  const std::vector<std::string> hosts = communicator.all_gather_text(host_name());
  const auto rank = odd - copies.begin();
  throw JobError(fmt::format(
      "{} is not the same file on rank {} ({}) as on rank 0 ({}). Copy it again, or put it on a shared file system",
      path, rank, hosts[rank], hosts[0]));
}

}  // namespace alhena::detail
