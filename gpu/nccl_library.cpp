#include "alhena/gpu/nccl_library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "alhena/core/base/error.hpp"

namespace alhena::detail {

NcclLibrary::NcclLibrary(const std::string& path) {
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw Error(fmt::format("NCCL did not open ({}); set ALHENA_NCCL to its path", dlerror()));
  const auto find = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    if (function == nullptr) throw Error(fmt::format("{} has no {}; NCCL 2.14 or later is needed", path, name));
  };
  Result (*get_version)(int*) = nullptr;
  find(get_version, "ncclGetVersion");
  get_version(&version);
  find(get_unique_id, "ncclGetUniqueId");
  find(init_rank, "ncclCommInitRankConfig");
  find(get_async_error, "ncclCommGetAsyncError");
  find(finalize, "ncclCommFinalize");
  find(destroy, "ncclCommDestroy");
  find(abort, "ncclCommAbort");
  find(group_start, "ncclGroupStart");
  find(group_end, "ncclGroupEnd");
  find(send, "ncclSend");
  find(receive, "ncclRecv");
  find(error_string, "ncclGetErrorString");
}

}  // namespace alhena::detail
