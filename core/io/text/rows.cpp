#include "alhena/core/io/text/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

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
  const char* end = begin;
  while (end < end_ && !ends_field(*end)) ++end;
  at_ = end;
  while (end > begin && is_blank(end[-1])) --end;
  return {begin, static_cast<std::size_t>(end - begin)};
}

std::string_view RowReader::read_quoted() {
  const char* const begin = at_ + 1;
  const char* close = std::find(begin, end_, '"');
  const char* const first_quote = close;
  while (end_ - close > 1 && close[1] == '"') close = std::find(close + 2, end_, '"');
  if (close == end_) {
    fault_ = RowFault::open_quote;
    return {};
  }
  std::string_view field(begin, close - begin);
  for (const char* c = begin; (c = std::find_if(c, close, is_line_end)) < close; c = after_line_end(c, close)) {
    ++lines_read_;
  }
  if (close != first_quote) {
    std::string& text = unquoted_.emplace_back();
    for (const char* c = begin; c < close; c += *c == '"' ? 2 : 1) text += *c;
    field = text;
  }
  at_ = close + 1;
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

bool RowReader::next() {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";  // on any line, since files get joined
  while (at_ < end_) {
    start_ = at_;
    line_ = lines_read_;
    fault_ = RowFault::none;
    fields_.clear();
    unquoted_.clear();
    if (rest().starts_with(kByteOrderMark)) at_ += kByteOrderMark.size();
    skip_padding();
    if (at_ < end_ && (*at_ == '#' || *at_ == '%')) {
      at_ = std::find_if(at_, end_, is_line_end);
    } else {
      read_fields();
    }
    const auto length = static_cast<std::size_t>(at_ - start_);
    if (length > kMaxLineBytes) fault_ = RowFault::too_long;
    if (std::memchr(start_, 0, length) != nullptr) fault_ = RowFault::zero_byte;
    if (fault_ != RowFault::none) {
      at_ = start_;
      lines_read_ = line_;
    }
    skip_line();
    if (fault_ != RowFault::none || !std::ranges::all_of(fields_, &std::string_view::empty)) return true;
  }
  return false;
}

}  // namespace alhena::detail
