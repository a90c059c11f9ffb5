#include "alhena/core/io/open_graph.hpp"

#include <fmt/format.h>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/alhena_file.hpp"
#include "alhena/core/io/binary_sources.hpp"

namespace alhena {

std::unique_ptr<detail::EdgeSource> open_graph(const Communicator& communicator, const std::string& path,
                                               const ReadOptions& options) {
  using namespace detail;
  SourcePointer source;
  communicator.agree([&] {
    if (options.format > GraphFormat::gemini_weighted || options.simplify || !options.labels_file.empty() ||
        !options.vertex_file.empty()) {
      throw Error(fmt::format("{}: only binary graph files are read, as they stand", path));
    }
    const bool is_alhena = options.format == GraphFormat::alhena || looks_like_alhena(InputFile(path));
    source = is_alhena ? open_alhena(communicator, path) : open_gemini(communicator, path, options);
  });
  SourceInfo& info = source->amend();
  if (options.vertices && options.vertices != info.vertices) {
    throw JobError(fmt::format("{} has {} vertices, not {}", path, *info.vertices, *options.vertices));
  }
  info.directed = options.directed.value_or(info.directed);
  if (options.unweighted) set_weights(info, EdgeData::none);
  return source;
}

}  // namespace alhena
