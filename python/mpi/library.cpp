#include "python/mpi/library.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "alhena/core/base/error.hpp"

namespace alhena::python::detail {
namespace {

constexpr int kMode = RTLD_NOW | RTLD_GLOBAL;  // Open MPI's plug-ins expect to see its symbols

// Where both kinds are installed, the one that speaks the launcher's protocol comes first.
std::vector<std::vector<std::string>> names_by_kind() {
  std::vector<std::vector<std::string>> kinds{{"libmpi.so.12", "libmpich.so.12", "libmpi_cray.so.12"},
                                              {"libmpi.so.40"}};
  const auto is_set = [](const char* name) { return std::getenv(name) != nullptr; };
  if (!is_set("MPI_LOCALNRANKS") && (is_set("OMPI_COMM_WORLD_SIZE") || is_set("PMIX_RANK")))
    std::ranges::reverse(kinds);
  return kinds;
}

// This file is PREFIX/lib/pythonX.Y/site-packages/alhena/lib/libalhena.so.
std::filesystem::path folder_of_environment() {
  Dl_info own{};
  dladdr(reinterpret_cast<void*>(&folder_of_environment), &own);
  return (std::filesystem::path(own.dli_fname).parent_path() / "../../../..").lexically_normal();
}

void* open_library() {
  const auto kinds = names_by_kind();
  for (const auto& names : kinds) {
    for (const std::string& name : names) {
      if (void* const loaded = dlopen(name.c_str(), kMode | RTLD_NOLOAD)) return loaded;
    }
  }
  if (const char* const named = std::getenv("ALHENA_MPI_LIBRARY")) {
    if (void* const opened = dlopen(named, kMode)) return opened;
    throw Error(std::string("ALHENA_MPI_LIBRARY: ") + dlerror());
  }
  for (const auto& names : kinds) {
    for (const std::filesystem::path& folder : {folder_of_environment(), std::filesystem::path()}) {
      for (const std::string& name : names) {
        if (void* const opened = dlopen((folder / name).c_str(), kMode)) return opened;
      }
    }
  }
  throw Error("several ranks need MPI, but no library was found. Load its module, or name it in ALHENA_MPI_LIBRARY");
}

}  // namespace

void* MpiLibrary::symbol(const char* name) const {
  void* const found = dlsym(handle, name);
  if (found == nullptr) throw Error(std::string("the MPI library has no ") + name);
  return found;
}

const MpiLibrary& mpi_library() {
  static const MpiLibrary library = [] {
    void* const handle = open_library();
    return MpiLibrary{handle, dlsym(handle, "ompi_mpi_comm_world") != nullptr};
  }();
  return library;
}

}  // namespace alhena::python::detail
