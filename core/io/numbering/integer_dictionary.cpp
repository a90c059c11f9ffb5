#include "alhena/core/io/numbering/integer_dictionary.hpp"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/base/buckets.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/base/memory.hpp"

namespace alhena::detail {
namespace {

// One thread has a shard at a time, whose table then stays in its cache.
constexpr unsigned kShardBits = 8;
constexpr std::size_t kShards = std::size_t{1} << kShardBits;

std::size_t shard_of(std::uint64_t label) { return label * 0x9e3779b97f4a7c15 >> (64 - kShardBits); }

}  // namespace

struct IntegerDictionary::Shard {
  absl::flat_hash_map<std::uint64_t, std::uint32_t> codes;
};

IntegerDictionary::IntegerDictionary() : shards_(kShards) {}
IntegerDictionary::~IntegerDictionary() = default;

void IntegerDictionary::encode(std::span<const std::uint64_t> ends, std::span<StoredEdge> edges) {
  HostArray<std::uint64_t> grouped(ends.size());  // labels, and then their codes
  Buckets by_shard(ends.size(), kShards, [ends](std::size_t end) { return shard_of(ends[end]); });
  by_shard.place([&](std::size_t end, std::size_t place) { grouped[place] = ends[end]; });
  parallel_tasks(kShards, [&](std::size_t shard) {
    auto& codes = shards_[shard].codes;
    for (std::uint64_t& item : std::span(grouped).subspan(by_shard.offsets()[shard], by_shard.size(shard))) {
      item = codes.try_emplace(item, static_cast<std::uint32_t>(codes.size() * kShards + shard)).first->second;
    }
    if (codes.size() > kMaxVertices / kShards) throw Error("one rank has met about 4 billion labels. Use more ranks");
  });
  by_shard.place([&](std::size_t end, std::size_t place) {
    (end % 2 == 0 ? edges[end / 2].source : edges[end / 2].target) = static_cast<std::uint32_t>(grouped[place]);
  });
}

Labels IntegerDictionary::labels(bool are_signed) const {
  std::size_t largest = 0;
  for (const Shard& shard : shards_) largest = std::max(largest, shard.codes.size());
  HostArray<std::uint64_t> values(largest * kShards);
  parallel_tasks(kShards, [&](std::size_t shard) {
    for (const auto& [value, code] : shards_[shard].codes) values[code] = value;
  });
  Labels labels;
  for (std::size_t code = 0; code < values.size(); ++code) {
    if (code / kShards >= shards_[code % kShards].codes.size()) {
      labels.append("");
    } else if (are_signed) {
      labels.append(fmt::format_int(static_cast<std::int64_t>(values[code])).c_str());
    } else {
      labels.append(fmt::format_int(values[code]).c_str());
    }
  }
  return labels;
}

}  // namespace alhena::detail
