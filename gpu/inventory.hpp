// What the CUDA runtime says of this machine. A build with no CUDA has a version that finds nothing.
#pragma once

#include <string>
#include <vector>

#include "alhena/gpu/cards.hpp"

namespace alhena::detail {

// The UUIDs of the visible cards, by device number. Throws Error with the reason if there are none.
std::vector<std::string> visible_cards();

// Throws Error if this build's kernels cannot run on the card.
Card open_card(int index);

}  // namespace alhena::detail
