// The bytes of a file in order, decompressed if its content is gzip, xz, zstd or bzip2.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace alhena::detail {

// Never seeks, so a pipe will do. Members or frames that follow each other read as one stream.
class ByteStream {
 public:
  enum class Ending {
    clean,
    truncated,  // the bytes given are right, but the file stops early or goes on with something else
    corrupt,    // the stream failed a check, so some of the bytes given may be wrong
  };

  // Throws Error, naming the path, if the file cannot be opened.
  explicit ByteStream(const std::string& path);
  ByteStream(ByteStream&&) noexcept;
  ByteStream& operator=(ByteStream&&) noexcept;
  ~ByteStream();

  bool is_compressed() const;

  // Fills `buffer` and returns its size, or less at the end. Damage is an end too, so ask `ending` then. A cut file
  // gives all that can be decoded, which for zstd and bzip2 is every whole block. Throws Error if the disk fails.
  std::size_t read(std::span<char> buffer);

  // Once `read` has come up short: why, and unless that is clean, a phrase such as "the gzip stream is cut short at
  // byte 900".
  Ending ending() const;
  const std::string& damage() const;

  // How much of the file itself has been taken, for showing progress.
  std::uint64_t file_offset() const;

  class Decoder;

 private:
  std::unique_ptr<Decoder> decoder_;
};

}  // namespace alhena::detail
