#include "alhena/core/io/numbering/renumber.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/comm/running_sum.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/numbering/text_parcels.hpp"

namespace alhena::detail {
namespace {

// With this many from each rank, runs are even to within a few percent where ranks have met similar labels.
constexpr std::size_t kSamples = 64;

// Merges sorted runs, pair by pair. `starts` has where each begins, and then the count.
template <class T, class Before>
void merge_runs(std::vector<T>& items, std::span<const std::size_t> starts, const Before& before) {
  const std::size_t runs = starts.size() - 1;
  const auto at = [&](std::size_t run) { return items.begin() + starts[std::min(run, runs)]; };
  for (std::size_t width = 1; width < runs; width *= 2) {
    parallel_tasks(divide_up(runs, 2 * width), [&](std::size_t pair) {
      const std::size_t run = 2 * width * pair;
      std::inplace_merge(at(run), at(run + width), at(run + 2 * width), before);
    });
  }
}

// Evenly spaced keys. Ranks give different ones, so that ranks with the same keys still cut them finely.
template <class Key>
std::vector<Key> draw_samples(const Communicator& communicator, std::span<const Key> sorted) {
  std::vector<Key> samples;
  const std::size_t ranks = communicator.size();
  for (std::size_t i = 0; i < kSamples && !sorted.empty(); ++i) {
    samples.push_back(sorted[even_share(sorted.size(), i * ranks + communicator.rank(), kSamples * ranks).begin]);
  }
  return samples;
}

// Where each rank's part of `sorted` starts, and then the count.
template <class Key, class Before>
std::vector<std::size_t> split(std::span<const Key> sorted, std::vector<Key> samples, std::size_t ranks,
                               const Before& before) {
  std::sort(samples.begin(), samples.end(), before);
  std::vector<std::size_t> offsets(ranks + 1);
  for (std::size_t rank = 1; rank < ranks && !samples.empty(); ++rank) {
    const Key& splitter = samples[rank * samples.size() / ranks];
    offsets[rank] = std::lower_bound(sorted.begin(), sorted.end(), splitter, before) - sorted.begin();
  }
  offsets[ranks] = sorted.size();
  return offsets;
}

template <class Key>
struct OwnKeys {
  std::vector<Key> keys;
  VertexId first_id;
  VertexId vertices;
  HostArray<std::uint32_t> replies;  // the ids of the keys that this rank sent
};

// Numbers the keys that came to this rank, which are sorted within each sender's part, and answers the senders.
template <class Key, class Before>
OwnKeys<Key> number_received(const Communicator& communicator, const std::string& name, std::span<const Key> received,
                             std::span<const std::size_t> offsets, const Before& before) {
  std::vector<Key> keys(received.begin(), received.end());
  merge_runs(keys, offsets, before);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  const RunningSum vertices = running_sum(communicator, keys.size());
  if (vertices.total > kMaxVertices) {
    throw JobError(fmt::format("{} has {} vertices, and the limit is {}", name, vertices.total, kMaxVertices));
  }
  HostArray<std::uint32_t> ids(received.size());
  parallel_tasks(offsets.size() - 1, [&](std::size_t rank) {
    auto found = keys.begin();
    for (std::size_t i = offsets[rank]; i < offsets[rank + 1]; ++i) {
      found = std::find(found, keys.end(), received[i]);
      ids[i] = static_cast<std::uint32_t>(vertices.before + (found - keys.begin()));
    }
  });
  return {std::move(keys), vertices.before, vertices.total, communicator.exchange(ids.data(), offsets).items};
}

// A label with a prefix that orders as it does, which settles most comparisons without a cache miss.
struct SortedLabel {
  std::uint64_t prefix;
  std::size_t index;
};

std::uint64_t sort_prefix(std::string_view label, LabelOrder order) {
  if (order.numeric) return label.starts_with('-') ? 0 : plain_count(label).value_or(~std::uint64_t{0});
  std::uint64_t prefix = 0;
  for (std::size_t i = 0; i < sizeof prefix; ++i) {
    prefix = prefix << 8 | (i < label.size() ? static_cast<unsigned char>(label[i]) : 0);
  }
  return prefix;
}

// The bytes that start every label, such as https://, tell none apart.
std::size_t shared_start(std::span<const std::string_view> labels, std::span<const SortedLabel> chosen) {
  std::string_view start = chosen.empty() ? "" : labels[chosen[0].index];
  for (std::size_t i = 1; i < chosen.size() && !start.empty(); ++i) {
    start = {start.begin(), std::ranges::mismatch(start, labels[chosen[i].index]).in1};
  }
  return start.size();
}

std::vector<SortedLabel> sort_labels(std::span<const std::string_view> labels, LabelOrder order) {
  std::vector<SortedLabel> sorted;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (!labels[i].empty()) sorted.push_back({0, i});
  }
  const std::size_t shared = order.numeric ? 0 : shared_start(labels, sorted);
  parallel_for(sorted.size(),
               [&](std::size_t i) { sorted[i].prefix = sort_prefix(labels[sorted[i].index].substr(shared), order); });
  const auto before = [&](const SortedLabel& a, const SortedLabel& b) {
    return a.prefix != b.prefix ? a.prefix < b.prefix : order(labels[a.index], labels[b.index]);
  };
  const std::size_t runs = std::clamp<std::size_t>(sorted.size() / kItemsPerTask, 1, thread_count());
  std::vector<std::size_t> starts{0};
  for (std::size_t run = 0; run < runs; ++run) starts.push_back(even_share(sorted.size(), run, runs).end);
  parallel_tasks(runs, [&](std::size_t run) {
    std::sort(sorted.begin() + starts[run], sorted.begin() + starts[run + 1], before);
  });
  merge_runs(sorted, starts, before);
  return sorted;
}

}  // namespace

Renumbering renumber(const Communicator& communicator, const std::string& name,
                     std::span<const std::string_view> labels) {
  const auto is_word = [](std::string_view label) { return !label.empty() && !is_plain_integer(label); };
  const LabelOrder order{!communicator.any(std::ranges::any_of(labels, is_word))};
  const std::vector<SortedLabel> sorted = sort_labels(labels, order);
  std::vector<std::string_view> keys(sorted.size());
  parallel_for(keys.size(), [&](std::size_t i) { keys[i] = labels[sorted[i].index]; });

  TextParcels parcels(communicator);
  for (const std::string_view sample : draw_samples<std::string_view>(communicator, keys)) {
    for (int rank = 0; rank < communicator.size(); ++rank) parcels.add(rank, sample);
  }
  const ReceivedTexts samples = parcels.exchange();
  const std::vector<std::size_t> offsets = split<std::string_view>(keys, samples.texts, communicator.size(), order);
  for (int rank = 0; rank < communicator.size(); ++rank) {
    for (std::size_t i = offsets[rank]; i < offsets[rank + 1]; ++i) parcels.add(rank, keys[i]);
  }
  const ReceivedTexts received = parcels.exchange();
  const auto own = number_received<std::string_view>(communicator, name, received.texts, received.offsets, order);

  Renumbering result{HostArray<std::uint32_t>(labels.size()), Labels(own.first_id)};
  parallel_for(sorted.size(), [&](std::size_t i) { result.ids[sorted[i].index] = own.replies[i]; });
  for (const std::string_view label : own.keys) result.labels.append(label);
  return result;
}

Renumbering renumber_sorted(const Communicator& communicator, const std::string& name,
                            std::span<const std::uint32_t> numbers) {
  std::vector<std::uint32_t> mine = draw_samples(communicator, numbers);
  mine.resize(kSamples);
  const HostArray<std::uint32_t> all = communicator.all_gather_each<std::uint32_t>(mine);
  const HostArray<IdRange> spans =
      communicator.all_gather(numbers.empty() ? IdRange{} : IdRange{numbers.front(), VertexId{numbers.back()} + 1});
  std::vector<std::uint32_t> samples;
  IdRange whole;
  for (std::size_t rank = 0; rank < spans.size(); ++rank) {
    if (spans[rank].size() == 0) continue;
    whole = {samples.empty() ? spans[rank].begin : std::min(whole.begin, spans[rank].begin),
             std::max(whole.end, spans[rank].end)};
    samples.insert(samples.end(), all.begin() + rank * kSamples, all.begin() + (rank + 1) * kSamples);
  }
  const Parcels<std::uint32_t> received =
      communicator.exchange(numbers.data(), split(numbers, samples, communicator.size(), std::less<>{}));
  auto own = number_received<std::uint32_t>(communicator, name, received.items, received.offsets, std::less<>{});

  if (own.vertices == whole.size()) {
    return {std::move(own.replies), Labels::numbered({own.first_id, own.first_id + own.keys.size()}, whole.begin)};
  }
  Renumbering result{std::move(own.replies), Labels(own.first_id)};
  for (const std::uint32_t number : own.keys) result.labels.append(fmt::format_int(number).c_str());
  return result;
}

}  // namespace alhena::detail
