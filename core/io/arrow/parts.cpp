#include "alhena/core/io/arrow/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/bytes/byte_stream.hpp"
#include "alhena/core/io/bytes/copies.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/text/recognise.hpp"

namespace alhena::detail {
namespace {

namespace fs = std::filesystem;

constexpr const char* kMessageStart = "\xff\xff\xff\xff";  // in an Arrow stream
constexpr const char* kNoPipe = "Parquet and Arrow cannot come from a pipe. Save the data to a file first";

std::string start_of(ByteStream& stream) {
  std::string start(4096, '\0');
  start.resize(stream.read(start));
  return start;
}

// Hive gives its parts no ending.
bool is_part(const std::string& path) {
  if (is_table_name(path)) return true;
  ByteStream stream(path);
  return looks_columnar(path, start_of(stream));
}

// %2F stands for a slash, and so on.
std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::uint8_t code = 0;
    const char* const start = text.data() + at;
    const bool is_escape =
        *start == '%' && at + 2 < text.size() && std::from_chars(start + 1, start + 3, code, 16).ptr == start + 3;
    plain += is_escape ? static_cast<char>(code) : *start;
    at += is_escape ? 2 : 0;
  }
  return plain;
}

// What writers keep beside the parts: _SUCCESS, _metadata, .part-0.parquet.crc.
bool is_hidden(const std::string& name) {
  return name.starts_with('.') || (name.starts_with('_') && name.find('=') == name.npos);
}

// The paths of a folder's parts, in order.
std::vector<std::string> search_folder(const std::string& folder, std::vector<std::string>& warnings) try {
  std::vector<std::string> parts;
  std::vector<std::string> others;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
  for (; entry != fs::end(entry); ++entry) {
    const std::string path = entry->path();
    const std::string name = entry->path().filename();
    if (name == "_delta_log" || name == ".hoodie" || name.ends_with(".metadata.json")) {
      throw Error(
          fmt::format("{} is a table with a history ({}), so its files may hold rows that were deleted. Export "
                      "it as plain Parquet",
                      folder, name));
    }
    if (name == "_temporary") warnings.push_back(fmt::format("{} is there, so the parts may not all be written", path));
    if (is_hidden(name)) entry.disable_recursion_pending();
    if (is_hidden(name) || entry->is_directory() || entry->file_size() == 0) continue;
    (is_part(path) ? parts : others).push_back(path);
  }
  if (parts.empty()) throw Error(fmt::format("{} is a folder with no Parquet or Arrow file. Name a file", folder));
  if (!others.empty()) {
    warnings.push_back(fmt::format("passed over {} not Parquet or Arrow, such as {}",
                                   counted(others.size(), "file that is", "files that are"), std::ranges::min(others)));
  }
  std::ranges::sort(parts);
  return parts;
} catch (const fs::filesystem_error& error) {
  throw Error(fmt::format("cannot read {}: {}", error.path1().empty() ? folder : error.path1().string(),
                          error.code().message()));
}

// The root's texts, which have no zero byte.
std::vector<std::string> broadcast_all(const Communicator& communicator, const std::vector<std::string>& texts) {
  std::string all;
  for (const std::string& text : texts) all += text + '\0';
  all = communicator.broadcast(all);
  std::vector<std::string> received;
  for (std::size_t at = 0; at < all.size(); at += received.back().size() + 1) received.emplace_back(&all[at]);
  return received;
}

}  // namespace

bool is_table_name(const std::string& path) { return has_ending(path, "parquet arrow arrows feather"); }

bool looks_columnar(const std::string& path, std::string_view start) {
  const GraphFormat format = recognise(path, start).format;
  return format == GraphFormat::parquet || format == GraphFormat::arrow;
}

ColumnarFormat columnar_format_of(const std::string& path) {
  if (std::error_code absent; !fs::is_regular_file(path, absent)) throw Error(kNoPipe);
  ByteStream stream(path);
  const std::string start = start_of(stream);
  if (!looks_columnar(path, start)) throw Error(start.empty() ? "it is empty" : "it is neither Parquet nor Arrow");
  if (stream.is_compressed()) throw Error("it is compressed as a whole. Unpack it first");
  if (recognise(path, start).format == GraphFormat::parquet) return ColumnarFormat::parquet;
  return start.starts_with(kMessageStart) ? ColumnarFormat::arrow_stream : ColumnarFormat::arrow_file;
}

bool lacks_end_marker(const std::string& path) {
  const std::string marker = kMessageStart + std::string(4, '\0');
  const InputFile file(path);
  return file.size() < marker.size() || file.read_text(file.size() - marker.size(), marker.size()) != marker;
}

std::vector<FolderColumn> folder_columns(std::string_view path) {
  std::vector<FolderColumn> columns;
  for (const fs::path& folder : fs::path(path).parent_path()) {
    const std::string_view name = folder.native();
    const std::size_t sign = name.find('=');
    if (sign == name.npos) continue;
    const std::string_view value = name.substr(sign + 1);
    const bool is_null = value == "__HIVE_DEFAULT_PARTITION__" || value == "NULL";
    columns.push_back({unescaped(name.substr(0, sign)), is_null ? "" : unescaped(value)});
  }
  return columns;
}

std::vector<TablePart> find_parts(const Communicator& communicator, std::span<const std::string> inputs,
                                  std::vector<std::string>& warnings) {
  std::vector<TablePart> parts;
  for (const std::string& input : inputs) {
    std::vector<std::string> paths{input};
    communicator.agree([&] {
      std::error_code absent;
      if (communicator.is_root() && fs::is_directory(input, absent)) paths = search_folder(input, warnings);
    });
    for (const std::string& path : broadcast_all(communicator, paths)) {
      require_same_file(communicator, path);
      parts.push_back({.path = path, .columns = folder_columns(path.substr(input.size()))});
    }
  }
  warnings = broadcast_all(communicator, warnings);
  communicator.agree([&] {
    for (TablePart& part : parts) {
      if (part.path == "-") throw Error(kNoPipe);
      part.bytes = InputFile(part.path).size();
    }
  });
  if (parts.size() > 1) std::erase_if(parts, [](const TablePart& part) { return part.bytes == 0; });
  if (parts.empty()) throw JobError(fmt::format("{} and the other parts are all empty", inputs[0]));
  return parts;
}

}  // namespace alhena::detail
