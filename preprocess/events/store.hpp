// Where digests lie: in the cache's folder if there is one, else in a temporary file that no crash can leave behind.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "preprocess/events/digest.hpp"

namespace alhena::events {

// Any number of threads may use it at once, and any number of jobs may share its folder.
class Store {
 public:
  // Makes the folder, unless its name is empty. Throws Error if it cannot be written.
  Store(std::string cache_folder, DateOrder order);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  // The cached digest, if it is sound and the log still has the same size and time of change.
  std::optional<Digest> find(const std::string& log) const;

  // Reads the log. Throws BadFile for it, and Error for the store.
  Digest add(const std::string& log);

  // Goes back to the log if the cache file has been removed or replaced meanwhile.
  std::string read(const Digest& digest, const Block& block);

 private:
  std::string cache_file(const std::string& log) const;
  Digest add_temporary(const std::string& log);
  std::uint64_t spill(std::string_view bytes);
  std::string read_temporary(const Block& block) const;
  Block find_again(const Digest& digest, const Block& block);

  std::string folder_;
  DateOrder order_;
  std::string temporary_folder_;
  int temporary_ = -1;
  std::atomic<std::uint64_t> temporary_size_ = 0;
  std::mutex rereading_;
  std::map<std::string, std::vector<Block>> reread_;  // by log, in the temporary file
};

}  // namespace alhena::events
