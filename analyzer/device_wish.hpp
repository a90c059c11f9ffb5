// Which device a rank is asked to use.
#pragma once

#include "alhena/core/base/error.hpp"
#include "alhena/gpu/cards.hpp"

namespace alhena {

// `automatic` gives each usable GPU to one rank, and runs the others on the CPU. With `gpu`, ranks share cards if they
// must, and having none is an error. Ranks' wishes may differ.
enum class DeviceWish { automatic, cpu, gpu };

namespace detail {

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

}  // namespace detail
}  // namespace alhena
