#include "toolkits/parts/batch/ledger.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <sstream>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/binary/alhena_layout.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

constexpr std::string_view kFormat = "alhena batch ";
constexpr std::string_view kFirstLine = "alhena batch 1";
constexpr std::size_t kBlockBytes = 1 << 20;  // part of the format, as hashes are chained by the block

std::uint64_t name_of(const std::string& result) {
  return hash_text(std::filesystem::path(result).filename().string());
}

// All but the content. Zeros if there is no such file.
Fingerprint glance_at(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  return {static_cast<std::uint64_t>(status.st_size),
          hash_text(fmt::format("{} {} {} {} {}", status.st_ino, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                                status.st_ctim.tv_sec, status.st_ctim.tv_nsec))};
}

// A file that was copied, or written again with the same bytes, is read once and gets its new times in `known`.
bool is_unchanged(const std::string& path, Fingerprint& known) try {
  const Fingerprint glance = glance_at(path);
  if (glance.bytes != known.bytes) return false;
  if (glance.times == known.times) return true;
  const Fingerprint now = fingerprint_of(path);
  if (now.content != known.content) return false;
  known = now;
  return true;
} catch (const Error&) {
  return false;
}

std::istream& operator>>(std::istream& words, Fingerprint& print) {
  return words >> print.bytes >> print.times >> print.content;
}

}  // namespace

std::uint64_t hash_text(std::string_view text) { return core::alhena_layout::checksum(text, 0); }

Fingerprint fingerprint_of(const std::string& path) {
  const core::InputFile file(path);
  Fingerprint print = glance_at(path);
  for (std::uint64_t offset = 0; offset < file.size(); offset += kBlockBytes) {
    print.content = core::alhena_layout::checksum(file.read_text(offset, kBlockBytes), print.content);
  }
  return print;
}

Ledger::Ledger(const std::string& folder, std::uint64_t recipe) : path_(path_in(folder)), recipe_(recipe) {
  std::ifstream lines(path_);
  std::string line;
  if (std::getline(lines, line) && line.starts_with(kFormat) && line != kFirstLine) {
    throw Error(fmt::format("{} is from a newer version of Alhena. Use that, or choose another folder", path_));
  }
  while (std::getline(lines, line) && !lines.eof()) {
    std::istringstream words(line);
    std::uint64_t name = 0;
    if (Entry entry; words >> name >> entry.recipe >> entry.graph >> entry.result) entries_[name] = entry;
  }
}

bool Ledger::lists(const std::string& result) const { return entries_.contains(name_of(result)); }

bool Ledger::is_current(const std::string& graph, const std::string& result) {
  const auto found = entries_.find(name_of(result));
  return found != entries_.end() && found->second.recipe == recipe_ && is_unchanged(result, found->second.result) &&
         is_unchanged(graph, found->second.graph);
}

void Ledger::open() {
  std::string text = fmt::format("{}\n", kFirstLine);
  for (const auto& [name, entry] : entries_) text += line_of(name, entry);
  core::OutputFile whole(path_);
  whole.write(text);
  whole.commit();
  file_.open(path_, std::ios::app);
}

void Ledger::add(const std::string& result, Fingerprint of_graph, Fingerprint of_result) {
  if (file_ << line_of(name_of(result), {recipe_, of_graph, of_result}) << std::flush) return;
  throw Error(fmt::format("cannot write {}: {}", path_, std::strerror(errno)));
}

std::string Ledger::line_of(std::uint64_t name, const Entry& entry) {
  const auto words = [](Fingerprint print) { return fmt::format("{} {} {}", print.bytes, print.times, print.content); };
  return fmt::format("{} {} {} {}\n", name, entry.recipe, words(entry.graph), words(entry.result));
}

}  // namespace alhena::app::detail
