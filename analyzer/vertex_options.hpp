// From what a user writes about vertices to their ids and values. Everything here is collective, and throws JobError.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "alhena/analyzer/notices.hpp"
#include "alhena/core/engine/vertex_array.hpp"
#include "alhena/core/graph/graph.hpp"

namespace alhena::detail {

// The vertex with this label or, given none, the one with the smallest.
VertexId find_source(const Graph<>& graph, const std::string& label, const NoticeListener& notice,
                     std::string_view option = "--source");

// The error for an unknown label names the option, and suggests labels that hold the same text in any letter case.
std::vector<VertexId> find_sources(const Graph<>& graph, const std::vector<std::string>& labels,
                                   std::string_view option = "--source");

// The same for labels with commas between, or the one vertex whose label is the whole text.
std::vector<VertexId> find_listed_sources(const Graph<>& graph, const std::string& list,
                                          std::string_view option = "--source");

// This rank's vertices' weights from a file of `label [weight]` lines, and 0 for those that it leaves out.
VertexValues<double> weights_from_file(const Graph<>& graph, const std::string& path);

// Which of this rank's vertices a file lists, by the first field of each line. Refuses an unknown label, and no labels.
VertexValues<bool> members_from_file(const Graph<>& graph, const std::string& path, const NoticeListener& notice);

}  // namespace alhena::detail
