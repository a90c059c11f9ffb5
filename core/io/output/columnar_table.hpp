// Rows on their way to Parquet or Arrow: each rank packs its own into batches, and the root encodes those.
#pragma once

#include "alhena/core/io/output/table_writer.hpp"

namespace alhena::detail {

std::unique_ptr<TableFormat> open_columnar_table(const Communicator& communicator, const Destination& destination,
                                                 std::vector<OutputColumn> columns, const Properties& properties);

}  // namespace alhena::detail
