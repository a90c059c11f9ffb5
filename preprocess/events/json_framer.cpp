// A line that parses as one object is a record, which is nearly always so. Otherwise brackets are matched to find the
// object's end. After damage, every opening brace is tried until one starts a whole event.

#include <algorithm>
#include <bitset>
#include <optional>

#include "alhena/core/io/text/content.hpp"
#include "preprocess/events/framer.hpp"
#include "preprocess/events/json_record.hpp"

namespace alhena::events {
namespace {

constexpr std::size_t kDeepest = 1024;  // the parser's own limit

constexpr std::size_t kLongestKey = 32;

// Below this, waiting for a line's end is cheaper than matching its brackets.
constexpr std::size_t kUsualLine = std::size_t{1} << 16;

bool is_one_of(char character, std::string_view set) { return std::ranges::count(set, character) > 0; }

// The size of the object that starts `text`, kBroken or kUnfinished. It checks just enough grammar to give up soon
// after a cut, instead of running on through the records that follow.
std::size_t object_size(std::string_view text) {
  std::bitset<kDeepest + 1> is_object;
  std::size_t depth = 0;
  char previous = '[';
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    switch (character) {
      case ' ':
      case '\t':
      case '\r':
      case '\n': continue;
      case '{':
      case '[':
        if (!is_one_of(previous, is_object[depth] ? ":" : "[,") || depth == kDeepest) return kBroken;
        is_object[++depth] = character == '{';
        break;
      case '}':
      case ']':
        if (--depth == 0) return at + 1;
        break;
      case '"':
        if (!is_one_of(previous, "{[,:")) return kBroken;
        while (++at < text.size() && text[at] != '"') {
          if (text[at] == '\n') return kBroken;
          if (text[at] == '\\') ++at;
        }
        break;
      case ',':
      case ':': break;
      default:
        if (is_one_of(previous, "{}]\"")) return kBroken;
    }
    previous = character;
  }
  return kUnfinished;
}

class JsonFramer final : public Framer {
 public:
  explicit JsonFramer(RecordSink& sink) : sink_(sink) {}

  std::size_t feed(std::string_view text, Sequel sequel) override {
    std::size_t at = 0;
    while (at < text.size()) {
      std::size_t size = text[at] == '{' ? parse_object(text.substr(at, kLongestRecord), sequel) : kBroken;
      if (size == kUnfinished) break;
      if (size != kBroken && is_record()) {
        sink_.take(fields_, place_);
        opening_ = text.substr(at, std::min(size, std::min(text.substr(at, size).find(':'), kLongestKey) + 2));
        start_record(false);
        place_.line += line_breaks_;
      } else {
        const bool may_open = text[at] == '{' && !expects_record() && !is_one_of(previous_, ":[,");
        if (may_open && sequel == Sequel::more && text.size() - at < opening_.size()) break;
        size = 1;
        pass(text[at], may_open && text.substr(at).starts_with(opening_));
      }
      at += size;
      place_.offset += size;
    }
    return at;
  }

 private:
  // After damage, a line that is indented as records are starts the next one.
  bool expects_record() const { return !in_damage_ || indent_ == record_indent_; }

  // The objects inside a damaged record are valid too, so there only an event will do. Among events, an object of
  // another type, such as "User", is a piece of a record that has lost its start, unless it has a repository and a
  // time.
  bool is_record() {
    const std::string_view type = fields_[Field::type];
    const bool is_placed = !fields_[Field::repository_name].empty() && !fields_[Field::time].empty();
    const bool is_event = type.ends_with("Event");
    has_events_ |= is_event;
    return is_event || (expects_record() && (type.empty() || is_placed || !has_events_));
  }

  void start_record(bool damaged) {
    in_damage_ = damaged;
    record_indent_ = indent_.value_or(record_indent_);
    indent_.reset();
  }

  // Sets fields_ and line_breaks_, and returns what object_size does.
  std::size_t parse_object(std::string_view text, Sequel sequel) {
    const std::size_t end = indent_ ? text.find('\n') : text.npos;
    if (indent_ && end == text.npos && sequel == Sequel::more && text.size() < kUsualLine) return kUnfinished;
    if (end != text.npos) {
      const std::string_view line = text.substr(0, text.find_last_not_of(" \t\r\n,", end) + 1);
      line_breaks_ = 0;
      if (line.ends_with('}') && record_.parse(line, fields_)) return line.size();
    }
    const std::size_t size = object_size(text);
    if (size == kUnfinished) return sequel == Sequel::more && text.size() < kLongestRecord ? kUnfinished : kBroken;
    if (size == kBroken || !record_.parse(text.substr(0, size), fields_)) return kBroken;
    line_breaks_ = std::ranges::count(text.substr(0, size), '\n');
    return size;
  }

  // A byte outside any whole record. NULs and byte order marks between records are no damage. `opens_record` is
  // for a brace that starts as the last whole record did, where no inner object can stand.
  void pass(char character, bool opens_record) {
    if (static_cast<unsigned char>(character) > ' ') previous_ = character;
    if (character == '\n' || character == '\r') {
      place_.line += character == '\n' ? 1 : 0;
      indent_ = 0;
    } else if (character == ' ' || character == '\t') {
      if (indent_) ++*indent_;
    } else if (character == '\0' || is_one_of(character, detail::kByteOrderMark)) {
      return;
    } else if (opens_record || (expects_record() && !is_one_of(character, in_damage_ ? "[],}\"" : "[],"))) {
      sink_.take_damaged("it is cut short, or is not valid JSON", place_);
      start_record(true);
    } else {
      indent_.reset();
    }
  }

  RecordSink& sink_;
  JsonRecord record_;
  Fields fields_;
  Place place_;
  std::size_t line_breaks_ = 0;
  std::optional<std::size_t> indent_ = 0;  // unset once the line has had more than blanks
  std::size_t record_indent_ = 0;
  std::string opening_ = R"({"id":")";  // of the last whole record, as far as its first value's first byte
  char previous_ = 0;                   // the last byte passed that is not blank
  bool in_damage_ = false;
  bool has_events_ = false;
};

}  // namespace

std::unique_ptr<Framer> json_framer(RecordSink& sink) { return std::make_unique<JsonFramer>(sink); }

}  // namespace alhena::events
