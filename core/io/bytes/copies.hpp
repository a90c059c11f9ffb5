// Whether ranks see the same bytes at a path. Each reads only its share of an input, so copies on nodes' own disks that
// differ would give a graph that is none of them.
#pragma once

#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"

namespace alhena::detail {

// How a rank's file stands to that of the first rank that can read one.
enum class Copy { same_file, equal, different, unreadable };

// Each rank's verdict. One file on a shared file system is known by its inode and times, and is not read. Copies are
// read in full, each by the ranks that share it. Collective, and throws JobError.
std::vector<Copy> compare_copies(const Communicator& communicator, const std::string& path);

// Throws JobError unless every rank has the root's bytes, or the root has a pipe that it alone reads. Collective.
void require_same_file(const Communicator& communicator, const std::string& path);

}  // namespace alhena::detail
