#include "alhena/app/report/network_plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "alhena/app/report/page.hpp"
#include "alhena/app/report/plots.hpp"

namespace alhena::app::detail {
namespace {

// In pixels.
constexpr double kWidth = 1080;
constexpr double kLabelHeight = 19;
constexpr double kOvalRadius = 215;

constexpr std::size_t kLabelColumns = 32;

double distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

Point towards(Point from, Point to, double length) {
  const double share = std::min(1.0, length / std::max(distance(from, to), 1e-9));
  return {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

// From 0 to 1. The root keeps small values visible. Where there is nothing to compare, it is a half.
double relative(double value, double most) {
  const double share = std::sqrt(std::max(value, 0.0) / most);
  return share <= 1 ? share : 0.5;
}

// Depth first, by the strongest link, so that linked nodes follow each other.
std::vector<std::size_t> walk(const Network& network) {
  std::vector<Link> links = network.links;
  std::ranges::stable_sort(links, std::greater{}, &Link::weight);
  std::vector<std::size_t> order;
  const auto visit = [&](const auto& self, std::size_t node) -> void {
    if (std::ranges::count(order, node) > 0) return;
    order.push_back(node);
    for (const Link& link : links) {
      if (link.from == node || link.to == node) self(self, link.from + link.to - node);
    }
  };
  for (std::size_t node = 0; node < network.nodes.size(); ++node) visit(visit, node);
  std::ranges::stable_sort(order, {}, [&](std::size_t node) { return network.nodes[node].group; });
  return order;
}

// How many of the nodes, in this order, go on the left: about half, and if it can be, without parting a group.
std::size_t left_count(const Network& network, const std::vector<std::size_t>& order) {
  constexpr std::size_t kMostShift = 3;
  if (network.has_sides) return std::ranges::count(network.nodes, 0U, &Node::group);
  const std::size_t half = (order.size() + 1) / 2;
  for (std::size_t shift = 0; shift <= std::min(kMostShift, order.size() / 8); ++shift) {
    for (const std::size_t left : {half + shift, half - shift}) {
      if (left < order.size() && network.nodes[order[left - 1]].group != network.nodes[order[left]].group) return left;
    }
  }
  return half;
}

class Drawing {
 public:
  explicit Drawing(const Network& network) : network_(network), places_(network.nodes.size()) {
    const std::size_t count = places_.size();
    const std::vector<std::size_t> order = walk(network);
    const std::size_t left = left_count(network, order);
    height_ = kLabelHeight * static_cast<double>(std::max({left, count - left, std::size_t{4}}) + 1);
    for (std::size_t i = 0; i < count; ++i) {
      // Down the left and up the right, which closes the ring. Two sides both go down, to face each other.
      const bool is_left = i < left;
      const std::size_t line = is_left ? i : network.has_sides ? i - left : count - 1 - i;
      const double level = static_cast<double>(2 * line + 1) / static_cast<double>(is_left ? left : count - left) - 1;
      const double reach = kOvalRadius * (network.has_sides ? 1 : std::sqrt(1 - 0.88 * level * level));
      places_[order[i]] = {centre().x + (is_left ? -reach : reach), centre().y + level * (height_ - kLabelHeight) / 2};
    }
    least_value_ = std::ranges::min(network.nodes, {}, &Node::value).value;
    most_value_ = std::ranges::max(network.nodes, {}, &Node::value).value;
    for (const Link& link : network.links) most_weight_ = std::max(most_weight_, link.weight);
    find_main_links();
    shorten_links();
  }

  std::string html() const {
    std::string html = fmt::format(
        R"(<svg class="network" viewBox="0 0 {} {}"><marker id="head" viewBox="0 0 8 8" refX="6" refY="4" )"
        R"(markerUnits="userSpaceOnUse" markerWidth="9" markerHeight="9" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>)",
        kWidth, height_);
    for (const Link& link : network_.links) html += link_html(link);
    for (std::size_t node = 0; node < places_.size(); ++node) html += node_html(node);
    return html + "</svg>";
  }

 private:
  Point centre() const { return {kWidth / 2, height_ / 2}; }
  double radius(std::size_t node) const {
    return 3 + 5 * relative(network_.nodes[node].value - least_value_, most_value_ - least_value_);
  }
  double strength(const Link& link) const { return relative(link.weight, most_weight_); }

  // Each node's strongest link, which gives a dense picture a skeleton. Where all links weigh the same there is none.
  void find_main_links() {
    if (std::ranges::all_of(network_.links, [&](const Link& link) { return link.weight == most_weight_; })) return;
    for (const Link& link : network_.links) {
      for (const std::size_t end : {link.from, link.to}) {
        if (main_links_[end] == nullptr || link.weight > main_links_[end]->weight) main_links_[end] = &link;
      }
    }
  }
  bool is_main(const Link& link) const { return main_links_[link.from] == &link || main_links_[link.to] == &link; }

  // Swaps nodes of one group for as long as that brings linked ones nearer.
  void shorten_links() {
    const auto length_at = [&](std::size_t a, std::size_t b) {
      double total = 0;
      for (const Link& link : network_.links) {
        if (link.from != a && link.to != a && link.from != b && link.to != b) continue;
        total += ((is_main(link) ? 3 : 0.2) + strength(link)) * distance(places_[link.from], places_[link.to]);
      }
      return total;
    };
    for (bool improved = true; std::exchange(improved, false);) {
      for (std::size_t a = 0; a < places_.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
          if (network_.nodes[a].group != network_.nodes[b].group) continue;
          const double before = length_at(a, b);
          std::swap(places_[a], places_[b]);
          if (length_at(a, b) < before - 1) {
            improved = true;
          } else {
            std::swap(places_[a], places_[b]);
          }
        }
      }
    }
  }

  std::string link_html(const Link& link) const {
    const Point from = places_[link.from];
    const Point to = places_[link.to];
    const Point middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
    const Point bend = towards(middle, centre(), 34 + 0.4 * distance(from, to));
    const Point first =
        network_.has_sides ? Point{centre().x, from.y} : towards(from, bend, 0.8 * distance(from, bend));
    const Point second = network_.has_sides ? Point{centre().x, to.y} : towards(to, bend, 0.8 * distance(to, bend));
    const Point end = towards(to, second, radius(link.to) + (network_.is_directed ? 2 : 0));
    // The more links there are, the finer and paler each is, except the main ones.
    const double room = is_main(link) ? 1 : std::min(1.0, 8 / std::sqrt(static_cast<double>(network_.links.size())));
    return fmt::format(R"(<path class="link c{}" data-ends="{} {}" stroke-width="{:.1f}" opacity="{:.2f}"{} )"
                       R"(d="M{:.1f} {:.1f}C{:.1f} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f}"/>)",
                       std::min(network_.nodes[link.from].group, network_.nodes[link.to].group) % kColours, link.from,
                       link.to, 0.6 + 2.4 * room * strength(link), room * (0.3 + 0.35 * strength(link)),
                       network_.is_directed ? " marker-end=\"url(#head)\"" : "", from.x, from.y, first.x, first.y,
                       second.x, second.y, end.x, end.y);
  }

  std::string node_html(std::size_t i) const {
    const Node& node = network_.nodes[i];
    const auto [x, y] = places_[i];
    const bool is_left = x < centre().x;
    const double outwards = is_left ? -1 : 1;
    return fmt::format(R"(<g class="vertex c{0}"><title>{1}</title><circle cx="{2:.1f}" cy="{3:.1f}" r="{4:.1f}"/>)"
                       R"(<text x="{5:.1f}" y="{3:.1f}" text-anchor="{6}">{7}</text>)"
                       R"(<text x="{8:.1f}" y="{3:.1f}" text-anchor="{6}" class="name">{9}</text></g>)",
                       node.group % kColours, escaped(node.tip), x, y, radius(i), x + outwards * 13,
                       is_left ? "end" : "start", escaped(node.remark),
                       x + outwards * (20 + 8 * static_cast<double>(node.remark.size())),
                       escaped(node.label, kLabelColumns));
  }

  const Network& network_;
  std::vector<Point> places_;
  std::vector<const Link*> main_links_ = std::vector<const Link*>(places_.size());
  double height_;
  double least_value_;
  double most_value_;
  double most_weight_ = 0;
};

}  // namespace

std::string network_plot(const Network& network) { return network.nodes.empty() ? "" : Drawing(network).html(); }

}  // namespace alhena::app::detail
