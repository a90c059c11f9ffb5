#include "alhena/gpu/cards.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "alhena/gpu/inventory.hpp"

namespace alhena {
namespace detail {
namespace {

using Texts = std::vector<std::string>;

// Every rank's texts, which are lines.
std::vector<Texts> gather_texts(const Communicator& communicator, const Texts& mine) {
  std::vector<Texts> all;
  for (const std::string& text : communicator.all_gather_text(fmt::format("{}", fmt::join(mine, "\n")))) {
    std::istringstream lines(text);
    all.emplace_back();
    for (std::string line; std::getline(lines, line);) all.back().push_back(line);
  }
  return all;
}

struct CardClaim {
  CardDemand demand;
  bool is_open;  // then the rank's only candidate is the card that it has
};

struct DealtCard {
  std::string uuid;  // empty for none
  int users = 0;
};

// Ranks keep the cards that they have open. Each other rank, in order, takes its least used candidate.
DealtCard deal_cards(const Communicator& communicator, const Texts& candidates, CardClaim claim) {
  const std::vector<Texts> all = gather_texts(communicator, candidates);
  const HostArray<CardClaim> claims = communicator.all_gather(claim);
  std::map<std::string, int> users;
  std::string mine;
  for (const bool is_open : {true, false}) {
    for (int rank = 0; rank < communicator.size(); ++rank) {
      if (claims[rank].is_open != is_open || all[rank].empty()) continue;
      const std::string& card = *std::ranges::min_element(all[rank], {}, [&](const auto& uuid) { return users[uuid]; });
      if (!is_open && users[card] > 0 && claims[rank].demand == CardDemand::own) continue;
      ++users[card];
      if (rank == communicator.rank()) mine = card;
    }
  }
  return {mine, users[mine]};
}

// Each obstacle once, with the first rank that met it.
Texts distinct_obstacles(const Communicator& communicator, const Texts& mine) {
  const std::vector<Texts> all = gather_texts(communicator, mine);
  std::set<std::string> seen;
  Texts lines;
  for (std::size_t rank = 0; rank < all.size(); ++rank) {
    for (const std::string& line : all[rank]) {
      if (seen.insert(line).second) lines.push_back(all.size() > 1 ? fmt::format("{} (on rank {})", line, rank) : line);
    }
  }
  return lines;
}

}  // namespace

std::string installed_models() {
  constexpr std::string_view kKey = "Model:";
  std::set<std::string> models;
  std::error_code absent;
  for (const auto& card : std::filesystem::directory_iterator("/proc/driver/nvidia/gpus", absent)) {
    std::ifstream information(card.path() / "information");
    std::string key;
    std::string model;
    if (information >> key >> std::ws && key == kKey && std::getline(information, model)) models.insert(model);
  }
  return fmt::format("{}", fmt::join(models, " and the "));
}

CardSearch search_cards(const Communicator& communicator, CardDemand demand) {
  CardChoice choice{.reason =
                        demand == CardDemand::none ? "no GPU was asked for" : "other ranks have every visible GPU"};
  Texts obstacles;
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const UnusableCard& error) {
      obstacles.push_back(choice.reason = error.what());
    } catch (const Error& error) {
      choice.reason = error.what();
    }
  };
  Texts visible;
  if (demand != CardDemand::none) attempt([&] { visible = visible_cards(); });

  // After a card fails to open, they are dealt again. Agreeing on that also keeps a rank from allocating while another
  // is still asking what is free.
  Texts candidates = visible;
  DealtCard dealt;
  do {
    dealt = deal_cards(communicator, candidates, {demand, choice.card.has_value()});
    if (dealt.uuid.empty() || choice.card) continue;
    attempt([&] { choice = {open_card(static_cast<int>(std::ranges::find(visible, dealt.uuid) - visible.begin()))}; });
    std::erase(candidates, dealt.uuid);
    if (choice.card) candidates = {dealt.uuid};
  } while (communicator.any(!dealt.uuid.empty() && !choice.card));

  if (choice.card) choice.card->free_bytes /= dealt.users;
  return {choice, distinct_obstacles(communicator, obstacles)};
}

}  // namespace detail

CardChoice choose_card(const Communicator& communicator, CardDemand demand) {
  return detail::search_cards(communicator, demand).choice;
}

}  // namespace alhena
