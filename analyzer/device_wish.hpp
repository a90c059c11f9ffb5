// Which device a rank is asked to use.
#pragma once

namespace alhena {

// `automatic` gives each usable GPU to one rank, and runs the others on the CPU. With `gpu`, ranks share cards if they
// must, and having none is an error. Ranks' wishes may differ.
enum class DeviceWish { automatic, cpu, gpu };

}  // namespace alhena
