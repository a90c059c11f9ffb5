#include "alhena/gpu/resources.hpp"

#include "alhena/core/base/error.hpp"

namespace alhena::detail {

GpuResources::GpuResources(const Shard& shard, GpuOptions options)
    : owned_(shard.owned().size()),
      max_degree_(std::max<std::size_t>(shard.census.max_degree, shard.communicator.size())),
      communicator_(shard.communicator),
      options_(std::move(options)) {
  const CardChoice choice =
      options_.card ? CardChoice{options_.card} : choose_card(communicator_, CardDemand::own_or_shared);
  options_.card = choice.card;
  communicator_.agree([&] {
    const std::string obstacle = choice.card ? gpu_shortfall(shard, options_) : choice.reason;
    if (!obstacle.empty()) throw Error("cannot use a GPU: " + obstacle, ErrorKind::device);
    device_ = std::make_shared<Device>(options_);
    memory_ = std::make_unique<BulkMemory>(device_, gpu_vertex_bytes(shard, options_), options_);
    edges_ = std::make_unique<DeviceEdges>(*memory_, shard, options_.tuning);
    unsettled_ = {device_, 0};
  });
}

void GpuResources::lay_out(std::size_t side, Layouts wanted) {
  if (wanted.pull && !edges_->side(side).pull) unsettled_ = {device_, owned_};
  edges_->lay_out(side, wanted);
}

// Such an engine is short-lived, and NCCL takes longer to start than it would save.
GpuOptions GpuResources::spare_options() const {
  GpuOptions spare = options_;
  spare.memory_limit = device_->budget() - device_->used();
  spare.nccl_library = "none";
  return spare;
}

std::vector<std::string> GpuResources::remarks() const {
  std::vector<std::string> remarks;
  if (communicator_.size() > 1) remarks.push_back("Values travel " + link_->description());
  for (std::string& remark : memory_->remarks()) remarks.push_back(std::move(remark));
  return remarks;
}

}  // namespace alhena::detail
