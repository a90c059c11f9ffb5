#include "alhena/core/io/bytes/decompressors.hpp"

#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lzma.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <cstdint>
#include <new>

namespace alhena::detail {
namespace {

void require_allocated(bool is_allocated) {
  if (!is_allocated) throw std::bad_alloc();
}

class Gzip final : public Decompressor {
 public:
  Gzip() {
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    isal_gzip_header_init(&header_);
  }

  // The header is read apart, since isal_inflate forgets the state of one that spans two calls.
  Step step(std::string_view input, std::span<char> room) override {
    point_at(state_, input, room);
    const int status = in_header_ ? isal_read_gzip_header(&state_, &header_) : isal_inflate(&state_);
    if (status == ISAL_DECOMP_OK) in_header_ = false;
    return {state_.avail_in, state_.avail_out, state_.block_state == ISAL_BLOCK_FINISH, status < 0};
  }

 private:
  inflate_state state_{};
  isal_gzip_header header_{};
  bool in_header_ = true;
};

class Xz final : public Decompressor {
 public:
  Xz() { require_allocated(lzma_stream_decoder(&stream_, UINT64_MAX, 0) == LZMA_OK); }
  ~Xz() override { lzma_end(&stream_); }

  Step step(std::string_view input, std::span<char> room) override {
    point_at(stream_, input, room);
    const lzma_ret status = lzma_code(&stream_, LZMA_RUN);
    require_allocated(status != LZMA_MEM_ERROR);
    const bool has_ended = status == LZMA_STREAM_END;
    return {stream_.avail_in, stream_.avail_out, has_ended, !has_ended && status != LZMA_OK};
  }

 private:
  lzma_stream stream_{};
};

class Zstd final : public Decompressor {
 public:
  // Takes any window, as `zstd --long` makes them.
  Zstd() {
    require_allocated(context_ != nullptr);
    ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax, ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }
  ~Zstd() override { ZSTD_freeDCtx(context_); }

  Step step(std::string_view input, std::span<char> room) override {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{room.data(), room.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context_, &to, &from);
    require_allocated(ZSTD_getErrorCode(status) != ZSTD_error_memory_allocation);
    return {from.size - from.pos, to.size - to.pos, status == 0, ZSTD_isError(status) != 0};
  }

 private:
  ZSTD_DCtx* context_ = ZSTD_createDCtx();
};

class Bzip2 final : public Decompressor {
 public:
  Bzip2() { require_allocated(BZ2_bzDecompressInit(&stream_, 0, 0) == BZ_OK); }
  ~Bzip2() override { BZ2_bzDecompressEnd(&stream_); }

  Step step(std::string_view input, std::span<char> room) override {
    point_at(stream_, input, room);
    const int status = BZ2_bzDecompress(&stream_);
    require_allocated(status != BZ_MEM_ERROR);
    return {stream_.avail_in, stream_.avail_out, status == BZ_STREAM_END, status < 0};
  }

 private:
  bz_stream stream_{};
};

}  // namespace

std::unique_ptr<Decompressor> start_decompressing(std::string_view codec) {
  if (codec == "gzip") return std::make_unique<Gzip>();
  if (codec == "xz") return std::make_unique<Xz>();
  if (codec == "zstd") return std::make_unique<Zstd>();
  return std::make_unique<Bzip2>();
}

}  // namespace alhena::detail
