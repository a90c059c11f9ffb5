#include "alhena/core/graph/column_labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/comm/running_sum.hpp"
#include "alhena/core/graph/column_checks.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/numbering/integer_dictionary.hpp"
#include "alhena/core/io/numbering/number_map.hpp"
#include "alhena/core/io/numbering/renumber.hpp"
#include "alhena/core/io/text/label_dictionary.hpp"

namespace alhena::detail {
namespace {

// Reads any column of labels as text. Throws Error for one that is wrong.
class LabelReader {
 public:
  LabelReader(std::string_view name, const LabelColumn& column) : name_(name), column_(column) {
    if (const auto* packed = std::get_if<PackedTexts>(&column)) {
      check_offsets(fmt::format("{}.offsets", name), packed->offsets, packed->bytes.size());
    }
  }

  void append(std::size_t i, Labels& to) const {
    if (const auto* integers = std::get_if<IntegerColumn>(&column_)) {
      return std::visit([&](auto values) { to.append(fmt::format_int(values[i]).c_str()); }, *integers);
    }
    const std::string_view label = text(i);
    if (label.empty()) refuse_to_build(fmt::format("{}[{}] is empty, but a label needs some text", name_, i));
    to.append(label);
  }

 private:
  std::string_view text(std::size_t i) const {
    if (const auto* strings = std::get_if<std::span<const std::string>>(&column_)) return (*strings)[i];
    if (const auto* views = std::get_if<std::span<const std::string_view>>(&column_)) return (*views)[i];
    const auto& [offsets, bytes] = std::get<PackedTexts>(column_);
    return bytes.substr(entry_of(offsets, i), entry_of(offsets, i + 1) - entry_of(offsets, i));
  }

  std::string_view name_;
  const LabelColumn& column_;
};

// Translates the ends by `ids_of(numbers)`, which is collective, and gives an id for each distinct end, in order.
template <class IdsOf>
ColumnEnds translated(const Communicator& communicator, ColumnEnds ends, VertexId largest, const IdsOf& ids_of) {
  const std::size_t chunks = divide_up(ends.count, kItemsPerTask);
  const auto read_chunk = [&](std::size_t chunk, std::vector<StoredEdge>& scratch) {
    const IdRange run = even_share(ends.count, chunk, chunks);
    scratch.resize(run.size());
    ends.read(run.begin, scratch);
    return std::span<const StoredEdge>(scratch);
  };
  std::shared_ptr<NumberMap> map;
  communicator.agree(
      [&] { map = std::make_shared<NumberMap>(static_cast<std::uint32_t>(largest), ends.count, chunks, read_chunk); });
  map->assign(ids_of(map->members()));
  return {ends.count, [map, read = std::move(ends.read)](EdgeCount first, std::span<StoredEdge> edges) {
            read(first, edges);
            map->translate(edges);
          }};
}

std::vector<std::string_view> views_of(const Labels& labels) {
  std::vector<std::string_view> views(labels.ids().size());
  for (std::size_t i = 0; i < views.size(); ++i) views[i] = labels.view(i);
  return views;
}

void encode_texts(const LabelColumn& sources, const LabelColumn& targets, std::span<StoredEdge> edges,
                  LabelDictionary& dictionary) {
  const LabelReader readers[] = {{"sources", sources}, {"targets", targets}};
  const std::size_t chunks = divide_up(edges.size(), kItemsPerTask);
  parallel_tasks(chunks, [&](std::size_t chunk) {
    const IdRange run = even_share(edges.size(), chunk, chunks);
    Labels ends;
    for (std::size_t i = run.begin; i < run.end; ++i) {
      for (const LabelReader& reader : readers) reader.append(i, ends);
    }
    std::ranges::copy(dictionary.encode(ends), &edges[run.begin]);
  });
}

// For columns of one type. Returns the label of each code.
Labels encode_integers(const IntegerColumn& sources, const IntegerColumn& targets, std::span<StoredEdge> edges) {
  IntegerDictionary dictionary;
  HostArray<std::uint64_t> ends(2 * std::min(edges.size(), kBatchEdges));
  for (std::size_t first = 0; first < edges.size(); first += kBatchEdges) {
    const std::size_t count = std::min(edges.size() - first, kBatchEdges);
    parallel_for(count, [&](std::size_t i) {
      ends[2 * i] = entry_of(sources, first + i);
      ends[2 * i + 1] = entry_of(targets, first + i);
    });
    dictionary.encode({ends.data(), 2 * count}, edges.subspan(first, count));
  }
  return dictionary.labels(!std::holds_alternative<std::span<const std::uint64_t>>(sources));
}

LabelledEnds number_by_dictionary(const Communicator& communicator, const std::string& name, const LabelColumn& sources,
                                  const LabelColumn& targets) {
  const std::size_t count = size_of(sources);
  const auto* from = std::get_if<IntegerColumn>(&sources);
  const auto* to = std::get_if<IntegerColumn>(&targets);
  const bool are_integers = from != nullptr && to != nullptr && from->index() == to->index();
  const auto held = std::make_shared<HostArray<StoredEdge>>();
  LabelDictionary texts;
  Labels integers;
  communicator.agree([&] {
    *held = HostArray<StoredEdge>(count);
    if (are_integers) {
      integers = encode_integers(*from, *to, *held);
    } else {
      encode_texts(sources, targets, *held, texts);
    }
  });
  Renumbering numbering = renumber(communicator, name, are_integers ? views_of(integers) : texts.labels());
  parallel_for(count, [edges = held->data(), ids = numbering.ids.data()](std::size_t i) {
    edges[i] = {ids[edges[i].source], ids[edges[i].target]};
  });
  const auto read = [held](EdgeCount first, std::span<StoredEdge> edges) {
    std::copy_n(held->begin() + first, edges.size(), edges.begin());
  };
  return {{count, read}, std::move(numbering.labels)};
}

// `places` are those of this rank's labels in the whole list.
void refuse_repeats(const Communicator& communicator, const Renumbering& numbering, IdRange places) {
  const IdRange own = numbering.labels.ids();
  const IdRoute route(communicator, own, places.size(), [&](std::size_t i) { return numbering.ids[i]; });
  const Parcels<VertexId> claims = route.send([&](std::size_t i) { return places.begin + i; });
  communicator.agree([&] {
    std::vector<VertexId> claimed(own.size(), kMaxVertices);
    for (std::size_t i = 0; i < claims.items.size(); ++i) {
      const VertexId id = route.asked().items[i];
      if (const VertexId earlier = std::exchange(claimed[id - own.begin], claims.items[i]); earlier != kMaxVertices) {
        refuse_to_build(fmt::format("ids {} and {} are both labelled '{}', but labels must be distinct{}", earlier,
                                    claims.items[i], numbering.labels[id],
                                    communicator.size() > 1 ? ". Each rank gives its own part of the list" : ""));
      }
    }
  });
}

}  // namespace

LabelledEnds number_ends(const Communicator& communicator, const std::string& name, const LabelColumn& sources,
                         const LabelColumn& targets) {
  const IdRange all{0, size_of(sources)};
  const auto integers = [](const LabelColumn& column) {
    return std::holds_alternative<IntegerColumn>(column) ? std::get<IntegerColumn>(column) : IntegerColumn{};
  };
  const IntegerColumn from = integers(sources);
  const IntegerColumn to = integers(targets);
  const bool has_text = size_of(from) < all.size() || size_of(to) < all.size();
  const VertexId largest = has_text ? kMaxVertices : std::max(largest_of(from, all), largest_of(to, all));
  const EdgeCount edges = communicator.sum(all.size());
  if (communicator.any(largest >= kMaxVertices || NumberMap::is_too_sparse(largest, edges))) {
    return number_by_dictionary(communicator, name, sources, targets);
  }
  LabelledEnds result;
  result.ends = translated(communicator, ends_of(from, to), largest, [&](std::span<const std::uint32_t> numbers) {
    Renumbering numbering = renumber_sorted(communicator, name, numbers);
    result.labels = std::move(numbering.labels);
    return std::move(numbering.ids);
  });
  return result;
}

LabelledEnds name_ends(const Communicator& communicator, const std::string& name, ColumnEnds ends,
                       const LabelColumn& labels) {
  const RunningSum listed = running_sum(communicator, size_of(labels));
  const IdRange places{listed.before, listed.before + size_of(labels)};
  Labels texts;
  communicator.agree([&] {
    const LabelReader reader("labels", labels);
    for (std::size_t i = 0; i < places.size(); ++i) reader.append(i, texts);
  });
  Renumbering numbering = renumber(communicator, name, views_of(texts));
  if (communicator.sum(numbering.labels.ids().size()) < listed.total) refuse_repeats(communicator, numbering, places);
  ends = translated(communicator, std::move(ends), listed.total, [&](std::span<const std::uint32_t> numbers) {
    const IdRoute route(communicator, places, numbers.size(), [&](std::size_t i) { return numbers[i]; });
    return route.fetch([&](VertexId place) { return numbering.ids[place - places.begin]; });
  });
  return {std::move(ends), std::move(numbering.labels)};
}

}  // namespace alhena::detail
