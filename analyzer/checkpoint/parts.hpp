// A checkpoint's vertex arrays, in one file for each rank that saved them. A file is a run of blocks with a checksum
// each, so that a job of any other shape reads and checks little beyond what it needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/base/types.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::detail {

// An item for each of this rank's vertices, in id order.
struct StateColumn {
  std::size_t item_bytes;
  HostArray<std::byte> bytes;
};

// The columns cover `ids`.
void write_part(OutputFile& file, std::uint64_t key, IdRange ids, std::span<const StateColumn> columns);

// The file covers `stored`, and the columns `wanted`. Copies what the two share, and returns what is wrong with the
// file, or nothing. A file that is there but cannot be read may be sound, so that throws Error.
std::string read_part(const std::string& path, std::uint64_t key, IdRange stored, IdRange wanted,
                      std::span<StateColumn> columns);

}  // namespace alhena::detail
