#include "alhena/core/io/text/attributes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace alhena::detail {
namespace {

// Removes and returns what comes before the first `stop` that is outside quotes and brackets.
std::string_view take_literal(std::string_view& text, char stop) {
  std::size_t at = 0;
  int depth = 0;
  for (char quote = '\0'; at < text.size() && (text[at] != stop || quote != '\0' || depth > 0); ++at) {
    const char c = text[at];
    if (quote != '\0') {
      at += c == '\\' ? 1 : 0;
      if (c == quote) quote = '\0';
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else {
      depth += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
    }
  }
  std::string_view literal = text.substr(0, at);
  text.remove_prefix(std::min(at + 1, text.size()));
  literal.remove_prefix(std::min(literal.find_first_not_of(' '), literal.size()));
  literal = literal.substr(0, literal.find_last_not_of(' ') + 1);
  if (literal.starts_with("np.") && literal.ends_with(')')) {  // as NumPy prints its numbers: np.float64(0.5)
    literal.remove_suffix(1);
    literal.remove_prefix(literal.find('(') + 1);
  }
  const bool is_quoted = literal.size() >= 2 && (literal[0] == '\'' || literal[0] == '"');
  return is_quoted ? literal.substr(1, literal.size() - 2) : literal;
}

bool is_dictionary(std::string_view text) { return text.starts_with('{') && text.ends_with('}'); }

template <class Visit>
void for_each_attribute(std::string_view dictionary, const Visit& visit) {
  if (!is_dictionary(dictionary)) {
    throw RowError{fmt::format("{} is not a dictionary of attributes, as the first row has", shown(dictionary))};
  }
  for (std::string_view rest = dictionary.substr(1, dictionary.size() - 2); !rest.empty();) {
    const std::string_view name = take_literal(rest, ':');
    visit(name, take_literal(rest, ','));
  }
}

}  // namespace

std::optional<Sample> sample_attribute_rows(std::string_view head, Comments comments) {
  const RowRules rules{.comments = comments, .most_fields = 3};
  for (const char delimiter : {'\t', ',', ';', '|', kBlanks}) {
    RowReader rows(head, delimiter, rules);
    if (!rows.next() || rows.fields().size() != 3) continue;
    const std::string_view last = rows.fields()[2];
    if (last == "{}" || (last.starts_with("{'") && is_dictionary(last))) return Sample(head, delimiter, rules);
  }
  return {};
}

std::vector<std::string_view> attribute_names(std::string_view dictionary) {
  std::vector<std::string_view> names;
  for_each_attribute(dictionary, [&](std::string_view name, std::string_view /*value*/) { names.push_back(name); });
  return names;
}

std::optional<std::string_view> find_attribute(std::string_view dictionary, std::string_view name) {
  std::optional<std::string_view> found;
  for_each_attribute(dictionary, [&](std::string_view key, std::string_view value) {
    if (key == name) found = value;
  });
  return found;
}

}  // namespace alhena::detail
