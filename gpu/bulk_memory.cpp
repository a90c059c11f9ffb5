#include "alhena/gpu/bulk_memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace alhena::detail {

BulkMemory::BulkMemory(std::shared_ptr<Device> device, std::uint64_t reserved, const GpuOptions& options)
    : device_(std::move(device)),
      reserved_(std::min(reserved, device_->budget())),
      is_limited_(options.memory_limit == device_->budget()) {}

// An allocation is rounded up to whole words.
std::uint64_t BulkMemory::room_for_edges() const {
  return std::min(device_->budget() - reserved_ - edges_on_card_, free_bytes() / 4 * 4);
}

std::uint64_t BulkMemory::room_for_work() const {
  return std::max(small_beside_free(), free_bytes() - std::min(free_bytes(), reserved_));
}

Place BulkMemory::place_edges(std::uint64_t bytes) {
  const bool fits = bytes <= room_for_edges();
  (fits ? edges_on_card_ : edges_on_host_) += bytes;
  return fits ? Place::card : Place::pinned_host;
}

Place BulkMemory::place_work(std::uint64_t bytes, const char* what) {
  if (bytes <= room_for_work()) return Place::card;
  first_shortfalls_.try_emplace(what, Shortfall{bytes, room_for_work()});
  return Place::pinned_host;
}

std::vector<std::string> BulkMemory::remarks() const {
  const char* const remedy =
      is_limited_ ? "Raise the limit on GPU memory, or use more GPUs" : "Use more GPUs, or ones with more free memory";
  std::vector<std::string> remarks;
  if (edges_on_host_ > 0) {
    remarks.push_back(fmt::format(
        "{} of edges did not fit on the card, and are streamed from host memory, which is slower: the vertex state "
        "leaves {} of {} for edges. {}",
        describe_bytes(edges_on_host_), describe_bytes(device_->budget() - reserved_),
        describe_bytes(device_->budget()), remedy));
  }
  for (const auto& [what, shortfall] : first_shortfalls_) {
    remarks.push_back(fmt::format(
        "The {} did not fit on the card, and went to host memory, which is slower: {} was needed, with room for {}. {}",
        what, describe_bytes(shortfall.need), describe_bytes(shortfall.room), remedy));
  }
  return remarks;
}

}  // namespace alhena::detail
