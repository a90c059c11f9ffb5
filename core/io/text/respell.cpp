#include "alhena/core/io/text/respell.hpp"

#include <algorithm>

#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/text/edge_numbering.hpp"

namespace alhena::detail {
namespace {

std::string without_backslashes(std::string_view text) {
  std::string label;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t escape =
        text[i] == '\\' && i + 1 < text.size() ? std::string_view("\\tnr").find(text[i + 1]) : std::string_view::npos;
    label += escape == std::string_view::npos ? text[i] : "\\\t\n\r"[escape];
    i += escape == std::string_view::npos ? 0 : 1;
  }
  return label;
}

std::string without_guard(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  const bool is_guarded = text.starts_with('\'') && first == text.find_first_of("=+-@\t\r\n") && first < text.size();
  return std::string(text.substr(is_guarded ? 1 : 0));
}

std::string as_integer(std::string_view text) {
  const std::optional<std::int64_t> id = float_id(text);
  return id ? std::to_string(*id) : std::string(text);
}

}  // namespace

void restore_labels(const Communicator& communicator, const Labels& labels, std::vector<std::string>& texts) {
  const auto count_unknown = [&](const std::vector<std::string>& asked) {
    return communicator.sum(std::ranges::count(find_vertices(communicator, labels, asked), std::optional<VertexId>()));
  };
  for (const auto restore : {without_backslashes, without_guard, as_integer}) {
    const auto changes = [&](const std::string& text) { return restore(text) != text; };
    if (!communicator.any(std::ranges::any_of(texts, changes))) continue;
    std::vector<std::string> restored(texts.size());
    std::ranges::transform(texts, restored.begin(), restore);
    const auto unknown = count_unknown(texts);
    if (count_unknown(restored) >= unknown) continue;
    texts = std::move(restored);
    return;
  }
}

}  // namespace alhena::detail
