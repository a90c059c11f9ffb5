// What one log yields: a survey of it, and its events as packed records on disk. No option but --dates changes either,
// so a cached digest serves any score, window or graph.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "preprocess/events/times.hpp"

namespace alhena::events {

struct KindCount {
  std::string type;
  std::string action;
  std::uint64_t events = 0;

  auto fields() { return std::tie(type, action, events); }
};

struct Survey {
  std::uint64_t records = 0;
  std::uint64_t damaged = 0;
  std::string first_damage;   // where and why
  std::string stream_damage;  // if the compressed stream stops early
  std::uint64_t with_login = 0;
  std::uint64_t with_repository = 0;
  std::uint64_t with_merged_flag = 0;
  std::vector<KindCount> kinds;
  std::vector<std::uint64_t> hours;  // since 1970: each one that has a record
  std::uint64_t with_count = 0;
  std::uint64_t without_owner = 0;  // or an id, for a repository
  std::vector<std::string> unused_columns;
  std::string vague_count;  // see vague_count_column

  // What version 1 of the cache holds.
  auto first_fields() {
    return std::tie(records, damaged, first_damage, stream_damage, with_login, with_repository, with_merged_flag, kinds,
                    hours);
  }
  auto fields() {
    return std::tuple_cat(first_fields(), std::tie(with_count, without_owner, unused_columns, vague_count));
  }
};

// Copies of an event share its id and time, and so its slot: the day, and a hash of the id. Duplicates are found one
// slot at a time. A slot of 2024 is about an hour's worth of events, and a day of 50 million still divides finely.
inline constexpr std::uint64_t kSlotsPerDay = 32;

// Packed Events of one slot.
struct Block {
  std::uint64_t slot = 0;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;

  auto fields() { return std::tie(slot, offset, size, checksum); }
};

struct Digest {
  Survey survey;
  std::vector<Block> blocks;
  std::string cache_file;  // where the blocks lie; empty for the temporary file
  std::string log;         // that they came from, if they lie in the cache
};

// Stores the bytes, and returns their offset.
using BlockWriter = std::function<std::uint64_t(std::string_view)>;

// The same log always gives the same blocks, in the same order. Throws BadFile.
Digest digest_log(const std::string& path, DateOrder order, const BlockWriter& write);

std::uint64_t checksum(std::string_view bytes);

}  // namespace alhena::events
