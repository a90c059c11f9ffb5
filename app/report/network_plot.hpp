// Draws a few dozen vertices round an oval, with their links inside it. Each has a line of its own for its label, so
// no label covers another, however dense the graph.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace alhena::app::detail {

struct Node {
  std::string label;
  std::string remark;     // a few characters, beside the label
  std::string tip;        // shown on pointing at it
  double value = 0;       // sets the size of its dot
  std::size_t group = 0;  // a group has one colour, and stays together
};

struct Link {
  std::size_t from;  // indexes of nodes
  std::size_t to;
  double weight;
};

struct Network {
  std::vector<Node> nodes;
  std::vector<Link> links;
  bool is_directed = false;
  bool has_sides = false;  // group 0 is on the left, and group 1 on the right
};

// Inline SVG, for a whole page.
std::string network_plot(const Network& network);

}  // namespace alhena::app::detail
