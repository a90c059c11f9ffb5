// Writes Parquet and Arrow files. Rows are gathered into groups of one size, so that the bytes do not depend on how
// ranks and threads shared them.
#include <algorithm>
#include <utility>

#include "alhena/core/io/arrow/batch_builder.hpp"
#include "alhena/core/io/arrow/plugin.hpp"

namespace alhena::detail {
namespace {

// Some megabytes a column: long reads, and yet many groups for a reader's threads to share.
constexpr std::size_t kGroupRows = std::size_t{1} << 19;

class GroupEncoder final : public BatchEncoder {
 public:
  GroupEncoder(std::span<const OutputColumn> columns, std::unique_ptr<TableSink> sink)
      : group_(columns), sink_(std::move(sink)) {}

  void write(std::size_t rows, std::span<const ColumnBatch> columns) override {
    for (std::size_t first = 0; first < rows;) {
      const std::size_t end = std::min(rows, first + kGroupRows - group_.rows());
      group_.append(columns, {std::exchange(first, end), end});
      if (group_.rows() == kGroupRows) sink_->write_group(group_.take());
    }
  }

  void finish() override {
    if (group_.rows() > 0) sink_->write_group(group_.take());
    sink_->finish();
  }

 private:
  BatchBuilder group_;
  std::unique_ptr<TableSink> sink_;
};

}  // namespace

std::unique_ptr<BatchEncoder> open_batch_encoder(OutputFormat format, std::span<const OutputColumn> columns,
                                                 const Properties& properties, ByteSink sink) {
  const ColumnarFormat kind = format == OutputFormat::parquet ? ColumnarFormat::parquet : ColumnarFormat::arrow_file;
  return std::make_unique<GroupEncoder>(
      columns, arrow_plugin().create(kind, export_schema(columns, properties), std::move(sink)));
}

void require_batch_encoder(OutputFormat /*format*/) { arrow_plugin(); }

}  // namespace alhena::detail
