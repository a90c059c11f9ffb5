// A row that is badly quoted or has the wrong number of cells is damaged, and reading resumes on its next line.

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "preprocess/events/framer.hpp"
#include "preprocess/events/json_record.hpp"

namespace alhena::events {
namespace {

using namespace std::string_view_literals;
using Cells = std::vector<std::string>;

constexpr std::size_t kMostTitleLines = 50;
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

bool ends_line(char character) { return character == '\n' || character == '\r'; }

std::size_t line_size(std::string_view text) { return std::ranges::find_if(text, ends_line) - text.begin(); }

void trim(std::string& cell) {
  cell.erase(cell.find_last_not_of(" \t") + 1);
  cell.erase(0, cell.find_first_not_of(" \t"));
}

// The size of the row that starts `text`, without its line break; or kBroken or kUnfinished.
std::size_t split_row(std::string_view text, char separator, bool is_whole, Cells& cells) {
  cells.clear();
  std::size_t at = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  for (;; ++at) {
    std::string& cell = cells.emplace_back();
    at = std::min(text.find_first_not_of(' ', at), text.size());
    const bool is_quoted = text.substr(at).starts_with('"');
    while (text.substr(at).starts_with('"')) {
      const std::size_t close = text.find('"', at + 1);
      if (close == text.npos) return is_whole ? kBroken : kUnfinished;
      cell += text.substr(at + 1, close - at - 1);
      at = close + 1;
      if (text.substr(at).starts_with('"')) cell += '"';
    }
    const std::size_t start = at;
    while (at < text.size() && text[at] != separator && !ends_line(text[at])) ++at;
    const std::string_view bare = text.substr(start, at - start);
    if (is_quoted && bare.find_first_not_of(' ') != bare.npos) return kBroken;
    trim(cell += bare);
    if (at == text.size()) return is_whole ? at : kUnfinished;
    if (text[at] != separator) return at;
  }
}

class CsvFramer final : public Framer {
 public:
  CsvFramer(Cells header, std::size_t header_offset, char separator, RecordSink& sink)
      : header_(std::move(header)), header_offset_(header_offset), separator_(separator), sink_(sink) {
    for (const std::string& name : header_) columns_.push_back(find_column(name));
    require(Field::repository_id, Field::repository_name, "repository", "repo_name, repo_id or repo");
    require(Field::actor_id, Field::actor_name, "actor", "actor_login, actor_id, actor or user");
  }

  std::size_t feed(std::string_view text, Sequel sequel) override {
    std::size_t at = 0;
    while (at < text.size()) {
      const bool is_between = place_.offset < header_offset_ || ends_line(text[at]) || text[at] == '\0';
      const std::size_t size = is_between ? 1 : take_row(text.substr(at, kLongestRecord), sequel);
      if (size == kUnfinished) break;
      for (const char character : text.substr(at, size)) {
        place_.line += character == '\r' || (character == '\n' && !after_return_) ? 1 : 0;
        after_return_ = character == '\r';
      }
      at += size;
      place_.offset += size;
    }
    return at;
  }

 private:
  void require(Field id, Field name, std::string_view what, std::string_view names) const {
    const auto serves = [&](const auto& column) { return column && (column->field == id || column->field == name); };
    if (std::ranges::any_of(columns_, serves)) return;
    throw BadFile(fmt::format("it has no {} column, only {}. Name one {}", what, fmt::join(header_, ", "), names));
  }

  // Returns the bytes used, or kUnfinished.
  std::size_t take_row(std::string_view text, Sequel sequel) {
    const bool is_all = sequel != Sequel::more || text.size() == kLongestRecord;
    const std::size_t size = split_row(text, separator_, sequel == Sequel::end && text.size() < kLongestRecord, cells_);
    if (size == kUnfinished && !is_all) return kUnfinished;
    if (size != kBroken && size != kUnfinished) {
      while (cells_.size() > header_.size() && cells_.back().empty()) cells_.pop_back();
      if (cells_ == header_ || std::ranges::all_of(cells_, &std::string::empty)) return size;
      if (cells_.size() == header_.size()) {
        take_cells();
        return size;
      }
    }
    const std::size_t first_line = line_size(text);
    if (first_line == text.size() && !is_all) return kUnfinished;
    sink_.take_damaged("it is cut short, badly quoted, or has more or fewer cells than the header", place_);
    return first_line;
  }

  void take_cells() {
    Fields fields;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (columns_[i] && cells_[i] != "\\N" && cells_[i] != "NULL") fields.offer(*columns_[i], cells_[i]);
    }
    payload_.expand_payload(fields);
    sink_.take(fields, place_);
  }

  Cells header_;
  std::size_t header_offset_;
  char separator_;
  RecordSink& sink_;
  std::vector<std::optional<Column>> columns_;
  Cells cells_;
  JsonRecord payload_;
  Place place_;
  bool after_return_ = false;
};

}  // namespace

// The header is the first line in which some separator brings out two known names. Lines above it are titles.
std::unique_ptr<Framer> csv_framer(std::string_view head, RecordSink& sink) {
  const auto is_known = [](const std::string& name) { return find_column(name).has_value(); };
  Cells cells;
  for (std::size_t line = 0, at = 0; line < kMostTitleLines && at < head.size(); ++line) {
    const std::string_view text = head.substr(at, line_size(head.substr(at)));
    for (const char separator : ",;\t|"sv) {
      if (split_row(text, separator, true, cells) == kBroken || std::ranges::count_if(cells, is_known) < 2) continue;
      while (cells.back().empty()) cells.pop_back();
      return std::make_unique<CsvFramer>(cells, at, separator, sink);
    }
    at += text.size() + 1;
  }
  return nullptr;
}

}  // namespace alhena::events
