// From a wish to a card, or none.
#pragma once

#include "alhena/analyzer/device_wish.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/gpu/cards.hpp"

namespace alhena::detail {

// Collective. Throws JobError if a rank must have a GPU and has none.
inline CardChoice card_for(const Communicator& communicator, DeviceWish wish) {
  const CardDemand demand = wish == DeviceWish::cpu   ? CardDemand::none
                            : wish == DeviceWish::gpu ? CardDemand::own_or_shared
                                                      : CardDemand::own;
  CardChoice choice = choose_card(communicator, demand);
  communicator.agree([&] {
    if (wish == DeviceWish::gpu && !choice.card) throw Error("cannot use a GPU: " + choice.reason, ErrorKind::device);
  });
  return choice;
}

}  // namespace alhena::detail
