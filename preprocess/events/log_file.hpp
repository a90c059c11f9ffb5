// Reads one log, compressed or not, and JSON, CSV, Parquet or Arrow as its content shows.
#pragma once

#include <string>

#include "preprocess/events/event.hpp"

namespace alhena::events {

// Returns a phrase if a compressed stream stops early, else nothing. Throws BadFile, which does not name the path.
std::string read_log(const std::string& path, RecordSink& sink);

// The same for the header and the first few hundred records.
void read_start_of_log(const std::string& path, RecordSink& sink);

}  // namespace alhena::events
