#include "preprocess/events/tally.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <array>
#include <map>

#include "preprocess/events/sums.hpp"

namespace alhena::events {
namespace {

// Packed events that a rank takes in one round: a dozen slots of 2024, for its threads to share.
constexpr std::uint64_t kRoundBytes = std::uint64_t{128} << 20;

// Actions that tidy a tracker, and take a click.
constexpr std::array<std::string_view, 14> kChores{
    "labeled",  "unlabeled", "assigned", "unassigned", "milestoned",  "demilestoned",     "locked",
    "unlocked", "pinned",    "unpinned", "edited",     "transferred", "review_requested", "review_request_removed"};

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

struct PricedKind {
  Price price;
  std::uint32_t type_bit = 0;  // see Habits
  std::string chore;           // "Type.action", if it is one
};

// By kind_code.
absl::flat_hash_map<std::uint64_t, PricedKind> price_kinds(const Corpus& corpus, const Score& score) {
  const std::vector<KindCount> kinds = corpus.kinds();
  std::map<std::string, std::uint32_t> bits;
  for (const KindCount& kind : kinds) {
    if (!kind.type.empty() && score.price(kind.type, kind.action).points > 0) {
      bits.emplace(kind.type, 1U << bits.size() % 32);
    }
  }
  if (bits.size() == 1) bits.clear();
  absl::flat_hash_map<std::uint64_t, PricedKind> priced;
  for (const auto& [type, action, events] : kinds) {
    const bool is_tracked = type.starts_with("Issue") || type.starts_with("PullRequest");
    const bool is_chore = is_tracked && std::ranges::count(kChores, action) > 0;
    priced[kind_code(type, action)] = {score.price(type, action), bits[type],
                                       is_chore ? (type + '.').append(action) : ""};
  }
  return priced;
}

// One shard's part of the Outcomes and Findings.
struct Notes {
  Outcomes outcomes;
  absl::flat_hash_map<std::uint64_t, HourCount> hours;
  absl::flat_hash_map<std::uint64_t, HourCount> hours_outside;
  absl::flat_hash_map<std::uint64_t, std::uint64_t> chores;  // by kind_code
  absl::flat_hash_set<std::uint64_t> used_exclusions;
};

class Tallier {
 public:
  Tallier(const Shards& shards, const Corpus& corpus, const Rules& rules, Side relays)
      : shards_(shards),
        rules_(rules),
        relays_(relays),
        kinds_(price_kinds(corpus, rules.score)),
        sightings_(shards),
        ties_(shards) {}

  // Each pile holds whole slots.
  void add_round(Piles<Event> events) {
    shards_.each([&](std::size_t local) {
      Notes notes = std::move(notes_[local]);  // away from the other threads' cache lines
      const auto judge_one = [&](const Event& event) { ++(notes.outcomes.*judge(event, notes)); };
      notes.outcomes.duplicates += for_each_distinct(events[local].take(), judge_one);
      notes_[local] = std::move(notes);
    });
    sightings_.end_round();
    ties_.end_round();
  }

  Tally finish(std::string period) {
    Outcomes outcomes;
    Findings findings;
    for (const Notes& notes : std::exchange(notes_, std::vector<Notes>(kShardsPerRank))) {
      outcomes = outcomes + notes.outcomes;
      for (const auto& [hour, count] : notes.hours) findings.hours[hour].absorb(count);
      for (const auto& [hour, count] : notes.hours_outside) findings.hours_outside[hour].absorb(count);
      for (const auto& [kind, events] : notes.chores) findings.chores[kinds_.at(kind).chore] += events;
      findings.used_exclusions.insert(notes.used_exclusions.begin(), notes.used_exclusions.end());
    }
    return {std::move(period), shards_.communicator().sum(outcomes), of_all_ranks(shards_, findings), sightings_.take(),
            ties_.take()};
  }

 private:
  bool is_excluded(const Party& party, Side side, Notes& notes) const {
    const Exclusions& exclusions = rules_.exclusions;
    if (exclusions.lines().empty()) return false;
    return party.name.empty() ? exclusions.match(nameless_label(key_of(party, side)), notes.used_exclusions)
                              : exclusions.match(party.name, notes.used_exclusions);
  }

  // Keeps the event if it counts, and returns its heading. Bots and exclusions go by who would get the points.
  std::uint64_t Outcomes::*judge(const Event& event, Notes& notes) {
    const bool is_in_window = rules_.is_in_window(event.time);
    const std::uint64_t count = event.deed.count;
    if (event.time != kNoTime && count > 0) {
      (is_in_window ? notes.hours : notes.hours_outside)[event.time / kHour].absorb({count, event.time, event.time});
    }
    if (!event.actor.is_known() || !event.repository.is_known()) return &Outcomes::skipped;
    if (!is_in_window) return &Outcomes::outside_window;
    const PricedKind& kind = kinds_.at(event.deed.kind);
    const Party& developer = kind.price.credits_author && event.author.is_known() ? event.author : event.actor;
    const bool excludes_developer = is_excluded(developer, Side::developer, notes);
    const bool excludes_repository = is_excluded(event.repository, Side::repository, notes);
    if (!rules_.keep_bots && developer.name.ends_with("[bot]")) return &Outcomes::bots;
    if (excludes_developer || excludes_repository) return &Outcomes::excluded;
    if (count == 0) return &Outcomes::unscored;
    if (kind.price.points > 0 || (kind.price.is_discussion && rules_.marks_discussion)) add_tie(event, developer, kind);
    if (kind.price.points == 0) return &Outcomes::unscored;

    Outcomes& outcomes = notes.outcomes;
    if (event.time != kNoTime) outcomes.first = std::min(outcomes.first, event.time);
    outcomes.last = std::max(outcomes.last, event.time);
    outcomes.counted += count;
    if (!kind.chore.empty()) notes.chores[event.deed.kind] += count;
    return &Outcomes::events;
  }

  void add_tie(const Event& event, const Party& developer, const PricedKind& kind) {
    const Points points = repeated(kind.price.points, event.deed.count);
    const auto see = [&](const Party& party, Side side, Habits habits) {
      const Key key = key_of(party, side);
      if (points > 0) sightings_.add(key, {key, party.name, event.time, points, habits});
      return key;
    };
    const auto hour = static_cast<std::uint32_t>(event.time / kHour);
    Tie tie{see(developer, Side::developer, {event.deed.count, kind.type_bit, hour, hour}),
            see(event.repository, Side::repository, {}), points, kind.price.is_discussion};
    if (relays_ == Side::repository) std::swap(tie.relay, tie.member);
    ties_.add(tie.relay, tie);
  }

  const Shards& shards_;
  const Rules& rules_;
  Side relays_;
  absl::flat_hash_map<std::uint64_t, PricedKind> kinds_;
  std::vector<Notes> notes_ = std::vector<Notes>(kShardsPerRank);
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
Piles<Event> load_round(const Shards& shards, Store& store, const std::vector<const Slot*>& round) {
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
          counted + other.counted,
          std::min(first, other.first),
          std::max(last, other.last)};
}

void tally_events(const Shards& shards, const Corpus& corpus, Store& store, const Rules& rules, Side relays,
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
