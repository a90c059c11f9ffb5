#include "alhena/analyzer/checkpoint/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <filesystem>
#include <map>
#include <string_view>
#include <thread>

#include "alhena/core/base/error.hpp"

namespace alhena::detail {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// The ranks of a killed job may outlive their launcher by a second or two.
constexpr auto kLockPatience = 3s;
constexpr std::string_view kUnfinished = ".unfinished";

std::string manifest_name(std::uint64_t serial) { return fmt::format("alhena-{:06}.manifest", serial); }
std::string part_name(std::uint64_t serial, std::size_t part) {
  return fmt::format("alhena-{:06}.part-{}", serial, part);
}

// The number that follows `at`, or 0.
std::uint64_t number_after(const std::string& name, std::size_t at) {
  return std::strtoull(name.c_str() + (at + 1), nullptr, 10);
}

// The checkpoints' files, with their serial numbers. A name counts only if it is exactly what would be written.
std::map<fs::path, std::uint64_t> own_files(const std::string& folder) {
  std::map<fs::path, std::uint64_t> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    std::string name = entry.path().filename();
    if (name.ends_with(kUnfinished)) name.resize(name.size() - kUnfinished.size());
    const std::uint64_t serial = number_after(name, name.find('-'));
    if (name == manifest_name(serial) || name == part_name(serial, number_after(name, name.rfind('-')))) {
      files[entry.path()] = serial;
    }
  }
  return files;
}

[[noreturn]] void refuse(const std::string& folder, int code = errno) {
  throw Error(fmt::format("cannot keep checkpoints in {}: {}. Give --checkpoint a folder that this job can write",
                          folder, std::generic_category().message(code)));
}

}  // namespace

std::string CheckpointFolder::manifest_path(std::uint64_t serial) const {
  return fs::path(path_) / manifest_name(serial);
}

std::string CheckpointFolder::part_path(std::uint64_t serial, std::size_t part) const {
  return fs::path(path_) / part_name(serial, part);
}

std::string CheckpointFolder::lock_path() const { return fs::path(path_) / "alhena.lock"; }

OutputFile CheckpointFolder::create(const std::string& path) { return OutputFile(path, kUnfinished); }

bool CheckpointFolder::lock(const std::string& holder) {
  std::error_code failure;
  fs::create_directories(path_, failure);
  if (failure) refuse(path_, failure.value());
  const int file = open(lock_path().c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (file < 0) refuse(path_);
  lock_.reset(fdopen(file, "r+"));

  const auto deadline = std::chrono::steady_clock::now() + kLockPatience;
  bool is_locked = false;
  while (!(is_locked = flock(file, LOCK_EX | LOCK_NB) == 0) && errno == EWOULDBLOCK) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw Error(fmt::format("{} is in use by another job, {}. Wait for it, or give --checkpoint another folder",
                              path_, this->holder()));
    }
    std::this_thread::sleep_for(50ms);
  }
  // Overwriting takes no new space, so a job can still resume from a disk that has filled up.
  const std::string line = holder + '\n';
  if (pwrite(file, line.data(), line.size(), 0) < 0 || fsync(file) != 0) refuse(path_);
  return is_locked;
}

std::string CheckpointFolder::holder() const {
  constexpr std::size_t kMostBytes = 512;
  if (!fs::exists(lock_path())) return "";
  const std::string text = InputFile(lock_path()).read_text(0, kMostBytes);
  return text.substr(0, text.find('\n'));
}

std::set<std::uint64_t> CheckpointFolder::serials() const {
  std::set<std::uint64_t> found;
  for (const auto& file : own_files(path_)) found.insert(file.second);
  return found;
}

// A manifest's name sorts before its parts', so it goes first, and no committed checkpoint is ever incomplete.
void CheckpointFolder::keep_only(const std::set<std::uint64_t>& serials) const {
  for (const auto& [file, serial] : own_files(path_)) {
    if (!serials.contains(serial)) unlink(file.c_str());
  }
}

void CheckpointFolder::flush() const {
  const int folder = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) refuse(path_);
  fsync(folder);  // some network file systems refuse this, and need none
  close(folder);
}

}  // namespace alhena::detail
