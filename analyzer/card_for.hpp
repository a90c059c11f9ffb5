// From a wish to a card, or none.
#pragma once

#include "alhena/analyzer/device_wish.hpp"
#include "alhena/analyzer/notices.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/gpu/cards.hpp"

namespace alhena::detail {

// Collective. Warns of each card that is passed over. Throws JobError if a rank must have a GPU and has none.
inline CardChoice card_for(const Communicator& communicator, DeviceWish wish, const NoticeListener& notice = {}) {
  const CardDemand demand = wish == DeviceWish::cpu   ? CardDemand::none
                            : wish == DeviceWish::gpu ? CardDemand::own_or_shared
                                                      : CardDemand::own;
  const CardSearch search = search_cards(communicator, demand);
  const CardChoice& choice = search.choice;
  communicator.agree([&] {
    if (wish == DeviceWish::gpu && !choice.card) throw Error("cannot use a GPU: " + choice.reason, ErrorKind::device);
  });
  for (const std::string& obstacle : search.passed_over) {
    if (notice) notice(Notice::warning, "passing over a GPU, as " + obstacle);
  }
  return choice;
}

}  // namespace alhena::detail
