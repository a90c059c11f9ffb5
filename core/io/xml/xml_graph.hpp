// What a GraphML or GEXF file holds, gathered on one rank as it is parsed.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/read_options.hpp"

namespace alhena::detail {

// With none of XML's white space at either end.
std::string_view without_space(std::string_view text);

// The members that add to it throw RowError.
class XmlGraph {
 public:
  // What a node's attribute may be called, to stand for an id that is only a serial number. The first is preferred.
  static constexpr std::array<std::string_view, 2> kNames{"name", "label"};

  XmlGraph(std::string path, const ReadOptions& options);

  // Both return the node's code. Only the first declares it.
  std::uint32_t add_node(std::string_view id);
  std::uint32_t find_node(std::string_view id, std::string_view role);
  void name_node(std::uint32_t code, std::size_t which, std::string_view name);

  bool is_weight(std::string_view attribute) const;
  std::optional<Weight> read_weight(std::string_view attribute, std::string_view text);
  void add_edge(StoredEdge codes, bool is_directed, std::optional<Weight> weight);

  void note_unused(std::string_view attribute);
  void note_unused_on_edge(std::string_view attribute, std::string_view text);
  void note_hyperedge() { ++findings_.hyperedges; }
  void note_direction(bool is_directed);  // of a graph that may have no edges
  void warn(const std::string& problem);

  std::optional<Weight> default_weight;  // for an edge that has none, if others have

  // Collective, and throws JobError. Only the root has parsed the file.
  SourcePointer finish(const Communicator& communicator);

 private:
  struct Node {
    std::string id;
    bool is_declared = false;
    std::array<std::string, kNames.size()> names;  // kept only if the id is a serial number
  };

  struct Findings {
    bool is_directed = true;
    std::uint64_t repeated_nodes = 0;
    std::uint64_t hyperedges = 0;
  };

  std::vector<std::string_view> choose_labels();
  void fill_weights();
  SourceInfo describe(const Communicator& communicator) const;

  std::string path_;
  const ReadOptions& options_;
  std::deque<Node> nodes_;  // by code
  std::unordered_map<std::string_view, std::uint32_t> codes_;
  std::vector<StoredEdge> edges_;
  std::vector<Weight> weights_;  // NaN where an edge has none. It ends at the last that has one
  std::string weight_name_;
  std::string unused_numbers_;  // the first attribute of edges that might be their weight
  std::set<std::string, std::less<>> unused_;
  std::vector<std::string> warnings_;
  Findings findings_;
};

}  // namespace alhena::detail
