// Turns --device and the batch system's allocation into a card for this rank, or none.
#pragma once

#include <string>
#include <string_view>

#include "alhena/analyzer/notices.hpp"
#include "alhena/app/job_options.hpp"
#include "alhena/gpu/cards.hpp"

namespace alhena::app::detail {

// Collective. Warns of each card that is passed over. Throws JobError if a rank must have a GPU and has none.
CardChoice choose_device(const Communicator& communicator, DeviceWish wish, const NoticeListener& notice = {});

// The device numbers that Torque's GPU file gives `host`, as CUDA_VISIBLE_DEVICES lists them.
std::string torque_devices(const std::string& gpu_file, std::string_view host);

}  // namespace alhena::app::detail
