// Where digests lie: in the cache's folder if there is one, else in a temporary file that no crash can leave behind.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "preprocess/events/digest.hpp"

namespace alhena::events {

// Any number of threads may use it at once.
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

  std::string read(const Digest& digest, const Block& block) const;

 private:
  std::string cache_file(const std::string& log) const;
  std::uint64_t spill(std::string_view bytes);

  std::string folder_;
  DateOrder order_;
  std::string temporary_folder_;
  int temporary_ = -1;
  std::atomic<std::uint64_t> temporary_size_ = 0;
};

}  // namespace alhena::events
