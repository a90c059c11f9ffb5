// The part of the CUDA back end that launches no kernel: the card, the edges on it, and the link to other ranks.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "alhena/gpu/layouts.hpp"
#include "alhena/gpu/link.hpp"
#include "alhena/gpu/queue.hpp"

namespace alhena::detail {

class GpuResources {
 public:
  // Collective. Throws JobError if a rank has no card, or too little memory on it.
  GpuResources(const Shard& shard, GpuOptions options);

  void lay_out(std::size_t side, Layouts wanted);

  GpuOptions spare_options() const;
  std::string identity() const { return uuid_of(device_->properties()); }
  void connect(const std::vector<std::string>& cards) { link_ = open_link(communicator_, device_, cards, options_); }
  std::unique_ptr<Transfer> start(const Sends& sends, const Receives& receives) const {
    return link_->start(sends, receives);
  }

  ListsView pull_lists(std::size_t side) const { return view_of(edges_->side(side).pull); }
  ListsView push_lists(std::size_t side) const { return view_of(edges_->side(side).push); }

  // Sentences for the user: how values travel between ranks, and what has gone to host memory so far.
  std::vector<std::string> remarks() const;

 protected:
  std::shared_ptr<Device> device_;
  std::unique_ptr<BulkMemory> memory_;
  std::unique_ptr<DeviceEdges> edges_;
  DeviceQueue unsettled_;
  std::size_t owned_;
  std::size_t max_degree_;  // no list is longer, even of mirrors

 private:
  static ListsView view_of(const std::shared_ptr<const DeviceLists>& lists) {
    return lists ? lists->view() : ListsView{};
  }

  Communicator communicator_;
  GpuOptions options_;
  std::unique_ptr<Link> link_;
};

}  // namespace alhena::detail
