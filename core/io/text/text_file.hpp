// A text file, perhaps compressed, that ranks and threads parse between them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/bytes/byte_stream.hpp"
#include "alhena/core/io/text/rows.hpp"

namespace alhena::detail {

inline constexpr std::uint64_t kNoLine = UINT64_MAX;  // for a file that has columns, but is not text

// "PATH, line N: PROBLEM", as a warning or thrown as a JobError. `line` counts from 0.
std::string at_line(const std::string& path, std::uint64_t line, std::string_view problem);
[[noreturn]] void fail_at(const std::string& path, std::uint64_t line, std::string_view problem);

// What a parser makes of a run of whole rows.
struct Chunk {
  virtual ~Chunk() = default;
  std::uint64_t first_line = 0;  // set once the whole file is read; counts from 0
};

// Thrown by a parser about the reader's current row.
struct RowError {
  std::string problem;
};

// Like RowReader::next, but throws RowError for a faulty row.
inline bool next_row(RowReader& rows) {
  const bool found = rows.next();
  if (found && rows.fault() != RowFault::none) throw RowError{describe(rows.fault())};
  return found;
}

// Where the rows to parse start, and what parts their fields.
struct TextBody {
  std::size_t offset = 0;
  std::uint64_t line = 0;
  char delimiter = kBlanks;
  RowRules rules;
};

// Everything here is collective, and throws JobError.
class TextFile {
 public:
  // Called by all threads at once. It reads to the end, and may load up to kSlack bytes beyond it.
  using Parser = std::function<std::unique_ptr<Chunk>(RowReader&)>;
  static constexpr std::size_t kSlack = 16;

  // `-` is standard input. Refuses UTF-16 and UTF-32.
  TextFile(Communicator communicator, std::string path);

  const std::string& path() const { return path_; }

  // The first lines, on every rank: all the comments at the top and many rows, or else the whole file.
  std::string_view head() const { return std::string_view(start_).substr(0, head_bytes_); }
  bool is_all_head() const { return is_all_head_; }

  // Whether the start of the file is mostly not text, and whether it is plain bytes on disk and so has a known size.
  bool is_binary() const { return is_binary_; }
  std::optional<std::uint64_t> size() const { return size_; }

  // This rank's chunks, in the file's order, which ranks follow too. A RowError becomes a message with its line: the
  // first in the file. Call once. Parsing may start afresh, and `forget` must then drop whatever the parser keeps
  // outside its chunks.
  std::vector<std::unique_ptr<Chunk>> parse(
      const TextBody& body, const Parser& parser, const std::function<void()>& forget = [] {});

  // Instead, gives all the bytes in order, for a format that has no rows. Only for the root, and throws Error.
  void read_through(const std::function<void(std::string_view)>& take);

 private:
  class Job;

  void read_start();
  std::size_t read_more(std::string& text, std::size_t bytes);
  void parse_in_place(const TextBody& body, Job& job) const;
  void parse_stream(const TextBody& body, Job& job);

  Communicator communicator_;
  std::string path_;
  std::optional<ByteStream> stream_;  // on the root, just past start_
  std::uint64_t stored_bytes_ = 0;    // on the root: the size on disk, or 0 for a pipe
  bool ended_ = false;
  std::string start_;
  std::size_t head_bytes_ = 0;
  bool is_all_head_ = false;
  bool is_binary_ = false;
  std::optional<std::uint64_t> size_;
};

}  // namespace alhena::detail
