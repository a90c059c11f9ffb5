#include "alhena/core/io/xml/write_xml.hpp"

#include <fmt/format.h>

#include "alhena/core/io/bytes/shared_output.hpp"
#include "alhena/core/io/output/edge_cells.hpp"
#include "alhena/core/io/output/packed_file.hpp"
#include "alhena/core/io/output/speller.hpp"

namespace alhena::detail {
namespace {

// Both formats call them the same.
std::string_view xml_type(CellType type) {
  switch (type) {
    case CellType::integer:
    case CellType::natural: return "long";
    case CellType::single:
    case CellType::real: return "double";
    default: return "string";
  }
}

// The parts of a file, in their order. A value that is not definite is left out.
class Markup {
 public:
  Markup(OutputColumn label, std::span<const OutputColumn> attributes, std::vector<OutputColumn> ends)
      : label_(std::move(label)), attributes_(attributes), ends_(std::move(ends)) {}
  virtual ~Markup() = default;

  virtual std::string before_nodes(std::string_view direction) = 0;
  virtual void node(VertexId id, std::string& out) = 0;
  virtual std::string_view before_edges() const = 0;
  virtual void edge(std::uint64_t row, std::string& out) = 0;
  virtual std::string_view after_edges() const = 0;

  const Speller& speller() const { return speller_; }

 protected:
  void put(std::string_view before, const Cell& cell, std::string_view after, std::string& out) {
    speller_.append(cell, out += before);
    out += after;
  }

  bool is_weighted() const { return ends_.size() > 2; }

  OutputColumn label_;
  std::span<const OutputColumn> attributes_;
  std::vector<OutputColumn> ends_;  // and the weight
  Speller speller_{Spelling::xml};
};

class GraphmlMarkup final : public Markup {
 public:
  using Markup::Markup;

  std::string before_nodes(std::string_view direction) override {
    std::string text = "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
    const auto declare = [&](std::string_view key, std::string_view owner, const OutputColumn& column) {
      put(fmt::format(R"(  <key id="{}" for="{}" attr.name=")", key, owner), std::string_view(column.name),
          fmt::format("\" attr.type=\"{}\"/>\n", xml_type(column.type)), text);
    };
    declare("label", "node", {"label", CellType::text, {}});
    for (std::size_t i = 0; i < attributes_.size(); ++i) declare(fmt::format("d{}", i), "node", attributes_[i]);
    if (is_weighted()) declare("weight", "edge", ends_[2]);
    return text + fmt::format("  <graph edgedefault=\"{}\">\n", direction);
  }

  void node(VertexId id, std::string& out) override {
    put("    <node id=\"", label_.cell(id), "\">", out);
    put("<data key=\"label\">", label_.cell(id), "</data>", out);
    for (std::uint64_t i = 0; i < attributes_.size(); ++i) {
      const Cell cell = attributes_[i].cell(id);
      if (!is_definite(cell)) continue;
      put("<data key=\"d", i, "\">", out);
      put("", cell, "</data>", out);
    }
    out += "</node>\n";
  }

  std::string_view before_edges() const override { return ""; }

  void edge(std::uint64_t row, std::string& out) override {
    put("    <edge source=\"", ends_[0].cell(row), "\"", out);
    put(" target=\"", ends_[1].cell(row), is_weighted() ? "\">" : "\"/>\n", out);
    if (is_weighted()) put("<data key=\"weight\">", ends_[2].cell(row), "</data></edge>\n", out);
  }

  std::string_view after_edges() const override { return "  </graph>\n</graphml>\n"; }
};

// Version 1.2, which Gephi and every release of networkx read.
class GexfMarkup final : public Markup {
 public:
  using Markup::Markup;

  std::string before_nodes(std::string_view direction) override {
    std::string text = fmt::format(
        "<gexf xmlns=\"http://www.gexf.net/1.2draft\" version=\"1.2\">\n"
        "  <graph mode=\"static\" defaultedgetype=\"{}\">\n",
        direction);
    if (!attributes_.empty()) text += "    <attributes class=\"node\">\n";
    for (std::size_t i = 0; i < attributes_.size(); ++i) {
      put(fmt::format(R"(      <attribute id="{}" title=")", i), std::string_view(attributes_[i].name),
          fmt::format("\" type=\"{}\"/>\n", xml_type(attributes_[i].type)), text);
    }
    if (!attributes_.empty()) text += "    </attributes>\n";
    return text + "    <nodes>\n";
  }

  void node(VertexId id, std::string& out) override {
    put("      <node id=\"", label_.cell(id), "\"", out);
    put(" label=\"", label_.cell(id), "\"", out);
    bool has_values = false;
    for (std::uint64_t i = 0; i < attributes_.size(); ++i) {
      const Cell cell = attributes_[i].cell(id);
      if (!is_definite(cell)) continue;
      if (!std::exchange(has_values, true)) out += "><attvalues>";
      put("<attvalue for=\"", i, "\"", out);
      put(" value=\"", cell, "\"/>", out);
    }
    out += has_values ? "</attvalues></node>\n" : "/>\n";
  }

  std::string_view before_edges() const override { return "    </nodes>\n    <edges>\n"; }

  void edge(std::uint64_t row, std::string& out) override {
    put("      <edge id=\"", row, "\"", out);
    put(" source=\"", ends_[0].cell(row), "\"", out);
    put(" target=\"", ends_[1].cell(row), "\"", out);
    if (is_weighted()) put(" weight=\"", ends_[2].cell(row), "\"", out);
    out += "/>\n";
  }

  std::string_view after_edges() const override { return "    </edges>\n  </graph>\n</gexf>\n"; }
};

}  // namespace

Warnings write_xml(const Communicator& communicator, const Destination& destination, EdgeSource& source,
                   const Labels& labels, std::span<const OutputColumn> attributes) {
  const OutputColumn label = LabelCells(communicator, labels, destination.format).column();
  EdgeCells edges(communicator, source, labels, destination.format);
  std::unique_ptr<Markup> markup;
  if (destination.format == OutputFormat::graphml) {
    markup = std::make_unique<GraphmlMarkup>(label, attributes, edges.columns());
  } else {
    markup = std::make_unique<GexfMarkup>(label, attributes, edges.columns());
  }
  SharedFile file(communicator, destination.path);
  file.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" +
             markup->before_nodes(source.info().directed ? "directed" : "undirected"));
  file.gather(item_producer(labels.ids(), [&](VertexId id, std::string& out) { markup->node(id, out); }));
  file.write(markup->before_edges());
  edges.for_each_batch([&](IdRange rows) {
    file.gather(item_producer(rows, [&](std::uint64_t row, std::string& out) { markup->edge(row, out); }));
  });
  file.write(markup->after_edges());
  file.commit();
  return markup->speller().warnings(communicator, destination.path);
}

}  // namespace alhena::detail
