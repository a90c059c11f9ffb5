// Writes Parquet and Arrow files with Arrow's library, in the forms that the most readers take.
#include <arrow/c/bridge.h>
#include <arrow/io/interfaces.h>
#include <arrow/ipc/writer.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/writer.h>

#include <exception>

#include "alhena/core/io/arrow/plugin/failures.hpp"
#include "alhena/core/io/arrow/plugin/library.hpp"

namespace alhena::detail {
namespace {

class Outlet final : public arrow::io::OutputStream {
 public:
  explicit Outlet(std::function<void(std::string_view)> put) : put_(std::move(put)) {}

  using arrow::io::OutputStream::Write;
  arrow::Status Write(const void* bytes, std::int64_t size) override {
    if (closed()) return arrow::Status::IOError("the file is closed");
    try {
      put_({static_cast<const char*>(bytes), static_cast<std::size_t>(size)});
    } catch (...) {
      failure_ = std::current_exception();
      shut();
      return arrow::Status::IOError("the file cannot be written");
    }
    written_ += size;
    return arrow::Status::OK();
  }

  arrow::Result<std::int64_t> Tell() const override { return written_; }
  bool closed() const override { return !put_; }
  arrow::Status Close() override {
    shut();
    return arrow::Status::OK();
  }

  void shut() { put_ = nullptr; }

  // Throws what the caller's function threw, which says more than the status that came of it.
  void require(const arrow::Status& status) const {
    if (failure_) std::rethrow_exception(failure_);
    check(status);
  }

 private:
  std::function<void(std::string_view)> put_;
  std::int64_t written_ = 0;
  std::exception_ptr failure_;
};

class FileSink final : public TableSink {
 public:
  FileSink(ColumnarFormat format, std::shared_ptr<arrow::Schema> schema, std::shared_ptr<Outlet> outlet)
      : schema_(std::move(schema)), outlet_(std::move(outlet)) {
    if (format != ColumnarFormat::parquet) {
      outlet_->require(arrow::ipc::MakeFileWriter(outlet_, schema_).Value(&arrow_));
      return;
    }
    parquet::WriterProperties::Builder pages;
    pages.compression(parquet::Compression::SNAPPY)->enable_page_checksum();
    parquet::ArrowWriterProperties::Builder columns;
    columns.store_schema();
    auto file = parquet::arrow::FileWriter::Open(*schema_, arrow::system_memory_pool(), outlet_, pages.build(),
                                                 columns.build());
    outlet_->require(std::move(file).Value(&parquet_));
  }

  // Parquet's writer would else end the file as it is destroyed, and a part would pass for the whole.
  ~FileSink() override { outlet_->shut(); }

  void write_group(Owned<ArrowArray> rows) override {
    const auto batch = checked(arrow::ImportRecordBatch(&rows, schema_));
    if (arrow_) return outlet_->require(arrow_->WriteRecordBatch(*batch));
    outlet_->require(parquet_->NewRowGroup());
    for (const auto& column : batch->columns()) outlet_->require(parquet_->WriteColumnChunk(*column));
  }

  void finish() override { outlet_->require(arrow_ ? arrow_->Close() : parquet_->Close()); }

 private:
  std::shared_ptr<arrow::Schema> schema_;
  std::shared_ptr<Outlet> outlet_;
  std::shared_ptr<arrow::ipc::RecordBatchWriter> arrow_;
  std::unique_ptr<parquet::arrow::FileWriter> parquet_;
};

}  // namespace

std::unique_ptr<TableSink> ArrowLibrary::create(ColumnarFormat format, Owned<ArrowSchema> schema,
                                                std::function<void(std::string_view)> put) const {
  return std::make_unique<FileSink>(format, checked(arrow::ImportSchema(&schema)),
                                    std::make_shared<Outlet>(std::move(put)));
}

}  // namespace alhena::detail
