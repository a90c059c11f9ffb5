// Shows a column: its leaders on the console, and its part of the report if there is one.
#pragma once

#include "alhena/analyzer/column.hpp"
#include "alhena/app/account.hpp"
#include "alhena/app/job.hpp"

namespace alhena::app::detail {

// Writes --output, if it was given, and tells of any label that it changed. Collective.
void write_output(Job& job, std::span<const Column> columns, bool is_table);

// Both are collective. The second first writes --output, with the column's noun as its name.
void summarise(Job& job, const Column& column, const Account& account = {});
void report_column(Job& job, const Column& column, const Account& account = {});

}  // namespace alhena::app::detail
