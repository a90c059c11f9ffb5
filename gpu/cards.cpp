#include "alhena/gpu/cards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>

#include "alhena/core/base/error.hpp"
#include "alhena/gpu/inventory.hpp"

namespace alhena {

CardChoice choose_card(const Communicator& communicator, CardDemand demand) {
  CardChoice choice{.reason = "no GPU was asked for"};
  std::vector<std::string> visible;
  try {
    if (demand != CardDemand::none) visible = detail::visible_cards();
  } catch (const Error& error) {
    choice.reason = error.what();
  }
  const std::vector<std::string> all_visible = communicator.all_gather_text(fmt::format("{}", fmt::join(visible, " ")));
  const HostArray<CardDemand> demands = communicator.all_gather(demand);

  std::map<std::string, int> users;
  std::optional<int> mine;
  for (int rank = 0; rank < communicator.size(); ++rank) {
    std::istringstream words(all_visible[rank]);
    const std::vector<std::string> cards(std::istream_iterator<std::string>(words), {});
    const auto least_used =
        std::min_element(cards.begin(), cards.end(), [&](const auto& a, const auto& b) { return users[a] < users[b]; });
    if (least_used == cards.end() || (users[*least_used] > 0 && demands[rank] == CardDemand::own)) continue;
    ++users[*least_used];
    if (rank == communicator.rank()) mine = static_cast<int>(least_used - cards.begin());
  }

  if (!mine && !visible.empty()) choice.reason = "earlier ranks have every visible GPU";
  try {
    if (mine) choice = {detail::open_card(*mine)};
    if (mine) choice.card->free_bytes /= users[visible[*mine]];
  } catch (const Error& error) {
    choice.reason = error.what();
  }
  communicator.barrier();  // so that no rank allocates while another is still asking what is free
  return choice;
}

}  // namespace alhena
