#include "preprocess/events/identity.hpp"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <array>
#include <atomic>
#include <string>

#include "alhena/core/io/numbering/label_order.hpp"

namespace alhena::events {
namespace {

// One thing that a key stands for: another key, or a number.
struct Pointer {
  Key from;
  std::uint64_t to;
  auto fields() { return std::tie(from, to); }
};

absl::flat_hash_map<Key, std::uint64_t> lookup_of(const Pile<Pointer>& pointers) {
  absl::flat_hash_map<Key, std::uint64_t> lookup;
  pointers.for_each([&](const Pointer& pointer) { lookup[pointer.from] = pointer.to; });
  return lookup;
}

// Moves the sightings of a bare name to the id that bore the name, if exactly one did. Returns pointers from such names
// to their ids, in the shards of the ids.
Piles<Pointer> join_names_to_ids(const Shards& shards, Piles<Sighting>& sightings) {
  std::atomic<bool> has_bare_name = false;
  shards.each([&](std::size_t local) {
    sightings[local].for_each([&](const Sighting& seen) {
      if (!id_of(seen.key) && !has_bare_name) has_bare_name = true;
    });
  });
  if (!shards.communicator().any(has_bare_name)) return {};

  Mail<Pointer> pointers(shards);
  shards.each([&](std::size_t local) {
    sightings[local].for_each([&](const Sighting& seen) {
      const Key name = key_of_name(seen.name, side_of(seen.key));
      if (id_of(seen.key) && !seen.name.empty()) pointers.send_by_key(name, {name, seen.key});
    });
  });
  Piles<Pointer> bearers = pointers.deliver();
  Mail<Sighting> moved(shards);
  shards.each([&](std::size_t local) {
    absl::flat_hash_map<Key, Key> owners;  // a name that several bore is its own owner
    bearers[local].take().for_each([&](const Pointer& bearer) {
      Key& owner = owners.try_emplace(bearer.from, bearer.to).first->second;
      if (owner != bearer.to) owner = bearer.from;
    });
    sightings[local].take().for_each([&](Sighting seen) {
      const auto owner = owners.find(seen.key);
      if (owner != owners.end() && owner->second != seen.key) {
        pointers.send_by_key(owner->second, {seen.key, owner->second});
        seen.key = owner->second;
      }
      moved.send_by_key(seen.key, seen);
    });
  });
  moved.deliver(sightings);
  return pointers.deliver();
}

// One sighting for each party, with its latest name and all its points, in the shard of that name.
Piles<Sighting> latest_names(const Shards& shards, Piles<Sighting>& sightings, const auto& name_key) {
  const auto recency = [](const Sighting& seen) { return std::tuple(!seen.name.empty(), seen.latest, seen.name); };
  Mail<Sighting> mail(shards);
  shards.each([&](std::size_t local) {
    const Pile<Sighting> pile = sightings[local].take();
    absl::flat_hash_map<Key, Sighting> parties;
    pile.for_each([&](const Sighting& seen) {
      Sighting& party = parties.try_emplace(seen.key, Sighting{seen.key}).first->second;
      const Sighting& named = recency(seen) > recency(party) ? seen : party;
      party = {seen.key, named.name, named.latest, add_points(party.points, seen.points), party.habits};
      party.habits.absorb(seen.habits);
    });
    for (auto [key, party] : parties) {
      const std::string label = party.name.empty() ? nameless_label(key) : std::string();
      if (party.name.empty()) party.name = label;
      mail.send_by_key(name_key(party), party);
    }
  });
  return mail.deliver();
}

// The vertices, and then the relays.
using Groups = std::array<Piles<Entry>, 2>;

// Of those who share a name, the one seen last keeps it.
Groups label_parties(const Shards& shards, Piles<Sighting>& sightings, std::optional<Side> relays) {
  const auto name_key = [&](const Sighting& party) {
    return key_of_name(party.name, relays ? side_of(party.key) : Side::developer);
  };
  const auto claim = [](const Sighting& party) { return std::tuple(party.latest, id_of(party.key), party.key); };
  Piles<Sighting> named = latest_names(shards, sightings, name_key);
  Groups groups;
  shards.each([&](std::size_t local) {
    const Pile<Sighting> pile = named[local].take();
    const std::vector<Sighting> parties = pile.unpack();
    absl::flat_hash_map<Key, const Sighting*> keepers(parties.size());
    for (const Sighting& party : parties) {
      const Sighting*& keeper = keepers.try_emplace(name_key(party), &party).first->second;
      if (claim(party) > claim(*keeper)) keeper = &party;
    }
    for (const Sighting& party : parties) {
      Pile<Entry>& group = groups[side_of(party.key) == relays ? 1 : 0][local];
      if (keepers.size() == parties.size() || keepers.at(name_key(party)) == &party) {
        group.add({party.name, party.key, party.points, party.habits});
      } else {
        group.add(
            {fmt::format("{}#{}", party.name, id_of(party.key).value_or(0)), party.key, party.points, party.habits});
      }
    }
  });
  return groups;
}

// A sample sort: labels picked from every shard say where each shard's run begins.
Piles<Entry> deal_by_label(const Shards& shards, Piles<Entry>& entries, detail::LabelOrder& order) {
  constexpr std::size_t kSamplesPerShard = 16;
  std::vector<std::vector<std::string>> picked(kShardsPerRank);
  std::atomic<bool> has_text = false;
  shards.each([&](std::size_t local) {
    const std::vector<Entry> all = entries[local].unpack();
    const std::size_t step = all.size() / kSamplesPerShard + 1;
    for (std::size_t i = 0; i < all.size(); i += step) picked[local].emplace_back(all[i].label);
    if (!std::ranges::all_of(all, detail::is_plain_integer, &Entry::label)) has_text = true;
  });
  order.numeric = !shards.communicator().any(has_text);
  std::vector<std::string> samples = shards.gather_lists<std::string>(picked);
  std::ranges::sort(samples, order);
  std::vector<std::string_view> splitters;
  for (std::size_t shard = 1; shard < shards.count() && !samples.empty(); ++shard) {
    splitters.emplace_back(samples[shard * samples.size() / shards.count()]);
  }
  Mail<Entry> mail(shards);
  shards.each([&](std::size_t local) {
    entries[local].take().for_each([&](const Entry& entry) {
      mail.send(std::ranges::upper_bound(splitters, entry.label, order) - splitters.begin(), entry);
    });
  });
  return mail.deliver();
}

// Also mails each party's number to the shard of its key.
Roster number_by_label(const Shards& shards, Piles<Entry>& entries, Mail<Pointer>& numbers) {
  detail::LabelOrder order;
  Roster roster{deal_by_label(shards, entries, order)};
  std::vector<std::uint64_t> sizes(kShardsPerRank);
  shards.each([&](std::size_t local) {
    const Pile<Entry> pile = roster.entries[local].take();
    std::vector<Entry> run = pile.unpack();
    std::ranges::sort(run, [&](const Entry& a, const Entry& b) {
      return a.label == b.label ? a.key < b.key : order(a.label, b.label);
    });
    roster.entries[local].bytes.reserve(pile.bytes.size());
    for (const Entry& entry : run) roster.entries[local].add(entry);
    sizes[local] = run.size();
  });
  for (const std::uint64_t size : shards.gather(sizes)) roster.starts.push_back(roster.size() + size);
  if (roster.size() > kMaxVertices) {
    throw JobError(fmt::format("a graph holds at most {} vertices. Use --split, or a shorter window", kMaxVertices));
  }
  shards.each([&](std::size_t local) {
    VertexId number = roster.starts[shards.first() + local];
    roster.entries[local].for_each([&](const Entry& entry) { numbers.send_by_key(entry.key, {entry.key, number++}); });
  });
  return roster;
}

std::uint64_t count_developers(const Shards& shards, const Groups& groups) {
  std::atomic<std::uint64_t> total = 0;
  shards.each([&](std::size_t local) {
    std::uint64_t count = 0;
    for (const Piles<Entry>& group : groups) {
      group[local].for_each([&](const Entry& entry) { count += side_of(entry.key) == Side::developer ? 1 : 0; });
    }
    total += count;
  });
  return shards.communicator().sum(total.load());
}

// Replaces one end of each tie, which lies in the shard of that end's key, by its number, and sends it on.
Piles<Tie> renumber(const Shards& shards, Piles<Tie> ties, std::uint64_t Tie::*end, const Piles<Pointer>& numbers,
                    const auto& next_shard) {
  Mail<Tie> mail(shards);
  shards.each([&](std::size_t local) {
    const auto number_of = lookup_of(numbers[local]);
    ties[local].take().for_each([&](Tie tie) {
      if (tie.points == 0 && !number_of.contains(tie.*end)) return;  // it only marks discussion, and has no tie to mark
      tie.*end = number_of.at(tie.*end);
      mail.send(next_shard(tie), tie);
    });
  });
  return mail.deliver();
}

}  // namespace

Network identify(const Shards& shards, Tally& tally, std::optional<Side> relays) {
  const Piles<Pointer> aliases = join_names_to_ids(shards, tally.sightings);
  Groups groups = label_parties(shards, tally.sightings, relays);

  Network network;
  network.developers = count_developers(shards, groups);
  Mail<Pointer> mail(shards);
  network.vertices = number_by_label(shards, groups[0], mail);
  network.relays = number_by_label(shards, groups[1], mail);
  network.repositories = network.vertices.size() + network.relays.size() - network.developers;

  Piles<Pointer> numbers = mail.deliver();
  shards.each([&](std::size_t local) {
    if (aliases[local].bytes.empty()) return;
    const auto number_of = lookup_of(numbers[local]);
    aliases[local].for_each([&](const Pointer& alias) {
      mail.send_by_key(alias.from, {alias.from, number_of.at(alias.to)});
    });
  });
  mail.deliver(numbers);

  const Roster& relay_roster = relays ? network.relays : network.vertices;
  const auto to_member = [&](const Tie& tie) { return shards.of_key(tie.member); };
  const auto to_relay = [&](const Tie& tie) { return relay_roster.shard_of(tie.relay); };
  network.ties = renumber(shards, std::move(tally.ties), &Tie::relay, numbers, to_member);
  network.ties = renumber(shards, std::move(network.ties), &Tie::member, numbers, to_relay);
  return network;
}

}  // namespace alhena::events
