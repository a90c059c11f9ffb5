#include "alhena/core/io/bytes/shared_output.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::detail {

std::string format_items(IdRange items, const ItemWriter& write) {
  constexpr std::size_t kTaskItems = 4096;
  std::vector<std::string> parts(divide_up(items.size(), kTaskItems));
  parallel_tasks(parts.size(), [&](std::size_t task) {
    const IdRange run = even_share(items.size(), task, parts.size());
    std::string part;
    for (std::uint64_t i = run.begin; i < run.end; ++i) write(items.begin + i, part);
    parts[task] = std::move(part);
  });
  std::string bytes;
  bytes.reserve(parts.empty() ? 0 : parts.size() * parts.back().size());
  for (const std::string& part : parts) bytes += part;
  return bytes;
}

Producer item_producer(IdRange items, ItemWriter write) {
  static constexpr std::uint64_t kPieceItems = 1 << 18;  // some megabytes of text
  return [items, write = std::move(write)]() mutable {
    std::string piece;
    while (piece.empty() && items.size() > 0) {
      const std::uint64_t end = items.begin + std::min(kPieceItems, items.size());
      piece = format_items({std::exchange(items.begin, end), end}, write);
    }
    return piece;
  };
}

Producer bytes_producer(std::string_view bytes) {
  return [bytes]() mutable {
    std::string piece(bytes.substr(0, kPieceBytes));
    bytes.remove_prefix(piece.size());
    return piece;
  };
}

void write_shared(const Communicator& communicator, const std::string& path, std::string_view header,
                  const Producer& produce) {
  std::optional<OutputFile> file;
  communicator.agree([&] {
    if (communicator.is_root()) file.emplace(path).write(header);
  });
  communicator.funnel(produce, [&](std::string_view piece) { file->write(piece); });
  communicator.agree([&] {
    if (file) file->commit();
  });
}

}  // namespace alhena::detail
