#include "tests/core/io/graph_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iterator>
#include <sstream>
#include <vector>

#include "alhena/app/input_options.hpp"
#include "alhena/app/read_account.hpp"
#include "alhena/core/graph/open_graph.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {

using namespace detail;

namespace {

std::string join_ranks(const std::string& own) { return fmt::to_string(fmt::join(world().all_gather_text(own), "")); }

}  // namespace

std::string describe(EdgeSource& source) {
  const SourceInfo& info = source.info();
  VertexCounter counter(info);
  std::vector<StoredEdge> edges;
  std::vector<Weight> weights;
  world().agree([&] {
    constexpr std::size_t kBatch = 7001;  // cuts across blocks and pieces
    for (EdgeCount first = 0; first < source.share(); first += kBatch) {
      const EdgeBatch batch = source.read(first, std::min(kBatch, source.share() - first));
      counter.see(batch);
      edges.insert(edges.end(), batch.edges.begin(), batch.edges.end());
      for (std::size_t i = 0; i < batch.edges.size(); ++i) weights.push_back(weight_of(info.data, batch.data, i));
    }
  });
  const VertexId vertices = counter.total(world());
  const Labels labels =
      source.vertex_table(world().rank() + 1 == world().size() ? IdRange{0, vertices} : IdRange{}).labels;
  std::string packed;
  for (VertexId id = labels.ids().begin; id < labels.ids().end; ++id) packed += labels[id] + '\0';
  std::istringstream all(join_ranks(packed));
  std::vector<std::string> names;
  for (std::string name; std::getline(all, name, '\0');) names.push_back(name);

  std::string own;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    own += ' ' + names.at(edges[i].source) + (info.directed ? '>' : '-') + names.at(edges[i].target);
    if (info.data != EdgeData::none) own += fmt::format(":{}", weights[i]);
  }
  std::string text = fmt::format("{}:{}", fmt::join(names, ","), join_ranks(own));
  if (world().sum(edges.size()) != info.edges) text += " and a wrong count";
  for (const std::string& warning : info.warnings) text += " ! " + warning;
  return text;
}

ReadOptions read_options(std::string_view flags) {
  ReadOptions read;
  app::Options options;
  app::detail::declare_input_options(options, read);
  std::istringstream words{std::string(flags)};
  options.parse({std::istream_iterator<std::string>(words), {}});
  return read;
}

std::string account_of(const std::string& path, std::string_view flags) {
  return app::detail::account_in_words(open_graph(world(), path, read_options(flags))->info().account);
}

std::string describe_file(const std::string& path, std::string_view flags) {
  try {
    return describe(*open_graph(world(), path, read_options(flags)));
  } catch (const JobError& error) {
    return std::string("error: ") + error.what();
  }
}

}  // namespace alhena::test
