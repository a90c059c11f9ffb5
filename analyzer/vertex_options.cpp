#include "alhena/analyzer/vertex_options.hpp"

#include <fmt/format.h>

#include "alhena/analyzer/likely_labels.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/label_lookup.hpp"

namespace alhena::detail {
namespace {

std::string smallest_label(const Graph<>& graph) {
  if (graph.vertices() == 0) {
    throw JobError(fmt::format("{} has no vertices, so there is no source", shard_of(graph).info.name),
                   ErrorKind::argument);
  }
  const VertexId first = 0;
  return fetch_labels(graph.communicator(), graph.labels(), {&first, 1}).front();
}

std::string suggestion(const Graph<>& graph, const std::string& text) {
  const std::vector<std::string> like = labels_like(graph.communicator(), graph.labels(), text);
  if (like.empty()) return fmt::format("Give one of its labels, such as '{}'", smallest_label(graph));
  return fmt::format("Did you mean '{}'?", joined(like, "' or '"));
}

}  // namespace

VertexId find_source(const Graph<>& graph, const std::string& label, const NoticeListener& notice,
                     std::string_view option) {
  if (!label.empty()) return find_sources(graph, {label}, option).front();
  notice(Notice::remark, fmt::format("Starting from {}, the smallest label", smallest_label(graph)));
  return 0;
}

std::vector<VertexId> find_sources(const Graph<>& graph, const std::vector<std::string>& labels,
                                   std::string_view option) {
  std::vector<VertexId> ids;
  for (const std::optional<VertexId> id : find_vertices(graph.communicator(), graph.labels(), labels)) {
    if (!id) {
      const std::string& label = labels[ids.size()];
      throw JobError(fmt::format("{}: {} has no vertex labelled '{}'. {}", option, shard_of(graph).info.name, label,
                                 suggestion(graph, label)),
                     ErrorKind::argument);
    }
    ids.push_back(*id);
  }
  return ids;
}

std::vector<VertexId> find_listed_sources(const Graph<>& graph, const std::string& list, std::string_view option) {
  const std::optional<VertexId> whole = find_vertices(graph.communicator(), graph.labels(), {&list, 1}).front();
  return whole ? std::vector{*whole} : find_sources(graph, split_commas(list), option);
}

}  // namespace alhena::detail
