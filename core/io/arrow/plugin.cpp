#include "alhena/core/io/arrow/plugin.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "alhena/core/base/error.hpp"

namespace alhena::detail {

static const ArrowPlugin* own_plugin = nullptr;

void use_arrow_plugin(const ArrowPlugin& own) { own_plugin = &own; }

// The build gives each program the plug-in's folder as a run path.
const ArrowPlugin& arrow_plugin() {
  if (own_plugin != nullptr) return *own_plugin;
  static const ArrowPlugin* const plugin = [] {
    void* const library = dlopen("libalhena_arrow.so", RTLD_LAZY | RTLD_LOCAL);
    void* const entry = library == nullptr ? nullptr : dlsym(library, "alhena_arrow_plugin_1");
    if (entry != nullptr) return reinterpret_cast<decltype(&alhena_arrow_plugin_1)>(entry)();
    throw Error(
        fmt::format("Parquet and Arrow need a plug-in that did not load ({}). To get it, run `make parquet` in "
                    "Alhena's source folder, and then `make install` if you installed from there",
                    dlerror()));
  }();
  return *plugin;
}

}  // namespace alhena::detail
