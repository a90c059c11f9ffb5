// NCCL, opened at run time: it is too large to ship, and a build should not need it. These declarations follow its
// stable binary interface, from version 2.14.
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <cstddef>
#include <limits>
#include <string>

namespace alhena::detail {

struct NcclLibrary {
  using Comm = struct Opaque*;
  using Result = int;
  static constexpr Result kSuccess = 0;
  static constexpr Result kInProgress = 7;
  static constexpr int kByteType = 1;

  struct UniqueId {
    std::array<char, 128> bytes;
  };

  // The first version of ncclConfig_t. NCCL gives the fields of later versions their defaults.
  struct Config {
    std::size_t size = sizeof(Config);
    unsigned magic = 0xcafebeef;
    unsigned version = 21400;
    int blocking = 0;
    int unset = std::numeric_limits<int>::min();  // padding then, and the next field now
  };

  // Throws Error. The library stays loaded, since its threads may outlive a communicator.
  explicit NcclLibrary(const std::string& path);

  int version = 0;
  Result (*get_unique_id)(UniqueId*);
  Result (*init_rank)(Comm*, int ranks, UniqueId, int rank, Config*);
  Result (*get_async_error)(Comm, Result*);
  Result (*finalize)(Comm);
  Result (*destroy)(Comm);
  Result (*abort)(Comm);
  Result (*group_start)();
  Result (*group_end)();
  Result (*send)(const void*, std::size_t count, int type, int peer, Comm, cudaStream_t);
  Result (*receive)(void*, std::size_t count, int type, int peer, Comm, cudaStream_t);
  const char* (*error_string)(Result);
};

}  // namespace alhena::detail
