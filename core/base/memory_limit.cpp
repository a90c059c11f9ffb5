#include "alhena/core/base/memory_limit.hpp"

#include <algorithm>
#include <fstream>

#include "alhena/core/base/memory.hpp"

namespace alhena::detail {
namespace {

// A group with no limit has no file, or "max" in it. A container may see its own group in the place of the top one.
std::uint64_t least_limit(const std::string& top, const std::string& group, const char* file_name) {
  std::uint64_t least = UINT64_MAX;
  for (std::string folder = top + group;; folder.erase(folder.rfind('/'))) {
    if (std::uint64_t bytes = 0; std::ifstream(folder + file_name) >> bytes) least = std::min(least, bytes);
    if (folder == top) return least;
  }
}

}  // namespace

// Version 1 lists the group as "4:memory:/slurm/job_7", and version 2 as "0::/slurm/job_7".
std::uint64_t allowed_bytes(const std::string& root) {
  std::uint64_t bytes = installed_bytes();
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::size_t colon = line.find(":/");
    if (colon == std::string::npos) continue;
    const std::string hierarchy = line.substr(0, colon);
    const std::string group = line.substr(colon + 1);
    if (hierarchy == "0:") {
      bytes = std::min(bytes, least_limit(root + "/sys/fs/cgroup", group, "/memory.max"));
    } else if (hierarchy.find("memory") != std::string::npos) {
      bytes = std::min(bytes, least_limit(root + "/sys/fs/cgroup/memory", group, "/memory.limit_in_bytes"));
    }
  }
  return bytes;
}

}  // namespace alhena::detail
