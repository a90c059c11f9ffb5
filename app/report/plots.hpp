// Plots for a Page, as inline SVG. All take plain text, and return HTML.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace alhena::app::detail {

// After this many, the colours of series repeat.
inline constexpr std::size_t kColours = 8;

struct Point {
  double x;
  double y;
};

struct Series {
  std::string name;  // written at the line's end; may be empty
  std::vector<Point> points;
};

// The start of a plot, up to and with some x, which is set apart.
struct Prelude {
  std::string name;  // empty for none
  double last = 0;
};

// For half a page. x is a whole number, or an index into `x_names` if there are any. y is 0 or more, and its axis is
// logarithmic if that shows it better.
std::string line_plot(const std::vector<Series>& series, std::string_view x_title, std::string_view y_title,
                      const std::vector<std::string>& x_names = {}, const Prelude& prelude = {});

struct Bar {
  std::string tick;  // under the bar, where there is room; may be empty
  std::string tip;   // shown on pointing at it
  std::uint64_t count = 0;
};

// For half a page. With `ticks_are_edges`, a tick marks where its bar begins.
std::string bar_plot(const std::vector<Bar>& bars, bool ticks_are_edges, std::string_view x_title,
                     std::string_view y_title);

struct Span {
  double begin;  // in seconds
  double end;
  std::size_t colour;  // an index into the legend
  std::string tip;
  std::string text;  // written inside, where there is room
};

struct Lane {
  std::string name;
  std::vector<Span> spans;
};

// For a whole page: a row for each lane, against time.
std::string timeline(const std::vector<Lane>& lanes, const std::vector<std::string>& legend);

}  // namespace alhena::app::detail
