#include "alhena/core/io/xml/xml_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/numbering/renumber.hpp"
#include "alhena/core/io/text/fields.hpp"
#include "alhena/core/io/text/text_file.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kMostUnused = 100;
constexpr std::size_t kLongestUnused = 100;

// Such as Gephi's 7, igraph's n7, or yEd's n7::n0 within a group.
bool is_serial(std::string_view id) {
  id = id.substr(0, id.find("::n"));
  return is_plain_integer(id.substr(id.starts_with('n') ? 1 : 0));
}

std::vector<std::string> broadcast_all(const Communicator& communicator, std::vector<std::string> texts) {
  texts.resize(communicator.all_gather(texts.size())[0]);
  for (std::string& text : texts) text = communicator.broadcast(text);
  return texts;
}

}  // namespace

std::string_view without_space(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

XmlGraph::XmlGraph(std::string path, const ReadOptions& options) : path_(std::move(path)), options_(options) {
  const std::vector<std::string>& columns = options.columns;
  if (!columns.empty() && (columns.size() < 2 || columns[0] != "source" || columns[1] != "target")) {
    throw JobError(fmt::format("{} is XML, so --columns can only be source,target and perhaps an attribute", path_));
  }
}

std::uint32_t XmlGraph::add_node(std::string_view id) {
  const std::uint32_t code = find_node(id, "node's id");
  if (std::exchange(nodes_[code].is_declared, true)) ++findings_.repeated_nodes;
  return code;
}

std::uint32_t XmlGraph::find_node(std::string_view id, std::string_view role) {
  if (const auto found = codes_.find(id); found != codes_.end()) return found->second;
  check_label(id, role);
  if (nodes_.size() == kMaxVertices) throw RowError{fmt::format("there are more than {} nodes", kMaxVertices)};
  const auto code = static_cast<std::uint32_t>(nodes_.size());
  nodes_.push_back({std::string(id)});
  codes_.emplace(nodes_.back().id, code);
  return code;
}

void XmlGraph::name_node(std::uint32_t code, std::size_t which, std::string_view name) {
  Node& node = nodes_[code];
  if (is_serial(node.id) && name.size() <= kMaxLabelBytes) {
    if (node.names.at(which).empty()) node.names.at(which) = name;
  } else if (name != node.id) {
    note_unused(kNames.at(which));
  }
}

bool XmlGraph::is_weight(std::string_view attribute) const {
  if (options_.columns.empty()) return is_among(bare_name(attribute), "weight weights edgeweight");
  return options_.columns.size() > 2 && attribute == options_.columns[2];
}

std::optional<Weight> XmlGraph::read_weight(std::string_view attribute, std::string_view text) {
  if (options_.unweighted) {
    note_unused(attribute);
    return std::nullopt;
  }
  if (weight_name_.empty()) weight_name_ = attribute;
  text = without_space(text);
  if (text.empty()) return std::nullopt;
  return detail::read_weight(text, DecimalMark::point, ". To ignore weights, give --unweighted");
}

void XmlGraph::add_edge(StoredEdge codes, bool is_directed, std::optional<Weight> weight) {
  if (!edges_.empty() && is_directed != findings_.is_directed && !options_.directed) {
    throw RowError{"directed and undirected edges are mixed. Give --directed or --undirected"};
  }
  findings_.is_directed = is_directed;
  if (weight) {
    weights_.resize(edges_.size(), NAN);
    weights_.push_back(*weight);
  }
  edges_.push_back(codes);
}

void XmlGraph::note_unused(std::string_view attribute) {
  attribute = attribute.substr(0, kLongestUnused);
  if (unused_.contains(attribute)) return;
  unused_.emplace(unused_.size() < kMostUnused ? attribute : "...");
}

void XmlGraph::note_unused_on_edge(std::string_view attribute, std::string_view text) {
  note_unused(attribute);
  if (unused_numbers_.empty() && read_number(without_space(text)) &&
      !is_among(bare_name(attribute), "id suid key networkxkey label start end")) {
    unused_numbers_ = attribute.substr(0, kLongestUnused);
  }
}

void XmlGraph::note_direction(bool is_directed) {
  if (edges_.empty()) findings_.is_directed = is_directed;
}

void XmlGraph::warn(const std::string& problem) { warnings_.push_back(fmt::format("{}: {}", path_, problem)); }

// Names stand for serial numbers only if they tell all the nodes apart.
std::vector<std::string_view> XmlGraph::choose_labels() {
  const auto is_undeclared = [](const Node& node) { return !node.is_declared; };
  if (const auto first = std::ranges::find_if(nodes_, is_undeclared); first != nodes_.end()) {
    warn(fmt::format("edges add {} that the file does not declare, such as {}",
                     counted(std::ranges::count_if(nodes_, is_undeclared), "node"), shown(first->id)));
  }
  std::vector<std::string_view> labels;
  for (std::size_t which = 0; which < kNames.size(); ++which) {
    std::vector<std::string_view> names;
    bool all_are_ids = true;
    for (const Node& node : nodes_) {
      if (node.names[which].empty()) continue;
      names.emplace_back(node.names[which]);
      all_are_ids &= names.back() == node.id;
    }
    if (all_are_ids) continue;
    if (labels.empty() && names.size() == nodes_.size() &&
        std::unordered_set(names.begin(), names.end()).size() == names.size()) {
      labels = std::move(names);
    } else {
      note_unused(kNames[which]);
    }
  }
  for (std::size_t code = labels.size(); code < nodes_.size(); ++code) labels.emplace_back(nodes_[code].id);
  return labels;
}

void XmlGraph::fill_weights() {
  if (options_.unweighted || edges_.empty()) return;
  if (weight_name_.empty()) {
    if (options_.columns.size() > 2) {
      throw Error(
          fmt::format("{}: no edge has the attribute {} that --columns names", path_, shown(options_.columns[2])));
    }
    if (options_.columns.empty() && !unused_numbers_.empty()) {
      warn(fmt::format("the edges have no weight. If {} is that, give --columns source,target,{}",
                       shown(unused_numbers_), unused_numbers_));
    }
    return;
  }
  weights_.resize(edges_.size(), NAN);
  const auto is_missing = [](Weight weight) { return std::isnan(weight); };
  if (const auto missing = std::ranges::count_if(weights_, is_missing); missing > 0 && !default_weight) {
    warn(fmt::format("{} with no {} got the weight 1. To ignore weights, give --unweighted", counted(missing, "edge"),
                     shown(weight_name_)));
  }
  std::ranges::replace_if(weights_, is_missing, default_weight.value_or(1));
}

SourceInfo XmlGraph::describe(const Communicator& communicator) const {
  const Findings findings = communicator.all_gather(findings_)[0];
  SourceInfo info{.name = path_, .directed = findings.is_directed, .warnings = broadcast_all(communicator, warnings_)};
  Account& account = info.account;
  account.source_column = "source";
  account.target_column = "target";
  account.weight_column = communicator.broadcast(weight_name_);
  account.unused_columns = broadcast_all(communicator, {unused_.begin(), unused_.end()});
  if (findings.repeated_nodes > 0) account.passed_over.push_back({"with a node's id again", findings.repeated_nodes});
  if (findings.hyperedges > 0) account.passed_over.push_back({"with a hyperedge", findings.hyperedges});
  if (!account.weight_column.empty()) info.weight_origin = "the attribute " + shown(account.weight_column);
  return info;
}

SourcePointer XmlGraph::finish(const Communicator& communicator) {
  std::vector<std::string_view> labels;
  communicator.agree([&] {
    codes_ = {};
    labels = choose_labels();
    fill_weights();
  });
  SourceInfo info = describe(communicator);
  Renumbering numbering = renumber(communicator, path_, labels);
  info.vertices = communicator.sum(numbering.labels.ids().size());
  for (StoredEdge& edge : edges_) edge = {numbering.ids[edge.source], numbering.ids[edge.target]};
  HostArray<StoredEdge> edges(std::exchange(edges_, {}));
  VertexTable table{std::move(numbering.labels)};
  if (info.weight_origin.empty()) {
    return memory_source(communicator, std::move(info), std::move(edges), {}, std::move(table));
  }
  return weighted_memory_source(communicator, std::move(info), std::move(edges), weights_, std::move(table));
}

}  // namespace alhena::detail
