#include "alhena/app/file_uses.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/bytes/byte_stream.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/text/recognise.hpp"

namespace alhena::app::detail {
namespace {

// What all the names of a file or folder share. Empty for a pipe, a device, or what is not there.
std::string identity_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) return "";
  return fmt::format("{}:{}", status.st_dev, status.st_ino);
}

// Calls visit(path, identity) for each file under a folder. Links are followed, and no folder is entered twice.
void for_each_file(const std::string& folder, std::set<std::string>& entered,
                   const std::function<void(const std::string&, const std::string&)>& visit) {
  if (!entered.insert(identity_of(folder)).second) return;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    entry.is_directory(unreadable) ? for_each_file(entry.path(), entered, visit)
                                   : visit(entry.path(), identity_of(entry.path()));
  }
}

bool is_columnar_file(const std::string& path) {
  const std::string start = start_of_file(path);
  return start.starts_with("PAR1") || start.starts_with("ARROW1") || start.starts_with("\xff\xff\xff\xff");
}

bool names_file(const FileUses::Output& output) {
  return !output.path.empty() && !alhena::detail::is_stream(output.path);
}

void refuse_shared_places(const std::vector<FileUses::Output>& outputs) {
  std::map<std::string, std::string> writers;
  for (const FileUses::Output& output : outputs) {
    if (!names_file(output)) continue;
    std::error_code unreachable;
    const std::string place = std::filesystem::weakly_canonical(std::filesystem::absolute(output.path), unreachable);
    const auto [writer, is_first] = writers.emplace(unreachable ? output.path : place, output.name);
    if (is_first) continue;
    throw Error(fmt::format("{} and {} both name {}. Choose another name", writer->second, output.name, output.path));
  }
}

}  // namespace

std::string start_of_file(const std::string& path) try {
  std::string start(4096, '\0');
  start.resize(alhena::detail::ByteStream(path).read(start));
  return start;
} catch (const Error&) {
  return "";
}

bool has_table_property(const std::string& path, std::string_view name) {
  constexpr std::uint64_t kFooterBytes = 1 << 16;
  if (!is_columnar_file(path)) return false;
  const alhena::detail::InputFile file(path);
  const std::string footer = file.read_text(file.size() - std::min(file.size(), kFooterBytes), kFooterBytes);
  return footer.find(name) != std::string::npos;
}

bool may_be_part(const std::string& path) {
  return std::filesystem::path(path).filename().string().find_first_of("._") != 0 && is_columnar_file(path);
}

bool FileUses::writes_beside_standard_output() const {
  return std::ranges::any_of(outputs, [](const Output& output) {
    return !output.path.empty() && output.path != "-" && output.path != "/dev/stdout";
  });
}

std::vector<std::string> FileUses::misleading_names() const {
  using alhena::detail::has_ending;
  std::vector<std::string> warnings;
  for (const auto& [name, path] : outputs) {
    const std::string_view only = name == "--stats" ? "JSON" : name == "--report" ? "HTML" : "";
    const bool names_table = has_ending(path, "csv tsv parquet arrow feather graphml gexf");
    if (!only.empty() && (names_table || (only == "HTML" && has_ending(path, "json jsonl")))) {
      warnings.push_back(fmt::format("{} will hold {}, which is all that {} writes", path, only, name));
    } else if (has_ending(path,
                          "mtx gr metis gml net dot gv xml xlsx xls ods npy npz pkl h5 orc avro pdf png zip tar")) {
      warnings.push_back(fmt::format("{} will not hold what its ending says: Alhena writes no such format", path));
    }
  }
  return warnings;
}

void FileUses::refuse_clashes() const {
  refuse_shared_places(outputs);
  std::map<std::string, std::string> replaced;  // the paths of the files that are there already, by identity
  std::error_code absent;
  for (const Output& output : outputs) {
    const std::string path = output.path == "-" ? "/dev/stdout" : output.path;
    if (std::filesystem::is_regular_file(path, absent)) replaced.emplace(identity_of(path), path);
  }
  if (replaced.empty()) return;
  const auto refuse = [&](const std::string& input, const std::string& identity) {
    const std::string& output = replaced.at(identity);
    throw Error(fmt::format("{}{} is an input, and would be overwritten. Choose another name", output,
                            output == input ? "" : fmt::format(", which is {},", input)));
  };
  std::set<std::string> entered;
  for (const std::string& input : inputs) {
    const std::string path = input == "-" ? "/dev/stdin" : input;
    if (const std::string identity = identity_of(path); replaced.contains(identity)) refuse(path, identity);
    if (!std::filesystem::is_directory(path, absent)) continue;
    for_each_file(path, entered, [&](const std::string& file, const std::string& identity) {
      if (!replaced.contains(identity) || std::filesystem::is_empty(file, absent)) return;
      if (is_read_from_folder(file)) refuse(file, identity);
    });
  }
}

}  // namespace alhena::app::detail
