#include "alhena/core/io/output/packed_file.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <isa-l/igzip_lib.h>

#include <utility>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/bytes/shared_output.hpp"
#include "alhena/core/io/output/destination.hpp"

namespace alhena::detail {

// Both members add to `packed`, and are false if the library fails.
class PackedFile::Packer {
 public:
  virtual ~Packer() = default;
  virtual bool add(std::string_view bytes) = 0;
  virtual bool finish() = 0;

  std::string packed;
};

namespace {

// ISA-L is ten times as fast as the zlib that libarchive would call.
class GzipPacker final : public PackedFile::Packer {
 public:
  GzipPacker() {
    isal_deflate_init(&stream_);
    stream_.gzip_flag = IGZIP_GZIP;
    stream_.level = 2;
    stream_.level_buf = work_.data();
    stream_.level_buf_size = static_cast<std::uint32_t>(work_.size());
  }

  bool add(std::string_view bytes) override {
    stream_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
    stream_.avail_in = static_cast<std::uint32_t>(bytes.size());
    do {
      stream_.next_out = room_.data();
      stream_.avail_out = static_cast<std::uint32_t>(room_.size());
      if (isal_deflate(&stream_) != COMP_OK) return false;
      packed += bytes_of(std::span(room_.data(), stream_.next_out));
    } while (stream_.avail_in > 0 || (stream_.end_of_stream != 0 && stream_.internal_state.state != ZSTATE_END));
    return true;
  }

  bool finish() override {
    stream_.end_of_stream = 1;
    return add("");
  }

 private:
  isal_zstream stream_{};
  std::vector<std::uint8_t> work_ = std::vector<std::uint8_t>(ISAL_DEF_LVL2_DEFAULT);
  std::vector<std::uint8_t> room_ = std::vector<std::uint8_t>(kPieceBytes);
};

class ArchivePacker final : public PackedFile::Packer {
 public:
  explicit ArchivePacker(int filter) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), &archive_entry_free);
    archive_entry_set_filetype(entry.get(), AE_IFREG);
    is_open_ = archive_write_add_filter(archive_.get(), filter) == ARCHIVE_OK &&
               archive_write_set_format_raw(archive_.get()) == ARCHIVE_OK &&
               archive_write_set_bytes_per_block(archive_.get(), 0) == ARCHIVE_OK &&  // or the end would be padded
               archive_write_open(archive_.get(), this, nullptr, &take, nullptr) == ARCHIVE_OK &&
               archive_write_header(archive_.get(), entry.get()) == ARCHIVE_OK;
  }

  bool add(std::string_view bytes) override {
    return is_open_ && archive_write_data(archive_.get(), bytes.data(), bytes.size()) == std::ssize(bytes);
  }

  bool finish() override { return is_open_ && archive_write_close(archive_.get()) == ARCHIVE_OK; }

 private:
  // An exception may not cross libarchive's C frames.
  static la_ssize_t take(archive*, void* client, const void* bytes, std::size_t size) try {
    static_cast<ArchivePacker*>(client)->packed.append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
  } catch (const std::bad_alloc&) {
    return ARCHIVE_FATAL;
  }

  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_write_new(), &archive_write_free};
  bool is_open_ = false;
};

std::unique_ptr<PackedFile::Packer> packer_for(Compression compression) {
  switch (compression) {
    case Compression::gzip: return std::make_unique<GzipPacker>();
    case Compression::zstd: return std::make_unique<ArchivePacker>(ARCHIVE_FILTER_ZSTD);
    case Compression::xz: return std::make_unique<ArchivePacker>(ARCHIVE_FILTER_XZ);
    case Compression::bzip2: return std::make_unique<ArchivePacker>(ARCHIVE_FILTER_BZIP2);
    default: return nullptr;
  }
}

void require_packed(bool succeeded) {
  if (!succeeded) throw Error("cannot compress the output. Give it a name that does not ask to", ErrorKind::output);
}

}  // namespace

PackedFile::PackedFile(const std::string& path) : file_(path), packer_(packer_for(compression_of(path))) {}

PackedFile::~PackedFile() = default;

void PackedFile::write(std::string_view bytes) {
  if (!packer_) return file_.write(bytes);
  for (std::size_t at = 0; at < bytes.size(); at += kPieceBytes) {
    require_packed(packer_->add(bytes.substr(at, kPieceBytes)));
    file_.write(std::exchange(packer_->packed, {}));
  }
}

void PackedFile::commit() {
  if (packer_) {
    require_packed(packer_->finish());
    file_.write(packer_->packed);
  }
  file_.commit();
}

SharedFile::SharedFile(Communicator communicator, const std::string& path) : communicator_(std::move(communicator)) {
  communicator_.agree([&] {
    if (communicator_.is_root()) file_.emplace(path);
  });
}

void SharedFile::write(std::string_view text) {
  communicator_.agree([&] {
    if (file_) file_->write(text);
  });
}

void SharedFile::gather(const Producer& produce) {
  communicator_.funnel(produce, [this](std::string_view piece) { file_->write(piece); });
}

void SharedFile::commit() {
  communicator_.agree([this] {
    if (file_) file_->commit();
  });
}

}  // namespace alhena::detail
