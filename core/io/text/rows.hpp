// Text as rows of fields. This is the one place that knows about line ends, comments, quotes and padding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace alhena::detail {

inline constexpr std::size_t kMaxLineBytes = 1 << 20;
inline constexpr std::size_t kMaxLabelBytes = 1 << 16;

// Besides a character, a delimiter may be one of these.
inline constexpr char kBlanks = ' ';      // any run of spaces and tabs
inline constexpr char kWholeLine = '\n';  // a line is one field

inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }
inline bool is_blank(char c) { return c == ' ' || c == '\t'; }
inline bool is_comment_mark(char c) { return c == '#' || c == '%'; }

// The position after the line end at `at`, where CR LF is one.
inline const char* after_line_end(const char* at, const char* end) {
  return at + (at[0] == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1);
}

// What becomes of a line that starts with # or %.
enum class Comments {
  skipped,
  offered,  // if no space follows the marks it could start with a label, so it is given as a marked row
  absent,   // it is a row like any other
};

struct RowRules {
  Comments comments = Comments::skipped;
  std::size_t most_fields = kMaxLineBytes;  // the last of so many is the rest of the line
  std::size_t most_bytes = kMaxLineBytes;
};

enum class RowFault { none, open_quote, text_after_quote, too_long, zero_byte };

// What is wrong, and the remedy.
std::string describe(RowFault fault);

// A field as messages show it: quoted, and shortened if long.
std::string shown(std::string_view field);

// Lines end with LF, CR LF or CR. Comments, blank lines and rows of empty fields are passed over. Fields lose the
// blanks round them, and their double quotes, within which delimiters, line ends and doubled quotes are text.
class RowReader {
 public:
  RowReader(std::string_view text, char delimiter, RowRules rules = {})
      : at_(text.data()), end_(text.data() + text.size()), delimiter_(delimiter), rules_(rules) {}

  // False at the end. After a faulty row, reading goes on from the line after its first.
  bool next();

  // For a format in which a blank line counts: the next line that is not a comment, unsplit, or nothing at the end.
  std::optional<std::string_view> next_line();

  // For a caller that finds the rows by itself: reads the one that starts `text`, even if it is a comment, is empty or
  // long, or holds a zero byte. Returns its size, without the line end.
  std::size_t split(std::string_view text);

  // Valid until the next row.
  const std::vector<std::string_view>& fields() const { return fields_; }
  RowFault fault() const { return fault_; }
  bool is_marked() const { return is_marked_; }

  // How many lines have been passed over so far. Blank ones are not rows, and do not count.
  std::uint64_t comments() const { return comments_; }
  std::uint64_t empty_rows() const { return empty_rows_; }

  // Where the row starts, and how many lines lie before it.
  const char* start() const { return start_; }
  std::uint64_t line() const { return line_; }

  // What has not been read, and how many lines lie before that.
  std::string_view rest() const { return {at_, static_cast<std::size_t>(end_ - at_)}; }
  std::uint64_t lines_read() const { return lines_read_; }

  // For a caller that has read whole lines from rest() by itself.
  void skip(const char* to, std::uint64_t lines) {
    at_ = to;
    lines_read_ += lines;
  }

 private:
  void start_row();
  void skip_padding();
  void skip_line();
  void read_fields();
  void read_marked_line();
  std::string_view read_plain();
  std::string_view read_quoted();
  bool ends_field(char c) const { return c == delimiter_ || is_line_end(c) || (delimiter_ == kBlanks && c == '\t'); }

  const char* at_;
  const char* end_;
  char delimiter_;
  RowRules rules_;
  const char* start_ = nullptr;
  std::uint64_t line_ = 0;
  std::uint64_t lines_read_ = 0;
  std::uint64_t comments_ = 0;
  std::uint64_t empty_rows_ = 0;
  bool is_marked_ = false;
  RowFault fault_ = RowFault::none;
  std::vector<std::string_view> fields_;
  std::deque<std::string> unquoted_;  // the row's fields that held doubled quotes
};

}  // namespace alhena::detail
