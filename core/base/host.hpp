#pragma once

#include <unistd.h>

#include <array>
#include <climits>
#include <string>

namespace alhena::detail {

inline std::string host_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), HOST_NAME_MAX);
  return name.data();
}

}  // namespace alhena::detail
