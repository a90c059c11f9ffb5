#include "alhena/app/devices.hpp"

#include <cstdlib>
#include <fstream>

#include "alhena/analyzer/card_for.hpp"
#include "alhena/app/launch.hpp"

namespace alhena::app::detail {
namespace {

std::string_view without_domain(std::string_view host) { return host.substr(0, host.find('.')); }

// Slurm sets CUDA_VISIBLE_DEVICES itself. Torque may not, and numbers cards as nvidia-smi does, by their bus.
void honour_torque() {
  const char* const gpu_file = std::getenv("PBS_GPUFILE");
  if (gpu_file == nullptr || std::getenv("CUDA_VISIBLE_DEVICES") != nullptr) return;
  setenv("CUDA_DEVICE_ORDER", "PCI_BUS_ID", 0);
  setenv("CUDA_VISIBLE_DEVICES", torque_devices(gpu_file, host_name()).c_str(), 0);
}

}  // namespace

// A job that asked for no GPU is given the file's name, but no file.
std::string torque_devices(const std::string& gpu_file, std::string_view host) {
  constexpr std::string_view kSeparator = "-gpu";
  std::string devices;
  std::ifstream lines(gpu_file);
  for (std::string line; lines >> line;) {
    const std::size_t at = line.rfind(kSeparator);
    if (at == std::string::npos || without_domain(line.substr(0, at)) != without_domain(host)) continue;
    if (!devices.empty()) devices += ',';
    devices += line.substr(at + kSeparator.size());
  }
  return devices;
}

CardChoice choose_device(const Communicator& communicator, DeviceWish wish, const NoticeListener& notice) {
  honour_torque();
  return alhena::detail::card_for(communicator, wish, notice);
}

}  // namespace alhena::app::detail
