#include "alhena/app/report/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "alhena/app/console.hpp"
#include "alhena/app/report/assets.hpp"
#include "alhena/app/utf8.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::app::detail {
namespace {

// From here on most characters are as wide as two letters.
constexpr char32_t kFirstWideCharacter = 0x2e80;

std::string cell_html(const TableColumn& column, const Cell& cell, double largest) {
  if (!column.is_number) return fmt::format("<td><bdi>{}</bdi></td>", escaped(cell.text));
  const double share = largest > 0 ? std::abs(cell.number) / largest : 0;
  const std::string bar = column.has_bars ? fmt::format(R"( style="--bar:{:.1f}%")", 100 * share) : "";
  return fmt::format(R"(<td data-number="{}"{}>{}</td>)", cell.number, bar, escaped(cell.text));
}

}  // namespace

std::string escaped(std::string_view text, std::size_t columns) {
  const std::string shown = as_utf8(printable(text));
  std::string html;
  std::size_t used = 0;
  for (auto next = shown.begin(); next != shown.end();) {
    const auto first = next;
    const char32_t code = utf::utf_traits<char>::decode(next, shown.end());
    if (used + 1 >= columns && next != shown.end()) return html + "…";
    const bool is_markup = std::string_view("&<>\"'").find(*first) != std::string_view::npos;
    html += is_markup ? fmt::format("&#{};", static_cast<int>(code)) : std::string(first, next);
    used += code < kFirstWideCharacter ? 1 : 2;
  }
  return html;
}

std::string escaped(std::string_view text) { return escaped(text, std::string::npos); }

std::string brief(double number) {
  double scaled = number;
  for (const char* suffix : {"", "k", "M", "G", "T"}) {
    if (std::abs(scaled) < 999.5) return fmt::format("{:.3g}{}", scaled, suffix);
    scaled /= 1000;
  }
  return fmt::format("{:.3g}", number);
}

std::string brief_seconds(double seconds) {
  if (seconds == 0) return "0 s";
  if (seconds < 1e-3) return brief(seconds * 1e6) + " µs";
  if (seconds < 1) return brief(seconds * 1e3) + " ms";
  if (seconds < 120) return brief(seconds) + " s";
  return seconds < 7200 ? brief(seconds / 60) + " min" : brief(seconds / 3600) + " h";
}

std::string table(const std::vector<TableColumn>& columns, const std::vector<std::vector<Cell>>& rows) {
  std::string html = R"(<div class="table"><input type="search" placeholder="Search" aria-label="Search this table">)"
                     R"(<output></output><div class="rows"><table><thead><tr>)";
  std::vector<double> largest(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    html += fmt::format(R"(<th class="{}"><button>{}</button></th>)", columns[i].is_number ? "number" : "text",
                        escaped(columns[i].heading));
    for (const auto& row : rows) largest[i] = std::max(largest[i], std::abs(row[i].number));
  }
  html += "</tr></thead><tbody>\n";
  for (const auto& row : rows) {
    html += "<tr>";
    for (std::size_t i = 0; i < columns.size(); ++i) html += cell_html(columns[i], row[i], largest[i]);
    html += "</tr>\n";
  }
  return html + "</tbody></table></div></div>";
}

Page::Page(std::string_view title, std::string_view subtitle)
    : title_(escaped(title)),
      body_(fmt::format("<header><h1>{}</h1><p>{}</p></header>\n", title_, escaped(subtitle))) {}

void Page::figures(const std::vector<KeyFigure>& figures) {
  body_ += "<dl>";
  for (const KeyFigure& figure : figures) {
    body_ += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", escaped(figure.name), escaped(figure.value));
  }
  body_ += "</dl>\n";
}

void Page::note(std::string_view text) { body_ += fmt::format("<p>{}</p>\n", escaped(text)); }

void Page::warning(std::string_view text) { body_ += fmt::format("<aside>Warning: {}</aside>\n", escaped(text)); }

void Page::section(std::string_view title, std::string_view caption, std::string_view html, Width width) {
  body_ += fmt::format("<section class=\"{}\"><h2>{}</h2><p>{}</p>\n{}</section>\n",
                       width == Width::half ? "half" : "whole", escaped(title), escaped(caption), html);
}

void Page::write(const std::string& path) const {
  alhena::detail::OutputFile file(path);
  file.write(fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>{}</style>
</head>
<body>
{}<script>{}</script>
</body>
</html>
)",
                         title_, kPageStyle, body_, kPageScript));
  file.commit();
}

}  // namespace alhena::app::detail
