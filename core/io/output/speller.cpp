#include "alhena/core/io/output/speller.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "alhena/core/base/parallel.hpp"

namespace alhena::detail {
namespace {

// The greatest double takes 24 characters.
template <class Number>
void append_number(Number number, std::string& out) {
  std::array<char, 32> text;
  out.append(text.data(), fmt::format_to(text.data(), FMT_COMPILE("{}"), number) - text.data());
}

void append_quoted(std::string_view text, std::string& out) {
  out += '"';
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

bool ends_line_or_field(char c) { return c == '\t' || c == '\n' || c == '\r'; }

// A reader would take its start for a quotation, or for a byte-order mark.
bool has_unsafe_start(std::string_view text) { return text.starts_with('"') || text.starts_with("\xef\xbb\xbf"); }

// A reader of edge lists would also take it for a comment, or trim it.
bool has_unsafe_ends(std::string_view text) {
  return text.empty() || has_unsafe_start(text) || text[0] == '#' || text[0] == '%' || text[0] == ' ' ||
         text.back() == ' ';
}

void append_tsv(std::string_view text, std::string& out) {
  const bool is_quoted = has_unsafe_start(text);
  const auto is_escaped = [](char c) { return c == '\\' || ends_line_or_field(c); };
  if (!is_quoted && std::ranges::none_of(text, is_escaped)) {
    out += text;
    return;
  }
  std::string field;
  for (const char c : text) {
    if (is_escaped(c)) field += '\\';
    field += c == '\t' ? 't' : c == '\n' ? 'n' : c == '\r' ? 'r' : c;
  }
  if (is_quoted) return append_quoted(field, out);
  out += field;
}

// Text that is a formula but for its apostrophes counts too, or `'=a` would come out as `=a` does.
bool is_formula(std::string_view text) {
  while (text.starts_with('\'')) text.remove_prefix(1);
  const std::size_t first = text.find_first_not_of(' ');
  if (first == std::string_view::npos || std::string_view("=+-@\t\r\n").find(text[first]) == std::string_view::npos) {
    return false;
  }
  double number = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
  return status != std::errc{} || end != text.data() + text.size() || !std::isfinite(number);
}

// The bytes of the UTF-8 character that starts `text`, or 0 if there is none.
std::size_t character_bytes(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
  const int lead = byte(0);
  if (lead < 0x80) return 1;
  const std::size_t length = lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
  // These bounds leave out overlong forms, surrogates and what lies beyond Unicode.
  const int least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  const int most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  if (byte(1) < least || byte(1) > most) return 0;
  for (std::size_t i = 2; i < length; ++i) {
    if (byte(i) >> 6 != 2) return 0;
  }
  return length;
}

// Whether `text` starts as the \xNN of a byte that may have to be spelled so.
bool looks_spelled(std::string_view text, bool is_for_xml) {
  if (text.size() < 4 || !text.starts_with("\\x")) return false;
  const std::string_view digits = text.substr(2, 2);
  if (digits.find_first_not_of("0123456789abcdef") != std::string_view::npos) return false;
  return digits >= "80" || digits == "5c" || (is_for_xml && digits < "20");
}

bool xml_forbids(std::string_view character) {
  const bool is_control = static_cast<unsigned char>(character[0]) < ' ' && !ends_line_or_field(character[0]);
  return is_control || character == "\xef\xbf\xbe" || character == "\xef\xbf\xbf";
}

void append_xml_character(char c, std::string& out) {
  switch (c) {
    case '&': out += "&amp;"; break;
    case '<': out += "&lt;"; break;
    case '>': out += "&gt;"; break;
    case '"': out += "&quot;"; break;
    default: out += ends_line_or_field(c) ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
}

void append_json_character(char c, std::string& out) {
  if (c == '"' || c == '\\') out += '\\';
  out += static_cast<unsigned char>(c) < ' ' ? fmt::format("\\u{:04x}", int{c}) : std::string(1, c);
}

}  // namespace

Speller::Speller(Spelling spelling) : spelling_(spelling), least_changed_(thread_count()) {}

void Speller::append(const Cell& cell, std::string& out) {
  const auto append_value = [&]<class T>(T value) {
    if constexpr (std::is_arithmetic_v<T>) append_number(value, out);
    if constexpr (std::is_same_v<T, std::string_view>) append_text(value, out);
  };
  std::visit(append_value, cell);
}

void Speller::append_row(std::span<const OutputColumn> columns, std::uint64_t row, std::string& out) {
  const char separator = spelling_ == Spelling::csv || spelling_ == Spelling::edge_csv ? ',' : '\t';
  for (const OutputColumn& column : columns) {
    append(column.cell(row), out);
    out += &column == &columns.back() ? '\n' : separator;
  }
}

void Speller::append_text(std::string_view text, std::string& out) {
  switch (spelling_) {
    case Spelling::tsv: return append_tsv(text, out);
    case Spelling::csv:
    case Spelling::edge_csv: return append_csv(text, out);
    case Spelling::guarded: out += guard_for(text); [[fallthrough]];
    case Spelling::verbatim: out += text; return;
    case Spelling::edge_tsv:
    case Spelling::vertex_list: break;
    default: return append_unicode(text, out);
  }
  const bool may_split = spelling_ == Spelling::vertex_list && text.find_first_of(" ,;|") != std::string_view::npos;
  if (may_split || has_unsafe_ends(text) || std::ranges::any_of(text, ends_line_or_field)) {
    return append_quoted(text, out);
  }
  out += text;
}

std::string_view Speller::guard_for(std::string_view text) {
  if (!is_formula(text)) return "";
  note_change(text);
  return "'";
}

void Speller::append_csv(std::string_view text, std::string& out) {
  std::string guarded(guard_for(text));
  if (!guarded.empty()) text = guarded += text;
  // Spreadsheets in many countries split at semicolons.
  const auto needs_quotes = [](char c) { return c == ',' || c == ';' || c == '"' || (c >= '\t' && c <= '\r'); };
  if (std::ranges::any_of(text, needs_quotes) || (spelling_ == Spelling::edge_csv && has_unsafe_ends(text))) {
    return append_quoted(text, out);
  }
  out += text;
}

// A byte that the format cannot hold is spelled \xNN, and so is a backslash that could be taken for such a byte's.
void Speller::append_unicode(std::string_view text, std::string& out) {
  const bool is_for_xml = spelling_ == Spelling::xml;
  const bool is_for_json = spelling_ == Spelling::json;
  const auto append_characters = [&](std::string_view characters) {
    for (const char c : characters) {
      is_for_xml ? append_xml_character(c, out) : is_for_json ? append_json_character(c, out) : out.push_back(c);
    }
  };
  const auto is_plain = [](char c) {
    return c >= ' ' && c <= '~' && c != '\\' && c != '"' && c != '&' && c != '<' && c != '>';
  };
  if (is_for_json) out += '"';
  for (std::string_view rest = text; !rest.empty();) {
    std::size_t length = std::ranges::find_if_not(rest, is_plain) - rest.begin();
    if (length > 0) {
      out += rest.substr(0, length);
    } else if (length = character_bytes(rest);
               length > 0 && !looks_spelled(rest, is_for_xml) && !(is_for_xml && xml_forbids(rest.substr(0, length)))) {
      append_characters(rest.substr(0, length));
    } else {
      length = 1;
      note_change(text);
      append_characters(fmt::format("\\x{:02x}", static_cast<unsigned char>(rest[0])));
    }
    rest.remove_prefix(length);
  }
  if (is_for_json) out += '"';
}

void Speller::note_change(std::string_view text) {
  std::string& least = least_changed_.at(thread_number());
  if (least.empty() || text < least) least = text;
}

Warnings Speller::warnings(const Communicator& communicator, const std::string& path) const {
  const auto least_of = [](std::vector<std::string> texts) {
    std::erase(texts, "");
    return texts.empty() ? "" : std::ranges::min(texts);
  };
  const std::string example = least_of(communicator.all_gather_text(least_of(least_changed_)));
  if (example.empty()) return {};
  if (spelling_ == Spelling::csv || spelling_ == Spelling::edge_csv || spelling_ == Spelling::guarded) {
    return {
        fmt::format("{}: labels that a spreadsheet would run as formulas, such as {}, were changed by an apostrophe "
                    "before them. A name that ends in .tsv or .parquet keeps them",
                    path, example)};
  }
  std::string spelled;
  Speller(spelling_).append(std::string_view(example), spelled);
  return {
      fmt::format("{}: labels with bytes that the format cannot hold were changed, such as to {}. A name that ends "
                  "in .tsv keeps them",
                  path, spelled)};
}

bool is_definite(const Cell& cell) {
  if (const auto* single = std::get_if<float>(&cell)) return std::isfinite(*single);
  if (const auto* real = std::get_if<double>(&cell)) return std::isfinite(*real);
  return !std::holds_alternative<std::monostate>(cell);
}

}  // namespace alhena::detail
