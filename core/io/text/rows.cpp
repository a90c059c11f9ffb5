#include "alhena/core/io/text/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "alhena/core/io/text/content.hpp"

namespace alhena::detail {

std::string describe(RowFault fault) {
  switch (fault) {
    case RowFault::open_quote: return "a quote is never closed. Within quotes, write a quote twice";
    case RowFault::text_after_quote: return "text follows a closing quote. Within quotes, write a quote twice";
    case RowFault::too_long: return fmt::format("the line is longer than the limit of {} bytes", kMaxLineBytes);
    default: return "the line holds a zero byte, so the file is damaged or is not UTF-8 text. Save it again";
  }
}

std::string shown(std::string_view field) {
  std::size_t length = std::min<std::size_t>(field.size(), 60);
  while (length > 0 && length < field.size() && (field[length] & 0xc0) == 0x80)
    --length;  // keep a UTF-8 character whole
  return fmt::format("'{}{}'", field.substr(0, length), length < field.size() ? "..." : "");
}

void RowReader::skip_padding() {
  while (at_ < end_ && (*at_ == ' ' || (*at_ == '\t' && delimiter_ != '\t'))) ++at_;
}

void RowReader::skip_line() {
  at_ = std::find_if(at_, end_, is_line_end);
  if (at_ < end_) at_ = after_line_end(at_, end_);
  ++lines_read_;
}

std::string_view RowReader::read_plain() {
  const char* const begin = at_;
  const char* end = fields_.size() + 1 == rules_.most_fields ? std::find_if(begin, end_, is_line_end) : begin;
  while (end < end_ && !ends_field(*end)) ++end;
  at_ = end;
  while (end > begin && is_blank(end[-1])) --end;
  return {begin, static_cast<std::size_t>(end - begin)};
}

std::string_view RowReader::read_quoted() {
  const std::string_view text = rest().substr(1);
  std::size_t close = text.find('"');
  std::string_view field = text.substr(0, close);
  for (std::string* joined = nullptr; close != text.npos && text.substr(close + 1).starts_with('"'); field = *joined) {
    if (joined == nullptr) joined = &unquoted_.emplace_back(field);
    const std::size_t second = close + 1;
    close = text.find('"', second + 1);
    *joined += text.substr(second, close - second);
  }
  if (close == text.npos) {
    fault_ = RowFault::open_quote;
    return {};
  }
  const char* const end = text.data() + close;
  for (const char* c = at_; (c = std::find_if(c, end, is_line_end)) < end; c = after_line_end(c, end)) ++lines_read_;
  at_ = end + 1;
  if (delimiter_ != kBlanks) skip_padding();
  if (at_ < end_ && !ends_field(*at_)) fault_ = RowFault::text_after_quote;
  return field;
}

void RowReader::read_fields() {
  while (true) {
    skip_padding();
    if (delimiter_ == kBlanks && (at_ == end_ || is_line_end(*at_))) return;
    fields_.push_back(at_ < end_ && *at_ == '"' ? read_quoted() : read_plain());
    if (fault_ != RowFault::none || at_ == end_ || is_line_end(*at_)) return;
    ++at_;
  }
}

// A comment may hold any text, so a quote in it never reaches past its line, and is no fault.
void RowReader::read_marked_line() {
  const char* const line_end = std::find_if(at_, end_, is_line_end);
  const char* const text = std::find_if_not(at_, line_end, is_comment_mark);
  if (rules_.comments == Comments::offered && text < line_end &&
      (delimiter_ == kBlanks ? !is_blank(*text) : *text != ' ')) {
    const char* const end = std::exchange(end_, line_end);
    read_fields();
    end_ = end;
    if (std::exchange(fault_, RowFault::none) != RowFault::none) fields_.clear();
  }
  at_ = line_end;
}

void RowReader::start_row() {
  start_ = at_;
  line_ = lines_read_;
  fault_ = RowFault::none;
  fields_.clear();
  unquoted_.clear();
  at_ = without_mark(rest()).data();
}

std::size_t RowReader::split(std::string_view text) {
  at_ = text.data();
  end_ = at_ + text.size();
  start_row();
  read_fields();
  return at_ - start_;
}

bool RowReader::next() {
  while (at_ < end_) {
    start_row();
    skip_padding();
    is_marked_ = at_ < end_ && is_comment_mark(*at_) && rules_.comments != Comments::absent;
    if (is_marked_) {
      read_marked_line();
    } else {
      read_fields();
    }
    const auto length = static_cast<std::size_t>(at_ - start_);
    if (length > rules_.most_bytes) fault_ = RowFault::too_long;
    if (std::memchr(start_, 0, length) != nullptr) fault_ = RowFault::zero_byte;
    if (fault_ != RowFault::none) {
      at_ = start_;
      lines_read_ = line_;
    }
    skip_line();
    if (fault_ != RowFault::none || !std::ranges::all_of(fields_, &std::string_view::empty)) return true;
    comments_ += is_marked_ ? 1 : 0;
    empty_rows_ += fields_.size() > 1 ? 1 : 0;
  }
  return false;
}

std::optional<std::string_view> RowReader::next_line() {
  for (; at_ < end_; ++comments_) {
    start_row();
    skip_padding();
    const char* const begin = at_;
    at_ = std::find_if(at_, end_, is_line_end);
    const std::string_view line(begin, at_ - begin);
    if (static_cast<std::size_t>(at_ - start_) > rules_.most_bytes) fault_ = RowFault::too_long;
    skip_line();
    if (fault_ != RowFault::none || line.empty() || !is_comment_mark(line[0])) return line;
  }
  return {};
}

}  // namespace alhena::detail
