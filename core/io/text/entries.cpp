#include "alhena/core/io/text/entries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/text/content.hpp"
#include "alhena/core/io/text/recognise.hpp"

namespace alhena::detail {

// The formats that start with a word or a parenthesis are let through, since a label may start so too.
void require_rows(const TextFile& file) {
  const std::string_view what = recognise(file.path(), file.head()).what;
  const std::string_view text = without_mark(file.head());
  const bool has_bracket = text.find_first_of("{[<") == text.find_first_not_of(" \t\r\n");
  if (what.empty() || !(file.is_binary() || has_bracket || text.find('\0') != std::string_view::npos)) return;
  throw JobError(
      fmt::format("{} seems to be {}, but must be text with a vertex on each row. Save it as CSV", file.path(), what));
}

Entries read_entries(TextFile& file, const TextBody& body,
                     const std::function<void(const std::vector<std::string_view>&, Entry&)>& read_row) {
  struct EntryChunk final : Chunk, Entries {};
  const auto chunks = file.parse(body, [&](RowReader& rows) {
    auto chunk = std::make_unique<EntryChunk>();
    while (next_row(rows)) read_row(rows.fields(), chunk->entries.emplace_back(Entry{rows.line(), rows.is_marked()}));
    chunk->comments = rows.comments();
    return chunk;
  });
  Entries all;
  for (const auto& chunk : chunks) {
    auto& own = static_cast<EntryChunk&>(*chunk);
    all.comments += own.comments;
    for (Entry& entry : own.entries) {
      entry.line += own.first_line;
      all.entries.push_back(std::move(entry));
    }
  }
  return all;
}

std::vector<std::string> take_labels(std::vector<Entry>& entries) {
  std::vector<std::string> labels;
  labels.reserve(entries.size());
  for (Entry& entry : entries) labels.push_back(std::move(entry.label));
  return labels;
}

void agree_on_problem(const Communicator& communicator, const std::string& path, std::uint64_t line,
                      const std::string& problem) {
  constexpr std::uint64_t kNone = ~std::uint64_t{0};
  const HostArray<std::uint64_t> lines = communicator.all_gather(problem.empty() ? kNone : line);
  const auto* const first = std::ranges::min_element(lines);
  if (*first != kNone) fail_at(path, *first, communicator.broadcast(problem, static_cast<int>(first - lines.begin())));
}

}  // namespace alhena::detail
