// What only the whole of a text file can show: which rows gave no edge, whether its counts hold, and whether its first
// row was an edge after all. Everything here is collective, and adds to `info`, whose edges are counted.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/text/edge_numbering.hpp"

namespace alhena::detail {

inline constexpr std::string_view kCommentRows = "starting with # or %";
inline constexpr std::string_view kEmptyRows = "with only empty fields";

// Adds a reason to the account, if any rank has such rows.
void pass_over(const Communicator& communicator, std::uint64_t own_rows, std::string_view reason, Account& account);

// `parsed` are EdgeChunks.
void report_odd_rows(const Communicator& communicator, const std::vector<std::unique_ptr<Chunk>>& parsed,
                     const TextLayout& layout, SourceInfo& info);

// These two need the vertices numbered and counted. A binding count that is wrong throws JobError.
void check_declared_counts(const TextLayout& layout, SourceInfo& info);
void doubt_first_row(const Communicator& communicator, const EdgeChunks& chunks, const FirstRow& row, SourceInfo& info);

}  // namespace alhena::detail
