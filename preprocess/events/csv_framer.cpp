// A row that is badly quoted or has the wrong number of cells is damaged, and reading resumes on its next line.
//
// Between tabs, pandas and spreadsheets quote as in CSV. ClickHouse and other databases do not: there a line is a row,
// a quote is text, and backslashes stand for the rest. Each row is tried the first way, and then the second.

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "alhena/core/io/text/rows.hpp"
#include "preprocess/events/framer.hpp"
#include "preprocess/events/json_record.hpp"

namespace alhena::events {
namespace {

using namespace std::string_view_literals;
using detail::is_line_end;
using detail::RowFault;
using detail::RowReader;
using Cells = std::vector<std::string_view>;

constexpr std::size_t kMostTitleLines = 50;

std::size_t line_size(std::string_view text) { return std::ranges::find_if(text, is_line_end) - text.begin(); }

// Blanks count for nothing here, even within quotes. Keeps empty cells at the end only up to `width`.
void tidy(Cells& cells, std::size_t width) {
  for (std::string_view& cell : cells) {
    while (!cell.empty() && detail::is_blank(cell.front())) cell.remove_prefix(1);
    while (!cell.empty() && detail::is_blank(cell.back())) cell.remove_suffix(1);
  }
  while (cells.size() > width && cells.back().empty()) cells.pop_back();
}

class CsvFramer final : public Framer {
 public:
  CsvFramer(const Cells& header, std::size_t header_offset, char separator, RecordSink& sink)
      : header_(header.begin(), header.end()),
        header_offset_(header_offset),
        has_tabs_(separator == '\t'),
        row_({}, separator),
        sink_(sink) {
    for (const std::string& name : header_) columns_.push_back(find_column(name));
    require_parties(header_);
    sink.take_header(header_, separator);
  }

  std::size_t feed(std::string_view text, Sequel sequel) override {
    std::size_t at = 0;
    while (at < text.size()) {
      const bool is_between = place_.offset < header_offset_ || is_line_end(text[at]) || text[at] == '\0';
      const std::size_t size = is_between ? 1 : take_row(text.substr(at, kLongestRecord), sequel);
      if (size == kUnfinished) break;
      if (is_between) place_.line += text[at] == '\r' || (text[at] == '\n' && !after_return_) ? 1 : 0;
      after_return_ = text[at] == '\r';
      at += size;
      place_.offset += size;
    }
    return at;
  }

 private:
  // Returns the bytes used, or kUnfinished.
  std::size_t take_row(std::string_view text, Sequel sequel) {
    const bool is_all = sequel != Sequel::more || text.size() == kLongestRecord;
    const std::size_t size = row_.split(text);
    const bool may_go_on = (sequel != Sequel::end || text.size() == kLongestRecord) &&
                           (row_.fault() == RowFault::open_quote || size == text.size());
    if (may_go_on && !is_all) return kUnfinished;
    cells_ = row_.fields();
    if (!may_go_on && row_.fault() == RowFault::none && !swallows_a_row(text) && take_cells()) {
      place_.line += row_.lines_read() - row_.line();
      return size;
    }
    const std::size_t first_line = line_size(text);
    if (first_line == text.size() && !is_all) return kUnfinished;
    const bool is_whole = first_line < text.size() || (sequel == Sequel::end && text.size() < kLongestRecord);
    if (is_whole && take_unquoted(text.substr(0, first_line))) return first_line;
    sink_.take_damaged("it is cut short, badly quoted, or has more or fewer cells than the header", place_);
    return first_line;
  }

  bool has_every_tab(std::string_view text) const {
    const std::size_t tabs = std::ranges::count(text.substr(0, line_size(text)), '\t');
    return has_tabs_ && tabs + 1 == header_.size();
  }

  // Whether the quoted cell that seems to run on from the first line is a stray quote, and the next line a row.
  bool swallows_a_row(std::string_view text) const {
    if (row_.lines_read() == row_.line() || !has_every_tab(text)) return false;
    const char* const end = text.data() + text.size();
    return has_every_tab({detail::after_line_end(text.data() + line_size(text), end), end});
  }

  // No name, time or id starts with a lone quote, so that is damage.
  bool take_unquoted(std::string_view line) {
    if (!has_every_tab(line)) return false;
    cells_.clear();
    for (const std::optional<Column>& column : columns_) {
      const std::string_view cell = cells_.emplace_back(line.substr(0, line.find('\t')));
      if (column && cell.starts_with('"') && !cell.substr(1).ends_with('"')) return false;
      line.remove_prefix(std::min(line.size(), cell.size() + 1));
    }
    return take_cells();
  }

  void expand_payload(Fields& fields) {
    payload_.expand_payload(fields);
    if (fields.damage.empty() || !has_tabs_) return;
    unescaped_ =
        absl::StrReplaceAll(std::string(fields[Field::payload]),
                            {{R"(\\)", R"(\)"}, {R"(\')", "'"}, {R"(\t)", " "}, {R"(\n)", " "}, {R"(\r)", " "}});
    fields[Field::payload] = unescaped_;
    fields.damage = {};
    payload_.expand_payload(fields);
  }

  // False for a row of the wrong width. Empty rows and repeats of the header are passed over.
  bool take_cells() {
    tidy(cells_, header_.size());
    if (std::ranges::equal(cells_, header_) || std::ranges::all_of(cells_, &std::string_view::empty)) return true;
    if (cells_.size() != header_.size()) return false;
    Fields fields;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (columns_[i] && cells_[i] != "\\N" && cells_[i] != "NULL") fields.offer(*columns_[i], cells_[i]);
    }
    expand_payload(fields);
    sink_.take(fields, place_);
    return true;
  }

  std::vector<std::string> header_;
  std::size_t header_offset_;
  bool has_tabs_;
  RowReader row_;
  RecordSink& sink_;
  std::vector<std::optional<Column>> columns_;
  Cells cells_;
  JsonRecord payload_;
  std::string unescaped_;
  Place place_;
  bool after_return_ = false;
};

}  // namespace

// The header is the first line in which some separator brings out two known names. Lines above it are titles.
std::unique_ptr<Framer> csv_framer(std::string_view head, RecordSink& sink) {
  const auto is_known = [](std::string_view name) { return find_column(name).has_value(); };
  Cells cells;
  for (std::size_t line = 0, at = 0; line < kMostTitleLines && at < head.size(); ++line) {
    const std::string_view text = head.substr(at, line_size(head.substr(at)));
    for (const char separator : ",;\t|"sv) {
      RowReader row({}, separator);
      row.split(text);
      cells = row.fields();
      tidy(cells, 0);
      if (row.fault() != RowFault::none || std::ranges::count_if(cells, is_known) < 2) continue;
      return std::make_unique<CsvFramer>(cells, at, separator, sink);
    }
    at += text.size() + 1;
  }
  return nullptr;
}

}  // namespace alhena::events
