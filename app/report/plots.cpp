#include "alhena/app/report/plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "alhena/app/report/page.hpp"

namespace alhena::app::detail {
namespace {

// Lengths are pixels at the page's full width.
constexpr double kWholeWidth = 1080;
constexpr double kHalfWidth = 510;
constexpr double kHeight = 310;
constexpr double kLeft = 52;
constexpr double kTop = 30;
constexpr double kBottom = kHeight - 42;
constexpr double kLetterWidth = 7;
constexpr double kLineHeight = 15;

// Values that span more than this ratio get a logarithmic axis.
constexpr double kWideRatio = 200;

// Maps values to pixels, and has round ticks that cover them.
class Axis {
 public:
  // From 0. Ticks are at least `least_step` apart.
  static Axis linear(double most, double least_step, double from, double to) {
    const double rough = std::max(most > 0 ? most / 5 : 1, least_step);
    const double unit = std::pow(10, std::floor(std::log10(rough)));
    const double step = unit * (rough <= unit ? 1 : rough <= 2 * unit ? 2 : rough <= 5 * unit ? 5 : 10);
    return {0, step, std::max(1.0, std::ceil(most / step)), false, from, to};
  }

  static Axis logarithmic(double least, double most, double from, double to) {
    const double low = std::floor(std::log10(least));
    const double decades = std::ceil(std::log10(most)) - low;
    const double step = std::ceil(decades / 7);
    return {low, step, std::ceil(decades / step), true, from, to};
  }

  // A value below the axis, such as 0 on a logarithmic one, lies at its start.
  double operator()(double value) const {
    const double place = ((is_logarithmic_ ? std::log10(value) : value) - low_) / (step_ * steps_);
    return from_ + (to_ - from_) * std::max(0.0, place);
  }

  std::vector<double> ticks() const {
    std::vector<double> ticks;
    for (int i = 0; i <= steps_; ++i) ticks.push_back(is_logarithmic_ ? std::pow(10, low_ + i * step_) : i * step_);
    return ticks;
  }

  bool is_logarithmic() const { return is_logarithmic_; }

 private:
  Axis(double low, double step, double steps, bool is_logarithmic, double from, double to)
      : low_(low), step_(step), steps_(steps), is_logarithmic_(is_logarithmic), from_(from), to_(to) {}

  double low_, step_, steps_;
  bool is_logarithmic_;
  double from_, to_;
};

// `headroom` keeps the least value that far above the foot of a logarithmic axis.
Axis upright_axis(const std::vector<double>& values, double headroom) {
  double least = std::numeric_limits<double>::max();
  double most = 0;
  bool are_whole = true;
  for (const double value : values) {
    if (value > 0) least = std::min(least, value);
    most = std::max(most, value);
    are_whole = are_whole && value == std::floor(value);
  }
  return most / kWideRatio > least ? Axis::logarithmic(least / headroom, most, kBottom, kTop)
                                   : Axis::linear(most, are_whole ? 1 : 0, kBottom, kTop);
}

std::string svg(double width, double height, std::string_view html) {
  return fmt::format(R"(<svg viewBox="0 0 {} {}">{}</svg>)", width, height, html);
}

std::string text(double x, double y, std::string_view anchor, std::string_view html, std::string_view style = "") {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" class="{}">{}</text>)", x, y, anchor, style, html);
}

std::string grid_line(Point from, Point to) {
  return fmt::format(R"(<path class="grid" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", from.x, from.y, to.x, to.y);
}

std::string box(Point corner, Point size, std::size_t colour, std::string_view tip) {
  return fmt::format(
      R"(<rect class="span c{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{}</title></rect>)",
      colour % kColours, corner.x, corner.y, size.x, size.y, escaped(tip));
}

std::string frame(const Axis& y, double right, std::string_view x_title, std::string_view y_title, bool counts) {
  std::string html = text(0, 8, "start", escaped(y_title) + (y.is_logarithmic() ? " (log scale)" : "")) +
                     text((kLeft + right) / 2, kHeight - 8, "middle", escaped(x_title));
  for (const double tick : y.ticks()) {
    html += grid_line({kLeft, y(tick)}, {right, y(tick)});
    if (!counts || tick == std::floor(tick)) html += text(kLeft - 8, y(tick), "end", brief(tick));
  }
  return html;
}

// Writes each series' name beside its end, or as near as the others allow.
std::string end_names(const std::vector<Series>& series, const Axis& y, double left) {
  std::vector<std::pair<double, std::size_t>> ends;
  for (std::size_t i = 0; i < series.size(); ++i) {
    if (!series[i].name.empty() && !series[i].points.empty()) ends.emplace_back(y(series[i].points.back().y), i);
  }
  std::ranges::sort(ends);
  std::string html;
  double free = 0;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const auto [wanted, which] = ends[i];
    const double at =
        std::min(std::max(wanted, free), kBottom - kLineHeight * static_cast<double>(ends.size() - 1 - i));
    free = at + kLineHeight;
    const auto columns = static_cast<std::size_t>((kHalfWidth - left - 12) / kLetterWidth);
    html += fmt::format(R"(<g class="c{}"><title>{}</title><path class="line" d="M{} {:.1f}h7"/>{}</g>)",
                        which % kColours, escaped(series[which].name), left, at,
                        text(left + 12, at, "start", escaped(series[which].name, columns)));
  }
  return html;
}

}  // namespace

std::string line_plot(const std::vector<Series>& series, std::string_view x_title, std::string_view y_title,
                      const std::vector<std::string>& x_names, const Prelude& prelude) {
  constexpr std::size_t kMostDots = 40;
  std::vector<double> heights;
  double last = std::max(1.0, static_cast<double>(x_names.size()) - 1);
  for (const Series& line : series) {
    for (const Point point : line.points) {
      heights.push_back(point.y);
      last = std::max(last, point.x);
    }
  }
  const bool has_names = std::ranges::any_of(series, [](const Series& line) { return !line.name.empty(); });
  const double right = kHalfWidth - (has_names ? 195 : 16);
  const Axis y = upright_axis(heights, 1);
  const Axis numbers = Axis::linear(last, 1, kLeft, right);
  const auto x = [&](double value) {
    return x_names.empty() ? numbers(value) : kLeft + (right - kLeft) * value / last;
  };

  std::string html = frame(y, right, x_title, y_title, false);
  if (!prelude.name.empty()) {
    const double end = std::min(x(prelude.last + 0.5), right);
    html += fmt::format(R"(<path class="prelude" d="M{} {}H{:.1f}V{}H{}z"/>)", kLeft, kTop, end, kBottom, kLeft) +
            text(kLeft + 6, kTop + 10, "start", escaped(prelude.name));
  }
  if (x_names.empty()) {
    for (const double tick : numbers.ticks()) html += text(x(tick), kBottom + 14, "middle", brief(tick));
  }
  const std::size_t stride = std::max<std::size_t>((x_names.size() + 2) / 3, 1);
  for (std::size_t i = (x_names.size() - 1) % stride; i < x_names.size(); i += stride) {
    html += text(x(static_cast<double>(i)), kBottom + 14, "middle", escaped(x_names[i], 14));
  }
  for (std::size_t i = 0; i < series.size(); ++i) {
    std::string corners;
    std::string dots;
    for (const Point point : series[i].points) {
      corners += fmt::format("{:.1f},{:.1f} ", x(point.x), y(point.y));
      if (series[i].points.size() > kMostDots) continue;
      const std::string place = x_names.empty() ? fmt::format("{} {}", x_title, point.x)
                                                : series[i].name + ", " + x_names[static_cast<std::size_t>(point.x)];
      dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3"><title>{}: {:.6g}</title></circle>)", x(point.x),
                          y(point.y), escaped(place), point.y);
    }
    html += fmt::format(R"(<g class="c{}"><polyline class="line" points="{}"/>{}</g>)", i % kColours, corners, dots);
  }
  return svg(kHalfWidth, kHeight, html + end_names(series, y, right + 12));
}

std::string bar_plot(const std::vector<Bar>& bars, bool ticks_are_edges, std::string_view x_title,
                     std::string_view y_title) {
  constexpr double kRight = kHalfWidth - 16;
  std::vector<double> counts;
  std::size_t longest_tick = 1;
  for (const Bar& bar : bars) {
    counts.push_back(static_cast<double>(bar.count));
    longest_tick = std::max(longest_tick, bar.tick.size());
  }
  const Axis y = upright_axis(counts, 2);
  const double width = (kRight - kLeft) / static_cast<double>(std::max<std::size_t>(bars.size(), 6));
  const auto stride = static_cast<std::size_t>(std::ceil(kLetterWidth * static_cast<double>(longest_tick + 2) / width));
  std::string html = frame(y, kRight, x_title, y_title, true);
  std::size_t next_tick = 0;
  for (std::size_t i = 0; i < bars.size(); ++i) {
    const double left = kLeft + width * static_cast<double>(i);
    const double height = std::max(kBottom - y(counts[i]), 1.5);
    if (bars[i].count > 0) html += box({left + 0.5, kBottom - height}, {width - 1, height}, 0, bars[i].tip);
    if (i < next_tick || bars[i].tick.empty()) continue;
    next_tick = i + stride;
    html += text(left + (ticks_are_edges ? 0 : width / 2), kBottom + 14, "middle", escaped(bars[i].tick));
  }
  return svg(kHalfWidth, kHeight, html);
}

std::string timeline(const std::vector<Lane>& lanes, const std::vector<std::string>& legend) {
  constexpr std::size_t kMostNameColumns = 48;
  const double pitch = lanes.size() > 16 ? kLineHeight : 28;
  double end = 0;
  std::size_t name_columns = 0;
  for (const Lane& lane : lanes) {
    name_columns = std::clamp(lane.name.size() + 1, name_columns, kMostNameColumns);
    for (const Span& span : lane.spans) end = std::max(end, span.end);
  }
  const double left = 16 + kLetterWidth * static_cast<double>(name_columns);
  const double bottom = kTop + pitch * static_cast<double>(lanes.size());
  const Axis x = Axis::linear(end, 0, left, kWholeWidth - 28);

  std::string html;
  double key = left;
  for (std::size_t i = 0; i < legend.size(); ++i) {
    html += box({key, 4}, {12, 12}, i, legend[i]) + text(key + 17, 10, "start", escaped(legend[i]));
    key += 40 + kLetterWidth * static_cast<double>(legend[i].size());
  }
  for (const double tick : x.ticks()) {
    html +=
        grid_line({x(tick), kTop - 4}, {x(tick), bottom}) + text(x(tick), bottom + 12, "middle", brief_seconds(tick));
  }
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const double top = kTop + pitch * static_cast<double>(i);
    const double middle = top + 0.4 * pitch;
    html += text(left - 10, middle, "end", escaped(lanes[i].name, name_columns), "name");
    for (const Span& span : lanes[i].spans) {
      const double width = x(span.end) - x(span.begin);
      html += box({x(span.begin), top}, {width, 0.8 * pitch}, span.colour, span.tip);
      if (span.text.empty() || kLetterWidth * static_cast<double>(span.text.size() + 1) > width) continue;
      html += text(x(span.begin) + width / 2, middle, "middle", escaped(span.text), "inside");
    }
  }
  return svg(kWholeWidth, bottom + 22, html);
}

}  // namespace alhena::app::detail
