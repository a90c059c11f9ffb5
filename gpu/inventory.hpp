// What the CUDA runtime says of this machine. A build with no CUDA has a version that finds nothing.
#pragma once

#include <string>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/gpu/cards.hpp"

namespace alhena::detail {

// There is a card, and it cannot be used. The message names it, and gives the reason and the remedy.
class UnusableCard : public Error {
 public:
  explicit UnusableCard(const std::string& message) : Error(message, ErrorKind::device) {}
};

// The models that NVIDIA's kernel module lists, such as "Tesla T4", or nothing. It answers where CUDA cannot.
std::string installed_models();

// The UUIDs of the visible cards, by device number. Throws Error with the reason if there are none, which is an
// UnusableCard if the fault lies with the driver or with this build.
std::vector<std::string> visible_cards();

// Throws UnusableCard.
Card open_card(int index);

}  // namespace alhena::detail
