#include "preprocess/events/output.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

#include "alhena/core/io/alhena_file.hpp"

namespace alhena::events {
namespace {

namespace section = detail::section;
using detail::bytes_of;

template <class T>
void append_value(std::string& out, const T& value) {
  out += bytes_of(std::span(&value, 1));
}

class SectionWriter {
 public:
  SectionWriter(const Communicator& communicator, const std::string& path) : communicator_(communicator) {
    on_root([&] { writer_.emplace(path); });
  }

  // append(local, out) gives one shard's bytes, and is called in order.
  void from_shards(std::string_view name, const std::function<void(std::size_t, std::string&)>& append) {
    constexpr std::size_t kLeastPiece = std::size_t{1} << 20;
    std::size_t local = 0;
    const auto produce = [&] {
      std::string piece;
      while (piece.size() < kLeastPiece && local < kShardsPerRank) append(local++, piece);
      return piece;
    };
    on_root([&] { writer_->begin(name); });
    communicator_.funnel(produce, [&](std::string_view piece) { writer_->append(piece); });
  }

  void from_root(std::string_view name, std::string_view bytes) {
    on_root([&] {
      writer_->begin(name);
      writer_->append(bytes);
    });
  }

  void commit(VertexId vertices) {
    on_root([&] { writer_->commit(vertices, /*directed=*/false); });
  }

 private:
  void on_root(const std::function<void()>& work) const {
    communicator_.agree(communicator_.is_root() ? work : [] {});
  }

  const Communicator& communicator_;
  std::optional<detail::AlhenaWriter> writer_;
};

void write_edges(const Communicator& communicator, const Links& links, SectionWriter& file) {
  const auto needs_doubles = [](const EdgeRun& run) {
    return std::ranges::any_of(run.weights, [](double weight) { return static_cast<float>(weight) != weight; });
  };
  file.from_shards(section::kEdges,
                   [&](std::size_t local, std::string& out) { out += bytes_of(std::span(links.runs[local].edges)); });
  if (communicator.any(std::ranges::any_of(links.runs, needs_doubles))) {
    file.from_shards(section::kDoubleWeights, [&](std::size_t local, std::string& out) {
      out += bytes_of(std::span(links.runs[local].weights));
    });
  } else {
    file.from_shards(section::kFloatWeights, [&](std::size_t local, std::string& out) {
      for (const double weight : links.runs[local].weights) append_value(out, static_cast<float>(weight));
    });
  }
}

void write_vertices(const Communicator& communicator, const Roster& vertices, bool has_kinds, SectionWriter& file) {
  const auto write = [&](std::string_view name, const auto& append) {
    file.from_shards(name, [&](std::size_t local, std::string& out) {
      vertices.entries[local].for_each([&](const Entry& entry) { append(entry, out); });
    });
  };
  std::uint64_t label_bytes = 0;
  write(section::kLabelText, [&](const Entry& entry, std::string& out) {
    out += entry.label;
    label_bytes += entry.label.size();
  });
  const HostArray<std::uint64_t> all = communicator.all_gather(label_bytes);
  std::uint64_t end = std::accumulate(all.begin(), all.begin() + communicator.rank(), std::uint64_t{0});
  write(section::kLabelEnds,
        [&](const Entry& entry, std::string& out) { append_value(out, end += entry.label.size()); });
  if (has_kinds) {
    file.from_root(section::kKindNames, "developers\nrepositories\n");
    write(section::kKinds, [](const Entry& entry, std::string& out) { append_value(out, side_of(entry.key)); });
  }
  write(section::kGitHubIds,
        [](const Entry& entry, std::string& out) { append_value(out, id_of(entry.key).value_or(0)); });
  write(section::kGitHubPoints, [](const Entry& entry, std::string& out) {
    append_value(out, static_cast<double>(entry.points) / kPointsPerUnit);
  });
}

}  // namespace

std::uint64_t write_network(const Shards& shards, const std::string& path, const Roster& vertices, const Links& links,
                            const std::optional<BipartiteFacts>& bipartite) {
  const Communicator& communicator = shards.communicator();
  SectionWriter file(communicator, path);
  write_edges(communicator, links, file);
  write_vertices(communicator, vertices, bipartite.has_value(), file);
  if (bipartite) {
    const std::array period{std::min(bipartite->first, bipartite->last), bipartite->last};
    file.from_root(section::kGitHubPeriod, bytes_of(std::span<const Time>(period)));
    file.from_root(section::kGitHubStrength, bipartite->takes_square_root ? "square root" : "points");
    file.from_shards(section::kGitHubDiscussion, [&](std::size_t local, std::string& out) {
      out += bytes_of(std::span(links.runs[local].has_discussion));
    });
  }
  file.commit(vertices.size());
  std::uint64_t edges = 0;
  for (const EdgeRun& run : links.runs) edges += run.edges.size();
  return communicator.sum(edges);
}

}  // namespace alhena::events
