// Files on disk: reading at any offset, and writing whole or not at all. Everything here throws Error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ctime>
#include <span>
#include <string>
#include <string_view>

namespace alhena::detail {

// A regular file, which any number of threads may read at once.
class InputFile {
 public:
  explicit InputFile(std::string path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  const std::string& path() const { return path_; }
  std::uint64_t size() const { return size_; }

  // Fills all of `bytes`.
  void read(std::uint64_t offset, std::span<std::byte> bytes) const;

  // Up to `most` bytes: fewer where the file ends.
  std::string read_text(std::uint64_t offset, std::size_t most) const;

  // Whether it has been written to since it was opened. A file that only took its name does not count.
  bool has_changed() const;

  // Also if anything else was done to it under its name, such as setting its time back. Safe in a signal handler.
  bool was_touched() const noexcept;

  // As map_file. Null on a network file system too, where another host's writing would not be noticed in time.
  void* map(std::uint64_t offset, std::size_t bytes) const;

 private:
  std::string path_;
  int descriptor_;
  std::uint64_t size_ = 0;
  std::timespec modified_{};
  std::timespec touched_{};
};

// Bytes go to a temporary file that `commit` renames into place. Without `commit` it is removed, and an earlier file
// stays as it was. A symbolic link is followed. `-` (standard output), a device or a FIFO is written directly.
class OutputFile {
 public:
  // Where the temporary file needs a name, that is a random one, or the file's own with `suffix` after it.
  explicit OutputFile(std::string path, std::string_view suffix = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Unbuffered, so write large pieces.
  void write(std::string_view bytes);
  void commit();

 private:
  std::string path_;
  std::string target_;     // the path with its links followed
  std::string temporary_;  // empty if written directly, or once committed
  int descriptor_ = -1;
  std::size_t unsynced_ = 0;
  bool is_nameless_ = false;  // so far: it then vanishes however the process ends
};

// For a process that is about to end without unwinding: removes the open OutputFiles' temporary files, which have names
// on network file systems. Safe in a signal handler.
void remove_unfinished_files() noexcept;

// Whether OutputFile writes `path` directly, so that no file can lie beside it.
bool is_stream(const std::string& path);

// Throws what OutputFile would, and leaves nothing behind.
void check_writable(const std::string& path);

// The bytes of an array, as OutputFile and Communicator::funnel take them.
template <class T>
std::string_view bytes_of(std::span<T> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

}  // namespace alhena::detail
