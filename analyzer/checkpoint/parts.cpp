#include "alhena/analyzer/checkpoint/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "alhena/core/io/binary/alhena_layout.hpp"

namespace alhena::detail {
namespace {

constexpr VertexId kBlockVertices = 1 << 16;
constexpr std::size_t kChecksumBytes = sizeof(std::uint64_t);

std::string checksum_bytes(std::string_view items, std::uint64_t key, VertexId first) {
  const std::uint64_t sum = alhena_layout::checksum(items, key + first);
  return std::string(bytes_of(std::span(&sum, 1)));
}

IdRange block_at(IdRange ids, std::uint64_t number) {
  const VertexId first = ids.begin + number * kBlockVertices;
  return {first, std::min(first + kBlockVertices, ids.end)};
}

IdRange overlap(IdRange one, IdRange other) {
  const VertexId begin = std::max(one.begin, other.begin);
  return {begin, std::max(begin, std::min(one.end, other.end))};
}

}  // namespace

void write_part(OutputFile& file, std::uint64_t key, IdRange ids, std::span<const StateColumn> columns) {
  for (std::uint64_t number = 0; number < divide_up(ids.size(), kBlockVertices); ++number) {
    const IdRange block = block_at(ids, number);
    std::string bytes;
    for (const auto& [item_bytes, items] : columns) {
      bytes += bytes_of(std::span(&items[(block.begin - ids.begin) * item_bytes], block.size() * item_bytes));
    }
    bytes += checksum_bytes(bytes, key, block.begin);
    file.write(bytes);
  }
}

std::string read_part(const std::string& path, std::uint64_t key, IdRange stored, IdRange wanted,
                      std::span<StateColumn> columns) {
  if (overlap(stored, wanted).size() == 0) return "";
  if (!std::filesystem::exists(path)) return path + " is missing";
  std::size_t vertex_bytes = 0;
  for (const StateColumn& column : columns) vertex_bytes += column.item_bytes;
  const std::uint64_t blocks = divide_up(stored.size(), kBlockVertices);
  const std::uint64_t size = stored.size() * vertex_bytes + blocks * kChecksumBytes;
  const InputFile file(path);
  if (file.size() != size) return fmt::format("{} has {} bytes, not {}", path, file.size(), size);

  for (std::uint64_t number = 0; number < blocks; ++number) {
    const IdRange block = block_at(stored, number);
    const IdRange shared = overlap(block, wanted);
    if (shared.size() == 0) continue;
    const std::uint64_t offset = number * (kBlockVertices * vertex_bytes + kChecksumBytes);
    const std::string bytes = file.read_text(offset, block.size() * vertex_bytes + kChecksumBytes);
    std::string_view items(bytes.data(), bytes.size() - kChecksumBytes);
    if (!bytes.ends_with(checksum_bytes(items, key, block.begin))) {
      return fmt::format("{} fails its checksum at offset {}", path, offset);
    }
    for (auto& [item_bytes, into] : columns) {
      std::memcpy(&into[(shared.begin - wanted.begin) * item_bytes], &items[(shared.begin - block.begin) * item_bytes],
                  shared.size() * item_bytes);
      items.remove_prefix(block.size() * item_bytes);
    }
  }
  return "";
}

}  // namespace alhena::detail
