// Opens Parquet and Arrow files with Arrow's library, on the caller's threads alone.
#include <arrow/array/array_base.h>
#include <arrow/array/util.h>
#include <arrow/c/bridge.h>
#include <arrow/ipc/reader.h>
#include <arrow/memory_pool.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <numeric>

#include "alhena/core/io/arrow/plugin/failures.hpp"
#include "alhena/core/io/arrow/plugin/file_bytes.hpp"
#include "alhena/core/io/arrow/plugin/library.hpp"

namespace alhena::detail {
namespace {

// A file gets this much memory, whatever sizes it claims: far more than the best compression of real rows calls for.
constexpr std::int64_t kLeastMemory = std::int64_t{1} << 30;
constexpr std::int64_t kMemoryPerByte = 256;

using Batch = std::shared_ptr<arrow::RecordBatch>;

struct Batches {
  std::shared_ptr<arrow::Schema> schema;
  std::function<Batch()> next;  // gives none after the last
  std::string failure;
};

// For the functions of the C interface, which may not throw.
template <class Work>
int status_of(ArrowArrayStream* stream, const Work& work) {
  Batches& batches = *static_cast<Batches*>(stream->private_data);
  try {
    blaming_the_file([&] { work(batches); });
    return 0;
  } catch (const std::exception& error) {
    batches.failure = error.what();
    return EIO;
  }
}

Owned<ArrowArrayStream> export_batches(Batches batches) {
  Owned<ArrowArrayStream> stream;
  stream.private_data = new Batches(std::move(batches));
  stream.get_schema = [](ArrowArrayStream* self, ArrowSchema* out) {
    return status_of(self, [out](Batches& own) { check(arrow::ExportSchema(*own.schema, out)); });
  };
  stream.get_next = [](ArrowArrayStream* self, ArrowArray* out) {
    out->release = nullptr;
    return status_of(self, [out](Batches& own) {
      if (const Batch batch = own.next()) check(arrow::ExportRecordBatch(*batch, out));
    });
  };
  stream.get_last_error = [](ArrowArrayStream* self) {
    return static_cast<Batches*>(self->private_data)->failure.c_str();
  };
  stream.release = [](ArrowArrayStream* self) {
    delete static_cast<Batches*>(self->private_data);
    self->release = nullptr;
  };
  return stream;
}

class CappedFile : public TableFile {
 public:
  explicit CappedFile(std::string path)
      : path_(std::move(path)),
        bytes_(static_cast<std::int64_t>(std::filesystem::file_size(path_))),
        pool_(&counter_, kLeastMemory + kMemoryPerByte * bytes_) {}

  Owned<ArrowSchema> schema() const final {
    Owned<ArrowSchema> schema;
    blaming_the_file([&] { check(arrow::ExportSchema(*schema_, &schema)); });
    return schema;
  }

  std::size_t groups() const final { return groups_; }

  Owned<ArrowArrayStream> read(IdRange groups, std::span<const ColumnPath> columns,
                               std::size_t batch_rows) const final {
    return export_batches(blaming_the_file([&] { return batches(groups, columns, batch_rows); }));
  }

 protected:
  virtual Batches batches(IdRange groups, std::span<const ColumnPath> columns, std::size_t batch_rows) const = 0;

  std::shared_ptr<FileBytes> open_bytes() const { return std::make_shared<FileBytes>(path_, &pool_); }

  std::string path_;
  std::int64_t bytes_;
  arrow::ProxyMemoryPool counter_{arrow::system_memory_pool()};  // Arrow's own would keep what the graph needs next
  mutable arrow::CappedMemoryPool pool_;
  std::shared_ptr<arrow::Schema> schema_;
  std::size_t groups_ = 1;
};

class ParquetFile final : public CappedFile {
 public:
  explicit ParquetFile(std::string path) : CappedFile(std::move(path)) {
    const auto file = open_reader(1);
    check(file->GetSchema(&schema_));
    footer_ = file->parquet_reader()->metadata();
    groups_ = footer_->num_row_groups();
    std::uint64_t rows = 0;
    for (int group = 0; group < footer_->num_row_groups(); ++group) rows += footer_->RowGroup(group)->num_rows();
    require_counts(rows, footer_->num_rows());
  }

 private:
  static void require_counts(std::uint64_t found, std::uint64_t declared) {
    if (found == declared) return;
    throw Error("it declares " + std::to_string(declared) + " rows where there are " + std::to_string(found));
  }

  static void add_leaves(const parquet::arrow::SchemaField& field, std::vector<int>& leaves) {
    if (field.is_leaf()) leaves.push_back(field.column_index);
    for (const auto& member : field.children) add_leaves(member, leaves);
  }

  std::shared_ptr<parquet::arrow::FileReader> open_reader(std::size_t batch_rows) const {
    parquet::ReaderProperties pages(&pool_);
    pages.enable_buffered_stream();  // or a column of a row group, which may be gigabytes, is read at once
    pages.set_buffer_size(std::int64_t{1} << 20);
    pages.set_page_checksum_verification(true);
    // The footer's lists and texts are not taken from the pool.
    const auto within_file = [this](std::int64_t limit) { return static_cast<std::int32_t>(std::min(limit, bytes_)); };
    pages.set_thrift_container_size_limit(within_file(pages.thrift_container_size_limit()));
    pages.set_thrift_string_size_limit(within_file(pages.thrift_string_size_limit()));

    parquet::ArrowReaderProperties batches(/*use_threads=*/false);
    batches.set_pre_buffer(false);
    batches.set_batch_size(static_cast<std::int64_t>(batch_rows));
    batches.set_arrow_extensions_enabled(true);  // to tell JSON from other text

    parquet::arrow::FileReaderBuilder builder;
    check(builder.Open(open_bytes(), pages, footer_));
    return checked(builder.memory_pool(&pool_)->properties(batches)->Build());
  }

  // The library stops at the count that a group declares, so that is checked against its columns'.
  std::uint64_t declared_rows(const std::vector<int>& groups, const std::vector<int>& leaves) const {
    std::uint64_t rows = 0;
    for (const int number : groups) {
      const auto group = footer_->RowGroup(number);
      for (const int leaf : leaves) {
        if (footer_->schema()->Column(leaf)->max_repetition_level() > 0) continue;
        require_counts(group->ColumnChunk(leaf)->num_values(), group->num_rows());
      }
      rows += group->num_rows();
    }
    return rows;
  }

  Batches batches(IdRange groups, std::span<const ColumnPath> columns, std::size_t batch_rows) const override {
    const auto file = open_reader(batch_rows);
    std::vector<int> leaves;
    for (const ColumnPath& path : columns) {
      const parquet::arrow::SchemaField* field = &file->manifest().schema_fields.at(path[0]);
      for (const int place : std::span(path).subspan(1)) field = &field->children.at(place);
      add_leaves(*field, leaves);
    }
    std::ranges::sort(leaves);
    std::vector<int> numbers(groups.size());
    std::iota(numbers.begin(), numbers.end(), static_cast<int>(groups.begin));
    const std::uint64_t declared = declared_rows(numbers, leaves);
    const std::shared_ptr<arrow::RecordBatchReader> reader = checked(file->GetRecordBatchReader(numbers, leaves));
    return {reader->schema(), [file, reader, declared, rows = std::uint64_t{0}]() mutable {
              Batch batch = checked(reader->Next());
              if (!batch) require_counts(rows, declared);
              if (batch) check(batch->Validate());
              rows += batch ? batch->num_rows() : 0;
              return batch;
            }};
  }

  std::shared_ptr<parquet::FileMetaData> footer_;
};

// An Arrow file's buffers are used as they lie, so every offset must be checked. A dictionary is checked only once.
class BatchChecker {
 public:
  Batch operator()(Batch batch) {
    if (!batch) return batch;
    check(batch->Validate());
    dictionaries_.resize(batch->num_columns());
    for (int i = 0; i < batch->num_columns(); ++i) {
      const auto& dictionary = batch->column_data(i)->dictionary;
      if (!dictionary) check(batch->column(i)->ValidateFull());
      if (dictionary != dictionaries_[i]) check(arrow::MakeArray(dictionary)->ValidateFull());
      dictionaries_[i] = dictionary;
    }
    return batch;
  }

 private:
  std::vector<std::shared_ptr<arrow::ArrayData>> dictionaries_;
};

class IpcFile final : public CappedFile {
 public:
  IpcFile(std::string path, bool is_stream) : CappedFile(std::move(path)), is_stream_(is_stream) {
    if (is_stream) {
      schema_ = checked(arrow::ipc::RecordBatchStreamReader::Open(open_bytes(), options_for({})))->schema();
    } else {
      const auto file = checked(arrow::ipc::RecordBatchFileReader::Open(open_bytes(), options_for({})));
      schema_ = file->schema();
      groups_ = file->num_record_batches();
    }
  }

 private:
  arrow::ipc::IpcReadOptions options_for(std::span<const ColumnPath> columns) const {
    arrow::ipc::IpcReadOptions options;
    options.memory_pool = &pool_;
    options.use_threads = false;
    for (const ColumnPath& path : columns) options.included_fields.push_back(path[0]);
    return options;
  }

  Batches batches(IdRange groups, std::span<const ColumnPath> columns, std::size_t /*batch_rows*/) const override {
    if (is_stream_) {
      const auto stream = checked(arrow::ipc::RecordBatchStreamReader::Open(open_bytes(), options_for(columns)));
      return {stream->schema(), [stream, sound = BatchChecker()]() mutable { return sound(checked(stream->Next())); }};
    }
    const auto file = checked(arrow::ipc::RecordBatchFileReader::Open(open_bytes(), options_for(columns)));
    return {file->schema(), [file, groups, sound = BatchChecker()]() mutable {
              if (groups.size() == 0) return Batch();
              return sound(checked(file->ReadRecordBatch(static_cast<int>(groups.begin++))));
            }};
  }

  bool is_stream_;
};

}  // namespace

std::unique_ptr<TableFile> ArrowLibrary::open(const std::string& path, ColumnarFormat format) const {
  return blaming_the_file([&]() -> std::unique_ptr<TableFile> {
    if (format == ColumnarFormat::parquet) return std::make_unique<ParquetFile>(path);
    return std::make_unique<IpcFile>(path, format == ColumnarFormat::arrow_stream);
  });
}

}  // namespace alhena::detail

[[gnu::visibility("default")]] const alhena::detail::ArrowPlugin* alhena_arrow_plugin_1() {
  static const alhena::detail::ArrowLibrary library;
  return &library;
}
