// Shows a column: its leaders on the console, and its sections of the report if there is one.
#pragma once

#include "alhena/analyzer/column.hpp"
#include "alhena/app/job.hpp"

namespace alhena::app::detail {

// Both are collective. The second first writes --output, with the column's noun as the heading of a CSV file.
void summarise(Job& job, const Column& column);
void report_column(Job& job, const Column& column);

}  // namespace alhena::app::detail
