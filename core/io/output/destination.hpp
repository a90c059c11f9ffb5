// Where an output goes, and the format that its name chooses. See docs/outputs.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace alhena::detail {

enum class OutputFormat { tsv, csv, json, jsonl, parquet, arrow, graphml, gexf, alhena, gemini, gemini_weighted };
enum class Compression { none, gzip, zstd, xz, bzip2 };

// What is written, which limits the formats.
enum class Contents {
  table,    // any rows
  results,  // a row for each vertex of a graph, which may be written with them
  graph,
};

struct Destination {
  std::string path;
  OutputFormat format = OutputFormat::tsv;
};

// The format is `asked`, or else that of the name's ending, or else TSV for rows and Alhena's own for a graph. Throws
// JobError, of the kind `argument`, if it cannot hold the contents or be compressed as the name says.
Destination destination_of(const std::string& path, Contents contents, std::optional<OutputFormat> asked = {});

// As the name's last ending says.
Compression compression_of(const std::string& path);

// Throws the Error that writing would begin with, and leaves nothing behind.
void check_destination(const Destination& destination);

// The formats that can hold the contents, and what --to calls one of them.
std::vector<OutputFormat> formats_for(Contents contents);
std::string_view format_name(OutputFormat format, Contents contents);

inline bool is_columnar(OutputFormat format) {
  return format == OutputFormat::parquet || format == OutputFormat::arrow;
}
inline bool is_xml(OutputFormat format) { return format == OutputFormat::graphml || format == OutputFormat::gexf; }
inline bool is_gemini(OutputFormat format) {
  return format == OutputFormat::gemini || format == OutputFormat::gemini_weighted;
}

}  // namespace alhena::detail
