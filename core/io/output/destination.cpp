#include "alhena/core/io/output/destination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/output/batch_encoder.hpp"

namespace alhena::detail {
namespace {

std::string lower_ending(const std::filesystem::path& path) {
  std::string ending = path.extension();
  for (char& letter : ending) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return ending;
}

std::optional<OutputFormat> format_of_ending(const std::string& ending, Contents contents) {
  using enum OutputFormat;
  if (ending == ".dat" && contents == Contents::graph) return alhena;
  if (ending == ".tsv" || ending == ".txt") return tsv;
  if (ending == ".ndjson") return jsonl;
  if (ending == ".feather") return arrow;
  for (const OutputFormat format : {csv, json, jsonl, parquet, arrow, graphml, gexf}) {
    if (ending == fmt::format(".{}", format_name(format, contents))) return format;
  }
  return std::nullopt;
}

}  // namespace

Destination destination_of(const std::string& path, Contents contents, std::optional<OutputFormat> asked) {
  const bool is_packed = compression_of(path) != Compression::none;
  const OutputFormat usual = contents == Contents::graph && !is_packed ? OutputFormat::alhena : OutputFormat::tsv;
  const std::string ending = lower_ending(is_packed ? std::filesystem::path(path).stem() : std::filesystem::path(path));
  const OutputFormat format = asked.value_or(format_of_ending(ending, contents).value_or(usual));
  const std::string_view name = format_name(format, contents);
  if (const std::vector<OutputFormat> formats = formats_for(contents); std::ranges::count(formats, format) == 0) {
    std::vector<std::string> names;
    names.reserve(formats.size());
    for (const OutputFormat other : formats) names.emplace_back(format_name(other, contents));
    throw JobError(fmt::format("{}: {} cannot be written as {}, but only as {}", path,
                               contents == Contents::graph ? "a graph" : "this table", name, joined(names)),
                   ErrorKind::argument);
  }
  if (is_packed && (is_columnar(format) || is_gemini(format) || format == OutputFormat::alhena)) {
    throw JobError(fmt::format("{}: only text is compressed, and the format {} is not text. Leave out {}", path, name,
                               lower_ending(path)),
                   ErrorKind::argument);
  }
  return {path, format};
}

Compression compression_of(const std::string& path) {
  const std::string ending = lower_ending(path);
  if (ending == ".gz") return Compression::gzip;
  if (ending == ".zst") return Compression::zstd;
  if (ending == ".xz") return Compression::xz;
  return ending == ".bz2" ? Compression::bzip2 : Compression::none;
}

void check_destination(const Destination& destination) {
  check_writable(destination.path);
  if (is_columnar(destination.format)) require_batch_encoder(destination.format);
}

std::vector<OutputFormat> formats_for(Contents contents) {
  using enum OutputFormat;
  if (contents == Contents::graph) return {alhena, tsv, csv, parquet, arrow, graphml, gexf, gemini, gemini_weighted};
  if (contents == Contents::results) return {tsv, csv, json, jsonl, parquet, arrow, graphml, gexf};
  return {tsv, csv, json, jsonl, parquet, arrow};
}

std::string_view format_name(OutputFormat format, Contents contents) {
  constexpr std::array<std::string_view, 11> kNames{"tsv",     "csv",  "json",   "jsonl",  "parquet",        "arrow",
                                                    "graphml", "gexf", "alhena", "gemini", "gemini-weighted"};
  if (format == OutputFormat::tsv && contents == Contents::graph) return "text";
  return kNames.at(static_cast<std::size_t>(format));
}

}  // namespace alhena::detail
