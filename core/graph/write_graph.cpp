#include "alhena/core/graph/write_graph.hpp"

#include <fmt/format.h>

#include "alhena/core/io/binary/alhena_file.hpp"

namespace alhena::detail {
namespace {

// Version 1 does not say what a section has an item for, and one for edges would no longer line up with them.
bool may_follow_the_edges(const EdgeSource& source, const ExtraSection& extra) {
  const auto file = source.file();
  return file && file->version() == 1 && extra.per == Per::graph && !extra.name.starts_with("github.") &&
         file->size(extra.name) > 0 && source.info().edges > 1 && file->size(extra.name) % source.info().edges == 0;
}

}  // namespace

WrittenGraph write_graph(const Communicator& communicator, const std::string& path, EdgeSource& source,
                         GraphFormat format) {
  if (format != GraphFormat::alhena) return write_edges(communicator, path, source, format);
  WrittenGraph written{write_alhena(communicator, path, source), source.info().edges};
  for (const std::string& name : source.info().left_out) {
    written.warnings.push_back(
        fmt::format("the section '{}' was left out, as the options changed what it describes", name));
  }
  for (const ExtraSection& extra : source.info().extras) {
    if (!may_follow_the_edges(source, extra)) continue;
    written.warnings.push_back(fmt::format(
        "the unknown section '{}' was copied as it is, but the edges are now in another order", extra.name));
  }
  return written;
}

}  // namespace alhena::detail
