#include "preprocess/events/tally.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/hash/hash.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace alhena::events {
namespace {

// Packed events that a rank takes in one round: a dozen slots of 2024, for its threads to share.
constexpr std::uint64_t kRoundBytes = std::uint64_t{128} << 20;

// Piles in which records of one identity are merged whenever the pile has tripled. That keeps memory in
// proportion to the distinct records, and reads at most half as much again as was added.
template <class Record>
class Sums {
 public:
  explicit Sums(const Shards& shards) : shards_(shards), mail_(shards) {}

  void add(Key key, const Record& record) { mail_.send_by_key(key, record); }

  void end_round() {
    mail_.deliver(piles_);
    shards_.each([&](std::size_t local) {
      if (piles_[local].bytes.size() > 3 * merged_[local].bytes) merge(local);
    });
  }

  // Some records may not be merged yet.
  Piles<Record> take() {
    std::ranges::fill(merged_, Size{});
    return std::exchange(piles_, {});
  }

 private:
  // Only the distinct records are unpacked, and the table holds only their places, so that a large shard's work
  // still fits in a core's own cache.
  void merge(std::size_t local) {
    const Pile<Record> pile = piles_[local].take();
    std::vector<Record> records;
    records.reserve(2 * merged_[local].records);
    const auto hash = [&](std::uint32_t place) { return absl::HashOf(records[place].identity()); };
    const auto same = [&](std::uint32_t a, std::uint32_t b) { return records[a].identity() == records[b].identity(); };
    absl::flat_hash_set<std::uint32_t, decltype(hash), decltype(same)> places(records.capacity(), hash, same);
    pile.for_each([&](const Record& record) {
      records.push_back(record);
      const auto [place, is_new] = places.insert(static_cast<std::uint32_t>(places.size()));
      if (is_new) return;
      records[*place].absorb(record);
      records.pop_back();
    });
    piles_[local].bytes.reserve(pile.bytes.size());
    for (const Record& record : records) piles_[local].add(record);
    merged_[local] = {records.size(), piles_[local].bytes.size()};
  }

  struct Size {
    std::size_t records = 0;
    std::size_t bytes = 0;
  };

  const Shards& shards_;
  Mail<Record> mail_;
  Piles<Record> piles_;
  std::vector<Size> merged_ = std::vector<Size>(kShardsPerRank);  // each pile after its last merge
};

// Calls `visit` for each event but the duplicates, and counts those. Copies can differ, as when a poll of the API
// follows a rename, so the choice among them goes by their bytes and not by their order.
template <class Visit>
std::uint64_t for_each_distinct(const Pile<Event>& pile, const Visit& visit) {
  constexpr std::size_t kUsualEventBytes = 64;
  absl::flat_hash_map<std::pair<std::uint64_t, Time>, std::string_view> chosen(pile.bytes.size() / kUsualEventBytes);
  std::vector<const char*> dropped;
  for (Unpacker from(pile.bytes); !from.rest().empty();) {
    std::string_view bytes = from.rest();
    const auto event = from.take<Event>();
    bytes.remove_suffix(from.rest().size());
    if (!event.id || event.time == kNoTime) continue;
    const auto [place, is_new] = chosen.try_emplace({*event.id, event.time}, bytes);
    if (is_new) continue;
    if (std::pair(bytes.size(), bytes) > std::pair(place->second.size(), place->second))
      std::swap(bytes, place->second);
    dropped.push_back(bytes.data());
  }
  std::ranges::sort(dropped);
  auto next_dropped = dropped.begin();
  for (Unpacker from(pile.bytes); !from.rest().empty();) {
    const bool is_dropped = next_dropped != dropped.end() && *next_dropped == from.rest().data();
    const auto event = from.take<Event>();
    is_dropped ? void(++next_dropped) : visit(event);
  }
  return dropped.size();
}

class Tallier {
 public:
  Tallier(const Shards& shards, const Corpus& corpus, const Rules& rules, Side relays)
      : shards_(shards), rules_(rules), relays_(relays), sightings_(shards), ties_(shards) {
    for (const LogReport& log : corpus.logs) {
      for (const KindCount& kind : log.survey.kinds) {
        prices_[kind_code(kind.type, kind.action)] = rules.score.price(kind.type, kind.action);
      }
    }
  }

  // Each pile holds whole slots.
  void add_round(Piles<Event> events) {
    shards_.each([&](std::size_t local) {
      Outcomes outcomes;
      const auto judge_one = [&](const Event& event) { ++(outcomes.*judge(event, outcomes)); };
      outcomes.duplicates = for_each_distinct(events[local].take(), judge_one);
      outcomes_[local] = outcomes_[local] + outcomes;
    });
    sightings_.end_round();
    ties_.end_round();
  }

  Tally finish(std::string period) {
    const Outcomes mine = std::accumulate(outcomes_.begin(), outcomes_.end(), Outcomes{});
    std::ranges::fill(outcomes_, Outcomes{});
    return {std::move(period), shards_.communicator().sum(mine), sightings_.take(), ties_.take()};
  }

 private:
  bool is_excluded(const Party& party, Side side) const {
    if (rules_.exclusions.empty()) return false;
    return party.name.empty() ? rules_.exclusions.contains(nameless_label(key_of(party, side)))
                              : rules_.exclusions.contains(party.name);
  }

  // Keeps the event if it counts, and returns its heading. Bots and exclusions go by who would get the points.
  std::uint64_t Outcomes::*judge(const Event& event, Outcomes& outcomes) {
    if (!event.actor.is_known() || !event.repository.is_known()) return &Outcomes::skipped;
    if (!rules_.is_in_window(event.time)) return &Outcomes::outside_window;
    const Price& price = prices_.at(event.kind);
    const Party& developer = price.credits_author && event.author.is_known() ? event.author : event.actor;
    if (!rules_.keep_bots && developer.name.ends_with("[bot]")) return &Outcomes::bots;
    if (is_excluded(developer, Side::developer) || is_excluded(event.repository, Side::repository)) {
      return &Outcomes::excluded;
    }
    if (price.points == 0 && !(price.is_discussion && rules_.marks_discussion)) return &Outcomes::unscored;

    const auto see = [&](const Party& party, Side side) {
      const Key key = key_of(party, side);
      if (price.points > 0) sightings_.add(key, {key, party.name, event.time, price.points});
      return key;
    };
    Tie tie{see(developer, Side::developer), see(event.repository, Side::repository), price.points,
            price.is_discussion};
    if (relays_ == Side::repository) std::swap(tie.relay, tie.member);
    ties_.add(tie.relay, tie);
    if (price.points == 0) return &Outcomes::unscored;
    if (event.time != kNoTime) outcomes.first = std::min(outcomes.first, event.time);
    outcomes.last = std::max(outcomes.last, event.time);
    return &Outcomes::events;
  }

  const Shards& shards_;
  const Rules& rules_;
  Side relays_;
  absl::flat_hash_map<std::uint64_t, Price> prices_;  // by kind_code
  std::vector<Outcomes> outcomes_ = std::vector<Outcomes>(kShardsPerRank);
  Sums<Sighting> sightings_;
  Sums<Tie> ties_;
};

struct Slot {
  std::uint64_t bytes = 0;                                   // on all ranks
  std::vector<std::pair<const Digest*, const Block*>> mine;  // this rank's blocks
};

struct SlotSize {
  std::uint64_t slot;
  std::uint64_t bytes;
  auto fields() { return std::tie(slot, bytes); }
};

std::map<std::uint64_t, Slot> find_slots(const Shards& shards, const Corpus& corpus) {
  std::map<std::uint64_t, Slot> slots;
  for (const Digest& digest : corpus.digests) {
    for (const Block& block : digest.blocks) {
      slots[block.slot].bytes += block.size;
      slots[block.slot].mine.emplace_back(&digest, &block);
    }
  }
  std::vector<SlotSize> mine;
  mine.reserve(slots.size());
  for (auto& [number, slot] : slots) mine.push_back({number, std::exchange(slot.bytes, 0)});
  for (const SlotSize& size : shards.gather(mine)) slots[size.slot].bytes += size.bytes;
  return slots;
}

// Brings each slot's blocks together in one shard, dealing the slots to the ranks in turn.
Piles<Event> load_round(const Shards& shards, const Store& store, const std::vector<const Slot*>& round) {
  Mail<Event> mail(shards);
  shards.communicator().agree([&] {
    detail::parallel_tasks(round.size(), [&](std::size_t i) {
      const std::size_t shard = i % shards.ranks() * kShardsPerRank + i / shards.ranks() % kShardsPerRank;
      for (const auto& [digest, block] : round[i]->mine) mail.send_packed(shard, store.read(*digest, *block));
    });
  });
  return mail.deliver();
}

}  // namespace

Outcomes Outcomes::operator+(const Outcomes& other) const {
  return {duplicates + other.duplicates,
          skipped + other.skipped,
          outside_window + other.outside_window,
          bots + other.bots,
          excluded + other.excluded,
          unscored + other.unscored,
          events + other.events,
          std::min(first, other.first),
          std::max(last, other.last)};
}

void tally_events(const Shards& shards, const Corpus& corpus, const Store& store, const Rules& rules, Side relays,
                  app::Console& console, const std::function<void(Tally&)>& take) {
  const std::map<std::uint64_t, Slot> slots = find_slots(shards, corpus);
  const auto period_of = [&](std::uint64_t slot) { return period_name(rules.split, slot / kSlotsPerDay * kDay); };
  Tallier tallier(shards, corpus, rules, relays);
  std::size_t done = 0;
  for (auto next = slots.begin(); next != slots.end();) {
    const std::string period = period_of(next->first);
    const auto period_goes_on = [&] { return next != slots.end() && period_of(next->first) == period; };
    while (period_goes_on()) {
      std::vector<const Slot*> round;
      for (std::uint64_t bytes = 0; bytes < kRoundBytes * shards.ranks() && period_goes_on(); ++next) {
        round.push_back(&next->second);
        bytes += next->second.bytes;
      }
      tallier.add_round(load_round(shards, store, round));
      console.progress("counting events",
                       static_cast<double>(done += round.size()) / static_cast<double>(slots.size()));
    }
    Tally tally = tallier.finish(period);
    take(tally);
  }
}

}  // namespace alhena::events
