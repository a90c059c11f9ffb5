// Tells what became of a file's columns and rows.
#pragma once

#include <string>

#include "alhena/app/json.hpp"
#include "alhena/core/io/edge_source.hpp"

namespace alhena::app::detail {

// The end of the line that says what was read: ", sources from column 1, targets from column 2; ...", or nothing.
std::string account_in_words(const alhena::detail::Account& account);

// The object "input" of --stats.
void add_account(JsonWriter& json, const alhena::detail::Account& account);

}  // namespace alhena::app::detail
