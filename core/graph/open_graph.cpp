#include "alhena/core/graph/open_graph.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/stored/stored_source.hpp"
#include "alhena/core/io/arrow/table_source.hpp"
#include "alhena/core/io/binary/binary_sources.hpp"
#include "alhena/core/io/bytes/copies.hpp"
#include "alhena/core/io/numbering/relabel.hpp"
#include "alhena/core/io/simplify.hpp"
#include "alhena/core/io/text/recognise.hpp"
#include "alhena/core/io/text/text_source.hpp"
#include "alhena/core/io/xml/xml_source.hpp"

namespace alhena::detail {

namespace {

SourcePointer open_alhena(const Communicator& communicator, std::shared_ptr<const AlhenaReader> file) {
  if (file->version() == 1) return open_alhena_edges(communicator, std::move(file));
  return std::make_unique<StoredSource>(communicator, std::move(file));
}

// Makes a file's lists readable as edges.
void unpack(EdgeSource& source) {
  if (auto* const stored = dynamic_cast<StoredSource*>(&source)) stored->unpack();
}

void drop_weights(SourceInfo& info) {
  set_weights(info, EdgeData::none);
  Account& account = info.account;
  if (!account.weight_column.empty()) account.unused_columns.push_back(std::exchange(account.weight_column, {}));
}

SourcePointer open_binary(const Communicator& communicator, const std::string& path, const ReadOptions& options,
                          bool is_alhena) {
  if (!options.columns.empty()) throw JobError(fmt::format("{} is not text, so --columns does not apply", path));
  SourcePointer source;
  communicator.agree([&] {
    source = is_alhena ? open_alhena(communicator, std::make_shared<AlhenaReader>(path))
                       : open_gemini(communicator, path, options);
  });
  return source;
}

// Alhena's magic number wins over the name of Gemini's format, which Gemini's command lines imply.
bool is_alhena_file(const Communicator& communicator, const std::string& path, GraphFormat format) {
  bool found = format == GraphFormat::alhena;
  communicator.agree([&] {
    std::error_code absent;
    if (format <= GraphFormat::gemini_weighted && communicator.is_root() && path != "-" &&
        std::filesystem::is_regular_file(path, absent)) {
      found |= looks_like_alhena(InputFile(path));
    }
  });
  return communicator.any(found);
}

// The format of a file that is not Alhena's. It stays automatic for text in rows, whose reader tells the kinds apart.
GraphFormat tell_format(const TextFile& file, const ReadOptions& options) {
  const std::string& path = file.path();
  if (file.head().empty()) {
    // Gemini's command lines give a vertex count, and a graph with no edges may have all its vertices in a second file.
    if (options.vertices && file.size() && options.format == GraphFormat::automatic) return GraphFormat::gemini;
    if (!options.vertex_file.empty()) return GraphFormat::text;
    throw JobError(fmt::format(
        "{} is empty. Did the step that wrote it fail? For a Gemini file with no edges, give --format gemini", path));
  }
  if (options.format != GraphFormat::automatic) return options.format;
  const Recognised found = recognise(path, file.head());
  if (!found.remedy.empty()) {
    throw JobError(fmt::format("{} seems to be {}, which Alhena does not read{}. {}", path, found.what,
                               file.is_binary() ? "" : " (if it is an edge list, give --format text)", found.remedy));
  }
  if (found.format != GraphFormat::automatic || !file.is_binary()) return found.format;
  if (!file.size()) {
    throw JobError(fmt::format("{} is not text, and only text may be compressed or piped. Unpack it to a file", path));
  }
  return GraphFormat::gemini;
}

// Only Parquet and Arrow come as several files, or as a folder.
bool has_parts(const Communicator& communicator, const std::string& path, const ReadOptions& options) {
  std::error_code absent;
  const bool is_folder = communicator.any(communicator.is_root() && std::filesystem::is_directory(path, absent));
  if (!is_folder && options.parts.empty()) return false;
  using enum GraphFormat;
  if (options.format == automatic || options.format == parquet || options.format == arrow) return true;
  throw JobError(fmt::format("{}: only Parquet and Arrow come as a folder or in parts. Name one file", path));
}

SourcePointer open_any(const Communicator& communicator, const std::string& path, const ReadOptions& options) {
  if (has_parts(communicator, path, options)) return read_table_graph(communicator, path, options);
  require_same_file(communicator, path);
  const bool is_alhena = is_alhena_file(communicator, path, options.format);
  if (is_alhena || options.format == GraphFormat::gemini || options.format == GraphFormat::gemini_weighted) {
    return open_binary(communicator, path, options, is_alhena);
  }
  TextFile file(communicator, path);
  switch (tell_format(file, options)) {
    case GraphFormat::gemini: return open_binary(communicator, path, options, false);
    case GraphFormat::graphml:
    case GraphFormat::gexf: return read_xml_graph(communicator, file, options);
    case GraphFormat::parquet:
    case GraphFormat::arrow: return read_table_graph(communicator, path, options);
    default: return read_text_graph(communicator, file, options);
  }
}

}  // namespace

std::unique_ptr<EdgeSource> open_to_load(const Communicator& communicator, const std::string& path,
                                         const ReadOptions& options) {
  if (options.vertices > kMaxVertices) {
    throw JobError(fmt::format("{} vertices are more than the limit of {}", *options.vertices, kMaxVertices));
  }
  for (const std::string& input : {options.vertex_file, options.labels_file}) {
    if (!input.empty()) require_same_file(communicator, input);
  }
  SourcePointer source = open_any(communicator, path, options);
  source->amend().directed = options.directed.value_or(source->info().directed);
  if (options.unweighted) drop_weights(source->amend());
  if (!options.vertex_file.empty() || !options.labels_file.empty() || options.simplify) unpack(*source);
  if (source->info().edges == 0 && source->info().vertices.value_or(0) == 0) {
    source->amend().warnings.push_back(fmt::format("{} holds no edges and no vertices", path));
  }
  const bool count_agreed = options.vertices == source->info().vertices;
  if (!options.vertex_file.empty()) source = add_vertices(communicator, std::move(source), options.vertex_file);
  if (options.vertices && !count_agreed && options.vertices != source->info().vertices) {
    throw JobError(fmt::format("{} has {} vertices, not {}. Only a Gemini file needs a vertex count", path,
                               *source->info().vertices, *options.vertices));
  }
  if (!options.labels_file.empty()) source = name_vertices(communicator, std::move(source), options.labels_file);
  if (options.simplify) source = simplify(communicator, std::move(source), options.merge);
  source->amend().simplified = options.simplify;
  return source;
}

std::unique_ptr<EdgeSource> open_graph(const Communicator& communicator, const std::string& path,
                                       const ReadOptions& options) {
  std::unique_ptr<EdgeSource> source = open_to_load(communicator, path, options);
  unpack(*source);
  return source;
}

std::unique_ptr<EdgeSource> reopen(const Communicator& communicator, std::shared_ptr<const AlhenaReader> file,
                                   const SourceInfo& like) {
  SourcePointer source;
  communicator.agree([&] { source = open_alhena(communicator, std::move(file)); });
  source->amend().directed = like.directed;
  set_weights(source->amend(), like.data);
  unpack(*source);
  return source;
}

}  // namespace alhena::detail
