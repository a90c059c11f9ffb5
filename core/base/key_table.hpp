// Sums one vertex's messages by key on a GPU, in room that the caller gives: a list of sums, and a hash table of their
// places.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "alhena/core/base/key_sum.hpp"
#include "alhena/core/base/team.hpp"

namespace alhena::detail {

// `room` has kBytesPerKey for each of `most_keys`, which is one more than there can be. All of the team make every
// call.
template <class Message, class Team>
class KeyTable {
  using Entry = KeySum<Message>;

  struct Cell {
    std::uint32_t key;  // its complement, so that 0 is an empty cell
    std::uint32_t entry;
  };

  static constexpr std::size_t kCellsPerKey = 4;

 public:
  static constexpr std::size_t kBytesPerKey = sizeof(Entry) + kCellsPerKey * sizeof(Cell);

  ALHENA_HD KeyTable(Team team, std::byte* room, std::size_t most_keys)
      : team_(team),
        entries_(reinterpret_cast<Entry*>(room)),
        cells_(reinterpret_cast<Cell*>(entries_ + most_keys)),
        cell_count_(most_keys * kCellsPerKey) {}

  // Sums the messages, of which each member's each_message(add) gives its share to add(KeySum), perhaps twice over.
  // The first sum starts as `first`.
  template <class EachMessage>
  ALHENA_HD std::span<const Entry> sum(Entry first, const EachMessage& each_message) const {
    clear(first);
    if constexpr (std::is_same_v<Team, OneThread>) {
      std::uint32_t count = 1;
      each_message([&count, table = *this](Entry message) { count = table.add_alone(message, count); });
      return {entries_, count};
    } else {
      return {entries_, sum_together(first.key, each_message)};
    }
  }

 private:
  ALHENA_HD void clear(Entry first) const {
    for (std::size_t at = team_.member(); at < cell_count_; at += team_.size()) cells_[at] = {};
    if (team_.member() == 0) entries_[0] = first;
    team_.sync();
    if constexpr (std::is_same_v<Team, OneThread>) cells_[home(first.key)].key = ~first.key;
  }

  // Returns the number of entries after it. Whether a key is new cannot be predicted, so no branch asks.
  ALHENA_HD std::uint32_t add_alone(Entry message, std::uint32_t count) const {
    const std::size_t at = place_of(message.key);
    const std::uint32_t is_new = cells_[at].key == 0 ? 1 : 0;
    const std::uint32_t entry = cells_[at].entry | (count & (0 - is_new));
    cells_[at] = {~message.key, entry};
    entries_[count].sum = Message{};
    entries_[entry] = {message.key, message.source, entries_[entry].sum + message.sum};
    return count + is_new;
  }

  template <class EachMessage>
  ALHENA_HD std::size_t sum_together(std::uint32_t first_key, const EachMessage& each_message) const {
    each_message([&](Entry message) { claim_cell(message.key); });
    team_.sync();
    const auto is_other = [&](std::size_t at) { return cells_[at].key != 0 && cells_[at].key != ~first_key; };
    const std::size_t others = put_kept(team_, cell_count_, is_other, [&](std::size_t place, std::size_t at) {
      cells_[at].entry = static_cast<std::uint32_t>(place + 1);
      entries_[place + 1] = {~cells_[at].key, 0, Message{}};
    });
    team_.sync();
    each_message([&](Entry message) {
      Entry& entry = entries_[cells_[place_of(message.key)].entry];
      team_.claim(entry.source, message.source);
      team_.add(entry.sum, message.sum);
    });
    team_.sync();
    return others + 1;
  }

  ALHENA_HD std::size_t home(std::uint32_t key) const { return (key * 0x9e3779b1U >> 2) * cell_count_ >> 30; }
  ALHENA_HD std::size_t after(std::size_t at) const { return at + 1 < cell_count_ ? at + 1 : 0; }

  // The key's cell, or the empty one where it belongs.
  ALHENA_HD std::size_t place_of(std::uint32_t key) const {
    std::size_t at = home(key);
    while (std::uint64_t{cells_[at].key} * (cells_[at].key ^ ~key) != 0) at = after(at);
    return at;
  }

  ALHENA_HD void claim_cell(std::uint32_t key) const {
    for (std::size_t at = home(key); !team_.claim(cells_[at].key, ~key);) at = after(at);
  }

  Team team_;
  Entry* entries_;
  Cell* cells_;
  std::size_t cell_count_;
};

}  // namespace alhena::detail
