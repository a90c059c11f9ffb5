#include "alhena/core/io/label_lookup.hpp"

#include <algorithm>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/numbering/text_parcels.hpp"

namespace alhena {

using namespace detail;

namespace {

constexpr VertexId kAbsent = ~VertexId{0};

VertexId search(const Labels& labels, LabelOrder before, std::string_view text) {
  IdRange range = labels.ids();
  while (range.size() > 0) {
    const VertexId middle = range.begin + range.size() / 2;
    if (labels.view(middle) == text) return middle;
    range = before(labels.view(middle), text) ? IdRange{middle + 1, range.end} : IdRange{range.begin, middle};
  }
  return kAbsent;
}

// The ranks that hold labels, and the first label of each.
struct Directory {
  std::vector<int> ranks;
  std::vector<std::string> firsts;
};

Directory gather_directory(const Communicator& communicator, const Labels& labels, LabelOrder before) {
  const IdRange ids = labels.ids();
  const HostArray<VertexId> sizes = communicator.all_gather(ids.size());
  const std::vector<std::string> firsts = communicator.all_gather_text(ids.size() > 0 ? labels.view(ids.begin) : "");
  Directory directory;
  bool ordered = true;
  for (int rank = 0; rank < communicator.size(); ++rank) {
    if (sizes[rank] == 0) continue;
    directory.ranks.push_back(rank);
    directory.firsts.push_back(firsts[rank]);
    if (rank > communicator.rank() && ids.size() > 0) ordered &= before(labels.view(ids.end - 1), firsts[rank]);
  }
  for (VertexId id = ids.begin + 1; id < ids.end; ++id) ordered &= before(labels.view(id - 1), labels.view(id));
  if (communicator.any(!ordered)) {
    throw JobError("the graph's labels repeat or are out of order, so none can be looked up. Make the graph again");
  }
  return directory;
}

}  // namespace

bool detail::all_labels_are_integers(const Communicator& communicator, const Labels& labels) {
  VertexId id = labels.is_numbered() ? labels.ids().end : labels.ids().begin;
  while (id < labels.ids().end && is_plain_integer(labels.view(id))) ++id;
  return !communicator.any(id < labels.ids().end);
}

std::vector<std::optional<VertexId>> find_vertices(const Communicator& communicator, const Labels& labels,
                                                   std::span<const std::string> texts) {
  std::vector<std::optional<VertexId>> found(texts.size());
  if (labels.is_numbered()) {
    const VertexId vertices = communicator.sum(labels.ids().size());
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const auto number = plain_count(texts[i]);
      if (number && *number >= labels.first_label() && *number - labels.first_label() < vertices) {
        found[i] = *number - labels.first_label();
      }
    }
    return found;
  }

  const LabelOrder before{all_labels_are_integers(communicator, labels)};
  const Directory directory = gather_directory(communicator, labels, before);
  TextParcels questions(communicator);
  std::vector<int> asked(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const auto after = std::ranges::upper_bound(directory.firsts, texts[i], before) - directory.firsts.begin();
    asked[i] = after == 0 ? 0 : directory.ranks[after - 1];
    questions.add(asked[i], texts[i]);
  }
  const ReceivedTexts received = questions.exchange();
  HostArray<VertexId> answers(received.texts.size());
  parallel_for(answers.size(), [&](std::size_t i) { answers[i] = search(labels, before, received.texts[i]); });
  Parcels<VertexId> replies = communicator.exchange(answers.data(), received.offsets);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (const VertexId id = replies.items[replies.offsets[asked[i]]++]; id != kAbsent) found[i] = id;
  }
  return found;
}

std::vector<std::string> fetch_labels(const Communicator& communicator, const Labels& labels,
                                      std::span<const VertexId> ids) {
  std::vector<std::string> fetched(ids.size());
  if (labels.is_numbered() || communicator.size() == 1) {
    parallel_for(ids.size(), [&](std::size_t i) { fetched[i] = labels[ids[i]]; });
    return fetched;
  }
  std::vector<VertexId> distinct(ids.begin(), ids.end());
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  const IdRoute route(communicator, labels.ids(), distinct.size(), [&](std::size_t i) { return distinct[i]; });
  TextParcels answers(communicator);
  for (int rank = 0; rank < communicator.size(); ++rank) {
    for (const VertexId id : route.asked().of(rank)) answers.add(rank, labels.view(id));
  }
  const ReceivedTexts replies = answers.exchange();
  parallel_for(ids.size(), [&](std::size_t i) {
    fetched[i] = replies.texts[std::ranges::lower_bound(distinct, ids[i]) - distinct.begin()];
  });
  return fetched;
}

}  // namespace alhena
