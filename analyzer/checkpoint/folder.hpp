// The folder of a job's checkpoints: their names, the lock that keeps other jobs out, and tidying up. Checkpoints have
// serial numbers, which only rise. No file with any other name is touched. Nothing here is collective; all throw Error.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <set>
#include <string>

#include "alhena/core/io/bytes/file.hpp"

namespace alhena::detail {

class CheckpointFolder {
 public:
  explicit CheckpointFolder(std::string path) : path_(std::move(path)) {}

  const std::string& path() const { return path_; }
  std::string manifest_path(std::uint64_t serial) const;
  std::string part_path(std::uint64_t serial, std::size_t part) const;

  // For one of those paths. What a killed job leaves of it has a name that `keep_only` knows.
  static OutputFile create(const std::string& path);

  // Makes the folder if need be, and holds it until this object or the process ends. Leaves `holder` there for all to
  // see. Returns false if the file system has no locks.
  bool lock(const std::string& holder);
  std::string holder() const;  // empty if there is none

  // The checkpoints that have any file here, committed or not.
  std::set<std::uint64_t> serials() const;
  void keep_only(const std::set<std::uint64_t>& serials) const;

  // Makes the folder's names outlast a power cut.
  void flush() const;

 private:
  std::string lock_path() const;

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock_{nullptr, std::fclose};
};

}  // namespace alhena::detail
