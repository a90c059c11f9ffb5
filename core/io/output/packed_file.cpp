#include "alhena/core/io/output/packed_file.hpp"

#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lzma.h>
#include <zstd.h>

#include <utility>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/bytes/decompressors.hpp"
#include "alhena/core/io/bytes/shared_output.hpp"
#include "alhena/core/io/output/destination.hpp"

namespace alhena::detail {

class PackedFile::Packer {
 public:
  virtual ~Packer() = default;

  // With `ends`, it also ends the stream.
  void pack(std::string_view bytes, bool ends, OutputFile& file) {
    for (bool goes_on = true; goes_on;) {
      const Step done = step(bytes, room_, ends);
      if (!done.succeeded)
        throw Error("cannot compress the output. Give it a name that does not ask to", ErrorKind::output);
      file.write({room_.data(), room_.size() - done.room_left});
      bytes.remove_prefix(bytes.size() - done.bytes_left);
      goes_on = ends ? !done.has_ended : !bytes.empty();
    }
  }

 protected:
  struct Step {
    bool succeeded;
    bool has_ended;
    std::size_t bytes_left;
    std::size_t room_left;
  };

 private:
  virtual Step step(std::string_view bytes, std::span<char> room, bool ends) = 0;

  std::vector<char> room_ = std::vector<char>(kPieceBytes);
};

namespace {

class GzipPacker final : public PackedFile::Packer {
 public:
  GzipPacker() {
    isal_deflate_init(&stream_);
    stream_.gzip_flag = IGZIP_GZIP;
    stream_.level = 2;
    stream_.level_buf = work_.data();
    stream_.level_buf_size = static_cast<std::uint32_t>(work_.size());
  }

 private:
  Step step(std::string_view bytes, std::span<char> room, bool ends) override {
    point_at(stream_, bytes, room);
    stream_.end_of_stream = ends ? 1 : 0;
    const int status = isal_deflate(&stream_);
    return {status == COMP_OK, stream_.internal_state.state == ZSTATE_END, stream_.avail_in, stream_.avail_out};
  }

  isal_zstream stream_{};
  std::vector<std::uint8_t> work_ = std::vector<std::uint8_t>(ISAL_DEF_LVL2_DEFAULT);
};

class ZstdPacker final : public PackedFile::Packer {
 public:
  ZstdPacker() {
    if (!context_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
  }

 private:
  Step step(std::string_view bytes, std::span<char> room, bool ends) override {
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    ZSTD_outBuffer out{room.data(), room.size(), 0};
    const std::size_t waiting = ZSTD_compressStream2(context_.get(), &out, &in, ends ? ZSTD_e_end : ZSTD_e_continue);
    return {ZSTD_isError(waiting) == 0, waiting == 0, in.size - in.pos, out.size - out.pos};
  }

  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), &ZSTD_freeCCtx};
};

class XzPacker final : public PackedFile::Packer {
 public:
  XzPacker() {
    if (lzma_easy_encoder(&stream_, LZMA_PRESET_DEFAULT, LZMA_CHECK_CRC64) != LZMA_OK) throw std::bad_alloc();
  }
  ~XzPacker() override { lzma_end(&stream_); }

 private:
  Step step(std::string_view bytes, std::span<char> room, bool ends) override {
    point_at(stream_, bytes, room);
    const lzma_ret status = lzma_code(&stream_, ends ? LZMA_FINISH : LZMA_RUN);
    return {status <= LZMA_STREAM_END, status == LZMA_STREAM_END, stream_.avail_in, stream_.avail_out};
  }

  lzma_stream stream_{};
};

class Bzip2Packer final : public PackedFile::Packer {
 public:
  Bzip2Packer() {
    constexpr int kLargestBlocks = 9;
    if (BZ2_bzCompressInit(&stream_, kLargestBlocks, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  ~Bzip2Packer() override { BZ2_bzCompressEnd(&stream_); }

 private:
  Step step(std::string_view bytes, std::span<char> room, bool ends) override {
    point_at(stream_, bytes, room);
    const int status = BZ2_bzCompress(&stream_, ends ? BZ_FINISH : BZ_RUN);
    return {status >= BZ_OK, status == BZ_STREAM_END, stream_.avail_in, stream_.avail_out};
  }

  bz_stream stream_{};
};

std::unique_ptr<PackedFile::Packer> packer_for(Compression compression) {
  switch (compression) {
    case Compression::gzip: return std::make_unique<GzipPacker>();
    case Compression::zstd: return std::make_unique<ZstdPacker>();
    case Compression::xz: return std::make_unique<XzPacker>();
    case Compression::bzip2: return std::make_unique<Bzip2Packer>();
    default: return nullptr;
  }
}

}  // namespace

PackedFile::PackedFile(const std::string& path) : file_(path), packer_(packer_for(compression_of(path))) {}

PackedFile::~PackedFile() = default;

void PackedFile::write(std::string_view bytes) {
  if (!packer_) return file_.write(bytes);
  for (std::size_t at = 0; at < bytes.size(); at += kPieceBytes)
    packer_->pack(bytes.substr(at, kPieceBytes), false, file_);
}

void PackedFile::commit() {
  if (packer_) packer_->pack("", true, file_);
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
