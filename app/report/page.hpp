// One HTML page that needs no network. Arguments are plain text, whatever bytes they hold, unless named `html`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace alhena::app::detail {

// HTML that shows `text`, in an element or a quoted attribute. Control characters, and bytes that are not UTF-8, are
// spelled \xNN.
std::string escaped(std::string_view text);

// The same, cut with an ellipsis to about the width of `columns` letters.
std::string escaped(std::string_view text, std::size_t columns);

// Three significant digits: "0.00179", "12.3", "4.56M".
std::string brief(double number);

// "850 µs", "1.25 s", "3.2 min".
std::string brief_seconds(double seconds);

struct TableColumn {
  std::string heading;
  bool is_number = false;
  bool has_bars = false;  // each number's size is drawn behind it
};

struct Cell {
  std::string text;
  double number = 0;  // what a column of numbers sorts by
};

// A table that sorts by any column, and searches its text columns.
std::string table(const std::vector<TableColumn>& columns, const std::vector<std::vector<Cell>>& rows);

// A number at the head of the page.
struct KeyFigure {
  std::string value;
  std::string name;
};

// The part of the page's width that a section takes.
enum class Width { whole, half };

class Page {
 public:
  Page(std::string_view title, std::string_view subtitle);

  void figures(const std::vector<KeyFigure>& figures);
  void note(std::string_view text);
  void warning(std::string_view text);
  void section(std::string_view title, std::string_view caption, std::string_view html, Width width = Width::whole);

  // Whole or not at all. Throws Error.
  void write(const std::string& path) const;

 private:
  std::string title_;
  std::string body_;
};

}  // namespace alhena::app::detail
