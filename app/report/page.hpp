// One HTML page that needs no network. Arguments are plain text, whatever bytes they hold, unless named `html`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/io/provenance.hpp"

namespace alhena::app::detail {

// A longer label is cut, so that no label can fill the page.
inline constexpr std::size_t kMostLabelColumns = 200;

// HTML that shows `text`, in an element or a quoted attribute. What `printable` spells out is spelled out, as
// are bytes that are not UTF-8. It is cut with an ellipsis to about the width of `columns` letters.
std::string escaped(std::string_view text, std::size_t columns = 2000);

// The same text as a JSON string that may stand in a script element.
std::string json_text(std::string_view text, std::size_t columns = 2000);

// A whole number in full, another to six digits, and null unless it is finite.
std::string json_number(double number);

// Three significant digits: "0.00179", "12.3", "4.56M".
std::string brief(double number);

// "850 µs", "1.25 s", "3.2 min".
std::string brief_seconds(double seconds);

// "PageRank" for "pagerank". Most names stay as they are.
std::string proper_name(const std::string& measure);

struct TableColumn {
  std::string heading;
  bool is_number = false;
  bool has_bars = false;  // each number's size is drawn behind it
};

struct Cell {
  std::string text;
  double number = 0;  // what a column of numbers sorts by
};

Cell count_cell(std::uint64_t count);

// A table that sorts by any column and, if it is long, turns pages and searches its text columns. It says so if
// it has to leave rows out.
std::string table(const std::vector<TableColumn>& columns, const std::vector<std::vector<Cell>>& rows);

// The facts, and then the command, whose words start with the program's path.
std::string fact_list(const std::vector<Provenance::Fact>& facts, std::vector<std::string> command);

// The lines, side by side where there is room.
std::string line_list(const std::vector<std::string>& lines);

struct KeyFigure {
  std::string value;
  std::string name;
};

// The part of the page's width that a section takes. A wide and a narrow one share a row.
enum class Width { whole, half, wide, narrow };

struct Section {
  std::string title;
  std::string caption;
  std::string html;
  Width width = Width::half;
};

class Page {
 public:
  // The sentences have no full stops.
  Page(std::string_view title, const std::vector<std::string>& sentences, const std::vector<KeyFigure>& key_figures);

  void figures(const std::vector<KeyFigure>& figures);
  void warning(std::string_view text);
  void section(const Section& section);

  // All that follows is hidden until the reader opens it.
  void fold(std::string_view title);

  // The bytes that may yet be added, if the file is to stay under 2 MB.
  std::size_t room() const;

  // Whole or not at all. `results_json` is for web/model.js. Throws Error.
  void write(const std::string& path, std::string_view results_json = "null") const;

 private:
  std::string title_;
  std::string body_;
  bool is_folded_ = false;
};

// From assets.cpp.in.
const char* page_style();
const char* page_script();

}  // namespace alhena::app::detail
