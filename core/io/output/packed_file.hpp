// Outputs that are compressed if their name ends in .gz, .zst, .xz or .bz2.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/extra_section.hpp"

namespace alhena::detail {

// As OutputFile. It makes one stream, and not a frame for each piece, since some readers stop after the first.
class PackedFile {
 public:
  explicit PackedFile(const std::string& path);
  ~PackedFile();

  void write(std::string_view bytes);
  void commit();

  class Packer;

 private:
  OutputFile file_;
  std::unique_ptr<Packer> packer_;  // null for a plain file
};

// One that every rank adds to, and the root writes. Its members are collective, and throw JobError.
class SharedFile {
 public:
  SharedFile(Communicator communicator, const std::string& path);

  // The root's text.
  void write(std::string_view text);

  // Every rank's bytes, in rank order.
  void gather(const Producer& produce);

  void commit();

 private:
  Communicator communicator_;
  std::optional<PackedFile> file_;
};

}  // namespace alhena::detail
