// Finds each rank a GPU. This header needs no CUDA, and every build has its functions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"

namespace alhena {

struct Card {
  int index = 0;  // CUDA's device number
  std::string name;
  std::uint64_t free_bytes = 0;  // this rank's part, where ranks share the card
};

struct CardChoice {
  std::optional<Card> card;
  std::string reason;  // why there is none
};

// What a rank does when earlier ranks have taken every card that it can see.
enum class CardDemand { none, own, own_or_shared };

// Gives each rank the first visible card that works and that no other rank has. Cards are told apart by UUID, so it
// does not matter whether the launcher shows each rank all of a host's cards or only its own. Collective; ranks'
// demands may differ.
CardChoice choose_card(const Communicator& communicator, CardDemand demand);

namespace detail {

struct CardSearch {
  CardChoice choice;
  std::vector<std::string> passed_over;  // over all ranks: a card that could not be used, why, and the remedy
};

// choose_card, for a caller that can speak to the user.
CardSearch search_cards(const Communicator& communicator, CardDemand demand);

}  // namespace detail

}  // namespace alhena
