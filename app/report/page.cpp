#include "alhena/app/report/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstring>

#include "alhena/app/console.hpp"
#include "alhena/app/utf8.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/output/packed_file.hpp"

namespace alhena::app::detail {
namespace {

// It leaves some over for the page's own tags.
constexpr std::size_t kMostContentBytes = 1'980'000;

// So that several tables leave room for the rest.
constexpr std::size_t kMostTableBytes = 300'000;

// From here on most characters are as wide as two letters.
constexpr char32_t kFirstWideCharacter = 0x2e80;

// `spelling` is the format of the code of each of the `special` characters.
std::string spelled(std::string_view text, std::size_t columns, std::string_view special,
                    fmt::format_string<int> spelling) {
  const std::string shown = as_utf8(printable(text));
  std::string out;
  std::size_t used = 0;
  for (auto next = shown.begin(); next != shown.end();) {
    const auto first = next;
    const char32_t code = utf::utf_traits<char>::decode(next, shown.end());
    if (used + 1 >= columns && next != shown.end()) return out + "…";
    const bool is_special = special.find(*first) != std::string_view::npos;
    out += is_special ? fmt::format(spelling, static_cast<int>(code)) : std::string(first, next);
    used += code < kFirstWideCharacter ? 1 : 2;
  }
  return out;
}

}  // namespace

std::string escaped(std::string_view text, std::size_t columns) { return spelled(text, columns, "&<>\"'", "&#{};"); }

std::string json_text(std::string_view text, std::size_t columns) {
  return '"' + spelled(text, columns, "<\"\\", "\\u{:04x}") + '"';
}

std::string json_number(double number) { return std::isfinite(number) ? alhena::detail::rounded(number) : "null"; }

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

std::string proper_name(const std::string& measure) {
  for (const char* name : {"PageRank", "OpenRank", "Katz"}) {
    if (std::ranges::equal(measure, std::string_view(name), [](char a, char b) { return a == std::tolower(b); }))
      return name;
  }
  return measure;
}

Cell count_cell(std::uint64_t count) { return {with_commas(count), static_cast<double>(count)}; }

std::string table(const std::vector<TableColumn>& columns, const std::vector<std::vector<Cell>>& rows) {
  using alhena::detail::joined;
  std::vector<std::string> headings;
  headings.reserve(columns.size());
  for (const auto& [heading, is_number, has_bars] : columns) {
    headings.push_back(
        fmt::format(R"({{"heading":{},"isNumber":{},"hasBars":{}}})", json_text(heading), is_number, has_bars));
  }
  std::vector<std::string> lines;
  for (std::size_t bytes = 0; lines.size() < rows.size() && bytes < kMostTableBytes;) {
    std::vector<std::string> cells;
    for (const Cell& cell : rows[lines.size()])
      cells.push_back(fmt::format("[{},{}]", json_text(cell.text), json_number(cell.number)));
    bytes += lines.emplace_back('[' + joined(cells, ",") + ']').size();
  }
  const std::string cut = fmt::format("<p>This page has room for the first {} of the {} rows.</p>",
                                      with_commas(lines.size()), with_commas(rows.size()));
  return fmt::format(R"({}<script type="application/json" class="table">{{"columns":[{}],"rows":[{}]}}</script>)",
                     lines.size() < rows.size() ? cut : "", joined(headings, ","), joined(lines, ","));
}

std::string fact_list(const std::vector<Provenance::Fact>& facts, std::vector<std::string> command) {
  constexpr std::size_t kMostCommandColumns = 400;
  std::string html = R"(<dl class="facts">)";
  for (const auto& [name, value] : facts)
    html += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", escaped(name), escaped(value));
  command.front().erase(0, command.front().rfind('/') + 1);
  return html + fmt::format("<div><dt>command</dt><dd><code>{}</code></dd></div></dl>",
                            escaped(alhena::detail::joined(command, " "), kMostCommandColumns));
}

std::string line_list(const std::vector<std::string>& lines) {
  std::string html = R"(<ul class="lines">)";
  std::size_t shown = 0;
  for (; shown < lines.size() && html.size() < kMostTableBytes; ++shown)
    html += "<li>" + escaped(lines[shown]) + "</li>";
  if (shown < lines.size()) html += "<li>and " + with_commas(lines.size() - shown) + " more</li>";
  return html + "</ul>";
}

Page::Page(std::string_view title, const std::vector<std::string>& sentences, const std::vector<KeyFigure>& key_figures)
    : title_(escaped(title)),
      body_(fmt::format("<header><div><h1>{}</h1><p>{}</p></div>", title_,
                        sentences.empty() ? "" : escaped(alhena::detail::joined(sentences, ". ") + '.'))) {
  figures(key_figures);
  body_ += "</header>\n";
}

void Page::figures(const std::vector<KeyFigure>& figures) {
  body_ += R"(<dl class="figures">)";
  for (const KeyFigure& figure : figures) {
    body_ += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", escaped(figure.name), escaped(figure.value));
  }
  body_ += "</dl>\n";
}

void Page::warning(std::string_view text) { body_ += fmt::format("<aside>{}</aside>\n", escaped(text)); }

void Page::section(const Section& section) {
  const char* const width = std::array{"whole", "half", "wide", "narrow"}.at(static_cast<std::size_t>(section.width));
  body_ += fmt::format("<section class=\"{}\"><h2>{}</h2><p>{}</p>\n{}</section>\n", width, escaped(section.title),
                       escaped(section.caption), section.html);
}

void Page::fold(std::string_view title) {
  body_ += fmt::format("<details><summary>{}</summary><div class=\"cards\">\n", escaped(title));
  is_folded_ = true;
}

std::size_t Page::room() const {
  const std::size_t used = std::strlen(page_style()) + std::strlen(page_script()) + title_.size() + body_.size();
  return kMostContentBytes - std::min(used, kMostContentBytes);
}

void Page::write(const std::string& path, std::string_view results_json) const {
  alhena::detail::PackedFile file(path);
  file.write(fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{}</style>
</head>
<body>
<main class="cards">
<noscript><aside>The tables and the map need scripts. Open this file in a browser.</aside></noscript>
{}{}</main>
<script type="application/json" id="results">{}</script>
<script type="module">
{}</script>
</body>
</html>
)",
                         title_, page_style(), body_, is_folded_ ? "</div></details>\n" : "", results_json,
                         page_script()));
  file.commit();
}

}  // namespace alhena::app::detail
