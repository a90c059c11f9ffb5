#include "alhena/core/io/bytes/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>
#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/memory.hpp"

namespace alhena::detail {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const std::string& path, int code = errno) {
  std::string_view remedy;
  if (code == ENOENT) remedy = action == "read" ? ". Check the path" : ". Make its folder first";
  if (code == EISDIR) remedy = ". Name a file";
  if (code == ENOSPC || code == EDQUOT) remedy = ". Free some space, or write elsewhere";
  if (code == EACCES || code == EROFS) remedy = ". Check the permissions of the file and its folder";
  throw Error(fmt::format("cannot {} {}: {}{}", action, path, std::generic_category().message(code), remedy),
              action == "read" ? ErrorKind::input : ErrorKind::output);
}

// Unlike realpath, this also follows a link to a file that does not exist yet.
fs::path follow_links(const std::string& path) {
  constexpr int kMaxLinks = 40;
  fs::path target = path;
  for (int links = 0; links < kMaxLinks; ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(target, not_a_link);
    if (not_a_link) return target;
    target = target.parent_path() / next;
  }
  fail("write", path, ELOOP);
}

// The temporary names of the OutputFiles that are open. A program has one or two.
std::array<std::atomic<const char*>, 16> unfinished;

void replace_unfinished(const char* before, const char* after) {
  for (std::atomic<const char*>& slot : unfinished) {
    const char* expected = before;
    if (slot.compare_exchange_strong(expected, after)) return;
  }
}

bool is_standard_output(const std::string& path) { return path == "-" || path == "/dev/stdout"; }

std::string path_of(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

bool operator==(const std::timespec& first, const std::timespec& second) {
  return first.tv_sec == second.tv_sec && first.tv_nsec == second.tv_nsec;
}

}  // namespace

void remove_unfinished_files() noexcept {
  for (const std::atomic<const char*>& slot : unfinished) {
    if (const char* name = slot) unlink(name);
  }
}

// O_NONBLOCK keeps a FIFO from blocking before it is refused.
InputFile::InputFile(std::string path)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) fail("read", path_);
  struct stat status {};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
    close(descriptor_);
    if (S_ISDIR(status.st_mode)) fail("read", path_, EISDIR);
    throw Error(fmt::format("cannot read {}: it is a pipe or a device. Save the data to a file first", path_));
  }
  size_ = status.st_size;
  modified_ = status.st_mtim;
  touched_ = status.st_ctim;
}

bool InputFile::has_changed() const {
  struct stat status {};
  return fstat(descriptor_, &status) != 0 || static_cast<std::uint64_t>(status.st_size) != size_ ||
         status.st_mtim != modified_;
}

bool InputFile::was_touched() const noexcept {
  struct stat own {};
  struct stat named {};
  if (has_changed() || fstat(descriptor_, &own) != 0) return true;
  return own.st_ctim != touched_ && stat(path_.c_str(), &named) == 0 && named.st_ino == own.st_ino;
}

void* InputFile::map(std::uint64_t offset, std::size_t bytes) const {
  constexpr std::array<std::uint32_t, 5> kLocal{EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, TMPFS_MAGIC,
                                                OVERLAYFS_SUPER_MAGIC};
  struct statfs system {};
  const bool is_local =
      fstatfs(descriptor_, &system) == 0 && std::ranges::count(kLocal, static_cast<std::uint32_t>(system.f_type)) > 0;
  return is_local ? map_file(descriptor_, offset, bytes) : nullptr;
}

InputFile::~InputFile() { close(descriptor_); }

void InputFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t got = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) fail("read", path_);
    if (got == 0) {
      throw Error(fmt::format("{} ends early, at offset {}. Is it still being written?", path_, offset),
                  ErrorKind::damaged);
    }
    offset += got;
    bytes = bytes.subspan(got);
  }
}

std::string InputFile::read_text(std::uint64_t offset, std::size_t most) const {
  std::string text(std::min(most, size_ - std::min(offset, size_)), '\0');
  read(offset, std::as_writable_bytes(std::span(text)));
  return text;
}

bool is_stream(const std::string& path) {
  if (is_standard_output(path) || path == "/dev/stderr" || path.starts_with("/dev/fd/")) return true;
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

OutputFile::OutputFile(std::string path, std::string_view suffix) : path_(std::move(path)) {
  if (is_stream(path_)) {
    std::fflush(stdout);
    descriptor_ = is_standard_output(path_) ? dup(STDOUT_FILENO) : open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) fail("write", path_);
    return;
  }
  const fs::path target = follow_links(path_);
  target_ = target;
  struct stat earlier {};
  const bool replaces = stat(target_.c_str(), &earlier) == 0;
  if (!replaces && (errno != ENOENT || !target.has_filename())) fail("write", path_);
  if (replaces && S_ISDIR(earlier.st_mode)) fail("write", path_, EISDIR);
  if (replaces && access(target_.c_str(), W_OK) != 0) fail("write", path_);

  std::random_device random;
  temporary_ = target.parent_path() / fmt::format(".alhena-{:08x}{:08x}.part", random(), random());
  if (!suffix.empty()) temporary_ = target_ + std::string(suffix);
  if (access("/proc/self/fd", F_OK) == 0) {
    descriptor_ = open((target.parent_path() / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
  }
  is_nameless_ = descriptor_ >= 0;
  if (!is_nameless_) descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail("write", path_);
  replace_unfinished(nullptr, temporary_.c_str());
  if (replaces) fchmod(descriptor_, earlier.st_mode & 0777);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
  replace_unfinished(temporary_.c_str(), nullptr);
}

void OutputFile::write(std::string_view bytes) {
  constexpr std::size_t kUnsyncedBytes = std::size_t{32} << 20;
  const std::size_t size = bytes.size();
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    if (written < 0 && errno == EPIPE && is_standard_output(path_)) return;  // its reader has had enough
    if (written < 0) fail("write", path_);
    bytes.remove_prefix(written);
  }
  // The disk starts now, while the program works on, and not when `commit` waits for it.
  unsynced_ += size;
  if (unsynced_ >= kUnsyncedBytes && !temporary_.empty()) {
    sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
    unsynced_ = 0;
  }
}

void OutputFile::commit() {
  if (!temporary_.empty() && fsync(descriptor_) != 0) fail("write", path_);
  if (is_nameless_ &&
      linkat(AT_FDCWD, path_of(descriptor_).c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
    fail("write", path_);
  }
  if (close(std::exchange(descriptor_, -1)) != 0) fail("write", path_);
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail("write", path_);
  replace_unfinished(temporary_.c_str(), nullptr);
  temporary_.clear();
}

// A FIFO is not opened: closing it again would end its reader's input.
void check_writable(const std::string& path) {
  if (!is_stream(path)) {
    const OutputFile trial(path);
  } else if (!is_standard_output(path) && access(path.c_str(), W_OK) != 0) {
    fail("write", path);
  }
}

}  // namespace alhena::detail
