#include "alhena/core/io/text/label_dictionary.hpp"

#include <absl/container/flat_hash_map.h>
#include <xxhash.h>

#include <algorithm>
#include <mutex>
#include <string>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"

namespace alhena::detail {
namespace {

// A chunk's labels are grouped by shard, so a thread takes each lock once, and threads seldom meet.
constexpr std::uint32_t kShards = 256;

struct HashedLabel {
  std::string_view text;
  std::size_t hash;
  std::size_t end;  // twice the edge, plus 1 for its target
};

std::size_t hash_of(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

// Lets a lookup bring its hash along.
struct Hash {
  using is_transparent = void;
  std::size_t operator()(const std::string& text) const { return hash_of(text); }
  std::size_t operator()(const HashedLabel& label) const { return label.hash; }
};

struct Equal {
  using is_transparent = void;
  bool operator()(const std::string& a, const std::string& b) const { return a == b; }
  bool operator()(const std::string& a, const HashedLabel& b) const { return a == b.text; }
};

}  // namespace

struct LabelDictionary::Shard {
  std::mutex mutex;
  absl::flat_hash_map<std::string, std::uint32_t, Hash, Equal> codes;
};

LabelDictionary::LabelDictionary() : shards_(kShards) {}
LabelDictionary::~LabelDictionary() = default;

HostArray<StoredEdge> LabelDictionary::encode(const Labels& ends) {
  std::vector<std::vector<HashedLabel>> groups(kShards);
  for (auto& group : groups) group.reserve(2 * ends.ids().size() / kShards);
  for (std::size_t end = 0; end < ends.ids().size(); ++end) {
    const std::size_t hash = hash_of(ends.view(end));
    groups[(hash >> 48) % kShards].push_back({ends.view(end), hash, end});  // the table itself uses the low bits
  }
  HostArray<StoredEdge> edges(ends.ids().size() / 2);
  const auto first = static_cast<std::uint32_t>(thread_number() * kShards / thread_count());
  for (std::uint32_t step = 0; step < kShards; ++step) {
    const std::uint32_t shard = (first + step) % kShards;
    auto& codes = shards_[shard].codes;
    const std::lock_guard lock(shards_[shard].mutex);
    for (const HashedLabel& label : groups[shard]) codes.prefetch(label);
    for (const HashedLabel& label : groups[shard]) {
      const auto unused = static_cast<std::uint32_t>(codes.size() * kShards + shard);
      const auto found = codes.lazy_emplace(label, [&](const auto& construct) { construct(label.text, unused); });
      StoredEdge& edge = edges[label.end / 2];
      (label.end % 2 == 0 ? edge.source : edge.target) = found->second;
    }
    if (codes.size() > kMaxVertices / kShards) throw Error("one rank has met about 4 billion labels. Use more ranks");
  }
  return edges;
}

bool LabelDictionary::empty() const {
  return std::ranges::all_of(shards_, [](const Shard& shard) { return shard.codes.empty(); });
}

void LabelDictionary::clear() {
  for (Shard& shard : shards_) shard.codes.clear();
}

std::vector<std::string_view> LabelDictionary::labels() const {
  std::size_t largest = 0;
  for (const Shard& shard : shards_) largest = std::max(largest, shard.codes.size());
  std::vector<std::string_view> labels(largest * kShards);
  parallel_tasks(kShards, [&](std::size_t shard) {
    for (const auto& [label, code] : shards_[shard].codes) labels[code] = label;
  });
  return labels;
}

}  // namespace alhena::detail
