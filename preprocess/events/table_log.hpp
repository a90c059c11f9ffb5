// Events in a Parquet or Arrow file: flat, with the columns of a CSV export, or nested as the archive's JSON is.
#pragma once

#include <string>

#include "preprocess/events/event.hpp"

namespace alhena::events {

// As read_log. Outside a parallel loop, the threads share the file's groups, and take turns at the sink.
std::string read_table_log(const std::string& path, RecordSink& sink);

}  // namespace alhena::events
