// Events in a Parquet or Arrow file: flat, with the columns of a CSV export, or nested as the archive's JSON is.
#pragma once

#include <optional>
#include <string>

#include "preprocess/events/event.hpp"

namespace alhena::events {

// As read_log, but gives nothing if the file is in neither format.
std::optional<std::string> read_table_log(const std::string& path, RecordSink& sink);

}  // namespace alhena::events
