#include "alhena/core/io/xml/xml_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "alhena/core/io/text/fields.hpp"
#include "alhena/core/io/xml/xml_graph.hpp"
#include "alhena/core/io/xml/xml_parser.hpp"

namespace alhena::detail {
namespace {

// The two formats have the same parts, mostly under other names:
//
//               GraphML                           GEXF
//   key         <key id attr.name><default>       <attributes class><attribute id title><default>
//   graph       <graph edgedefault>               <graph defaultedgetype>
//   node        <node id>                         <nodes><node id label>
//   edge        <edge source target directed>     <edges><edge source target type weight>
//   value       <data key>text                    <attvalues><attvalue for value>
//
// A node or an edge may hold further nodes and edges, which count as the others do. yEd has a node's label within its
// drawing.
class GraphHandler final : public XmlHandler {
 public:
  GraphHandler(XmlGraph& graph, const ReadOptions& options) : graph_(graph), options_(options) {}

  void open(const XmlElement& element) override {
    if (places_.empty()) return open_root(element.name);
    const Part outer = places_.back().part;
    places_.push_back(places_.back());
    places_.back().part = outer >= Part::value     ? Part::ignored
                          : outer == Part::drawing ? open_drawn(element)
                                                   : open_part(element, outer);
  }

  void text(std::string_view piece) override {
    const Part part = places_.back().part;
    if (part >= Part::value && part != Part::ignored && text_.size() <= kMaxLabelBytes) text_ += piece;
  }

  void close() override {
    const Place place = places_.back();
    places_.pop_back();
    if (place.part == Part::value) take_value(key_, text_);
    if (place.part == Part::caption) take_value(key_, without_space(text_));
    if (place.part == Part::key_default) take_default(place);
    if (place.part == Part::edge) graph_.add_edge(items_.back().ends, place.is_directed, items_.back().weight);
    if (place.part == Part::edge || place.part == Part::node) items_.pop_back();
    if (places_.empty() && !has_graph_) throw RowError{"the file ends with no <graph> in it"};
  }

 private:
  // Nothing within the last four is looked at.
  enum class Part { root, group, key, node, edge, drawing, value, caption, key_default, ignored };

  struct Place {
    Part part;
    bool is_directed = true;    // for the edges within it
    bool is_for_nodes = false;  // of keys
  };

  // An open node, whose code is both ends, or an open edge.
  struct Item {
    bool is_node;
    StoredEdge ends;
    std::optional<Weight> weight;
  };

  void open_root(std::string_view name) {
    is_gexf_ = name == "gexf";
    if (!is_gexf_ && name != "graphml") throw RowError{fmt::format("{} starts neither GraphML nor GEXF", shown(name))};
    if (is_gexf_) graph_.default_weight = 1;
    places_.push_back({Part::root});
  }

  Part open_part(const XmlElement& element, Part outer) {
    const std::string_view name = element.name;
    if (name == "node") return open_node(element);
    if (name == "edge") return open_edge(element);
    if (name == "data") return open_data(key_name(element["key"].value_or("")));
    if (name == "attvalue") {
      const std::string_view id = element["for"].value_or(element["id"].value_or(""));  // as version 1.0 has it
      take_value(key_name(id), element["value"].value_or(""));
      return Part::ignored;
    }
    if (name == "key" || name == "attribute") return open_key(element);
    if (name == "default" && outer == Part::key) return open_value(key_, Part::key_default);
    if (name == "graph") open_graph(element, outer);
    if (name == "attributes") places_.back().is_for_nodes = element["class"] != "edge";
    if (is_among(name, "graph attributes nodes edges attvalues")) return Part::group;
    if (name == "hyperedge") {
      graph_.note_hyperedge();
    } else if (outer != Part::key && name != "meta" && name != "desc") {
      graph_.note_unused(name);
    }
    return Part::ignored;
  }

  void open_graph(const XmlElement& element, Part outer) {
    const bool is_outermost = outer == Part::root;
    if (is_outermost && std::exchange(has_graph_, true)) {
      throw RowError{"a second graph starts here. Save each in a file of its own"};
    }
    Place& place = places_.back();
    if (const auto word = element[is_gexf_ ? "defaultedgetype" : "edgedefault"]) {
      place.is_directed = is_directed(*word);
    } else if (is_gexf_) {
      place.is_directed = false;
    } else if (is_outermost && !options_.directed) {
      graph_.warn("the graph has no edgedefault, and was read as directed. If it is not, give --undirected");
    }
    graph_.note_direction(place.is_directed);
  }

  Part open_key(const XmlElement& element) {
    Place& place = places_.back();
    if (!is_gexf_) place.is_for_nodes = element["for"] == "node" || element["for"] == "graph";
    const std::string_view id = element["id"].value_or("");
    key_ = element[is_gexf_ ? "title" : "attr.name"].value_or(element["yfiles.type"].value_or(id));
    keys_[{is_gexf_ && place.is_for_nodes, std::string(id)}] = key_;
    return Part::key;
  }

  Part open_node(const XmlElement& element) {
    const std::uint32_t code = graph_.add_node(element["id"].value_or(""));
    items_.push_back({true, {code, code}});
    take_attributes(element, "id");
    return Part::node;
  }

  Part open_edge(const XmlElement& element) {
    if (const auto word = element[is_gexf_ ? "type" : "directed"]) places_.back().is_directed = is_directed(*word);
    const std::uint32_t source = graph_.find_node(element["source"].value_or(""), "edge's source");
    items_.push_back({false, {source, graph_.find_node(element["target"].value_or(""), "edge's target")}});
    take_attributes(element, is_gexf_ ? "id source target type" : "id source target directed");
    return Part::edge;
  }

  Part open_data(std::string key) {
    if (key != "nodegraphics") return open_value(std::move(key), Part::value);
    graph_.note_unused(key);
    return Part::drawing;
  }

  Part open_drawn(const XmlElement& element) {
    return element.name == "NodeLabel" ? open_value("label", Part::caption) : Part::drawing;
  }

  Part open_value(std::string key, Part part) {
    key_ = std::move(key);
    text_.clear();
    return part;
  }

  static bool is_directed(std::string_view word) {
    const std::string bare = bare_name(word);
    if (is_among(bare, "directed true 1")) return true;
    if (is_among(bare, "undirected mutual false 0")) return false;
    throw RowError{fmt::format("{} is not a direction", shown(word))};
  }

  // A key that was never declared goes by its id.
  std::string key_name(std::string_view id) const {
    const auto found = keys_.find({is_gexf_ && !items_.empty() && items_.back().is_node, std::string(id)});
    return found == keys_.end() ? std::string(id) : found->second;
  }

  void take_attributes(const XmlElement& element, std::string_view taken) {
    for (const char** pair = element.attributes; *pair != nullptr; pair += 2) {
      if (!is_among(pair[0], taken)) take_value(pair[0], pair[1]);
    }
  }

  void take_value(std::string_view key, std::string_view text) {
    if (items_.empty()) return graph_.note_unused(key);
    Item& item = items_.back();
    if (item.is_node) {
      const auto* const name = std::ranges::find(XmlGraph::kNames, bare_name(key));
      if (name == XmlGraph::kNames.end()) return graph_.note_unused(key);
      return graph_.name_node(item.ends.source, name - XmlGraph::kNames.begin(), text);
    }
    if (!graph_.is_weight(key)) return graph_.note_unused_on_edge(key, text);
    const std::optional<Weight> weight = graph_.read_weight(key, text);
    if (item.weight && weight && item.weight != weight) {
      throw RowError{"the edge has several weights. Choose one with --columns, or give --unweighted"};
    }
    if (weight) item.weight = weight;
  }

  void take_default(const Place& place) {
    if (place.is_for_nodes || !graph_.is_weight(key_)) return graph_.note_unused(key_);
    if (const auto weight = graph_.read_weight(key_, text_)) graph_.default_weight = weight;
  }

  XmlGraph& graph_;
  const ReadOptions& options_;
  bool is_gexf_ = false;
  bool has_graph_ = false;
  std::vector<Place> places_;  // one for each open element
  std::vector<Item> items_;
  std::map<std::pair<bool, std::string>, std::string> keys_;  // names, by id. GEXF numbers those of nodes apart
  std::string key_;                                           // the name of the open key or value
  std::string text_;
};

}  // namespace

SourcePointer read_xml_graph(const Communicator& communicator, TextFile& file, const ReadOptions& options) {
  XmlGraph graph(file.path(), options);
  communicator.agree([&] {
    if (!communicator.is_root()) return;
    GraphHandler handler(graph, options);
    XmlParser parser(file.path(), handler);
    file.read_through([&](std::string_view bytes) { parser.feed(bytes); });
    parser.finish();
  });
  return graph.finish(communicator);
}

}  // namespace alhena::detail
