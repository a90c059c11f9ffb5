// Sending texts of any length between ranks.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/comm/communicator.hpp"

namespace alhena::detail {

// Texts that came from other ranks: in rank order, and then in the order that they were added.
struct ReceivedTexts {
  HostArray<char> bytes;
  std::vector<std::string_view> texts;
  std::vector<std::size_t> offsets;  // where each rank's texts start, and then the count
};

class TextParcels {
 public:
  explicit TextParcels(const Communicator& communicator) : communicator_(communicator), packed_(communicator.size()) {}

  void add(std::size_t rank, std::string_view text);

  // Collective.
  ReceivedTexts exchange();

 private:
  Communicator communicator_;
  std::vector<std::string> packed_;  // for each rank, texts that each follow their 32-bit length
};

}  // namespace alhena::detail
