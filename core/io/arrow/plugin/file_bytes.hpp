// A file for Arrow to read on the caller's thread. With its own kind it starts threads, which may still hold a buffer
// when the pool that it came from is gone.
#pragma once

#include <arrow/io/file.h>
#include <arrow/util/thread_pool.h>

#include <memory>
#include <string>

#include "alhena/core/io/arrow/plugin/failures.hpp"

namespace alhena::detail {

class FileBytes final : public arrow::io::RandomAccessFile {
 public:
  FileBytes(const std::string& path, arrow::MemoryPool* pool)
      : file_(checked(arrow::io::ReadableFile::Open(path, pool))), context_(pool, &executor_) {}

  const arrow::io::IOContext& io_context() const override { return context_; }

  arrow::Result<std::int64_t> Read(std::int64_t size, void* out) override { return file_->Read(size, out); }
  arrow::Result<std::shared_ptr<arrow::Buffer>> Read(std::int64_t size) override { return file_->Read(size); }
  arrow::Status Seek(std::int64_t offset) override { return file_->Seek(offset); }
  arrow::Result<std::int64_t> Tell() const override { return file_->Tell(); }
  arrow::Result<std::int64_t> GetSize() override { return file_->GetSize(); }
  arrow::Status Close() override { return file_->Close(); }
  bool closed() const override { return file_->closed(); }

 private:
  class AtOnce final : public arrow::internal::Executor {
    int GetCapacity() override { return 1; }
    arrow::Status SpawnReal(arrow::internal::TaskHints, arrow::internal::FnOnce<void()> task, arrow::StopToken,
                            StopCallback&&) override {
      std::move(task)();
      return arrow::Status::OK();
    }
  };

  std::shared_ptr<arrow::io::ReadableFile> file_;
  AtOnce executor_;
  arrow::io::IOContext context_;
};

}  // namespace alhena::detail
