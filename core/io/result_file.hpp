// A value for every vertex, as a file.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena {

// Appends the text of a vertex's value, which may be a label. Called by all threads at once.
using ValueText = std::function<void(VertexId id, std::string& out)>;

// Writes a row for each id of `labels`, in rank order, whole or not at all; `-` is standard output. The name chooses
// the format, as docs/outputs.md says, but with no edges that cannot be GraphML or GEXF. A format that has types gets
// numbers if every value is one, and for that `value_text` is called twice.
//
// Collective, and throws JobError.
void write_results(const Communicator& communicator, const std::string& path, const Labels& labels,
                   std::string_view column, const ValueText& value_text);

}  // namespace alhena
