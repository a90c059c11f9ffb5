#include "alhena/core/io/bytes/byte_stream.hpp"

#include <archive.h>
#include <fmt/format.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <exception>
#include <string_view>
#include <utility>
#include <vector>

#include "alhena/core/base/error.hpp"

namespace alhena::detail {
namespace {

using namespace std::string_view_literals;
using Ending = ByteStream::Ending;

constexpr std::string_view kGzipMagic = "\x1f\x8b"sv;
constexpr std::size_t kLongestMagic = 10;

// A file with a window of bytes that are read but not yet taken.
class Input {
 public:
  explicit Input(const std::string& path) : path_(path), file_(std::fopen(path.c_str(), "rbe"), &std::fclose) {
    if (!file_) throw Error(fmt::format("cannot open {}: {}", path, std::strerror(errno)));
  }

  // At least `least` bytes, or all that are left.
  std::string_view peek(std::size_t least = 1) {
    if (window_.size() < least) {
      const std::size_t kept = window_.size();
      std::copy(window_.begin(), window_.end(), buffer_.begin());
      window_ = {buffer_.data(), kept + read_file(std::span(buffer_).subspan(kept))};
    }
    return window_;
  }

  void skip(std::size_t count) { window_.remove_prefix(count); }

  std::size_t read(std::span<char> out) {
    const std::size_t copied = window_.copy(out.data(), out.size());
    skip(copied);
    return copied + read_file(out.subspan(copied));
  }

  std::uint64_t offset() const { return bytes_read_ - window_.size(); }

 private:
  std::size_t read_file(std::span<char> out) {
    const std::size_t count = std::fread(out.data(), 1, out.size(), file_.get());
    if (std::ferror(file_.get()) != 0) throw Error(fmt::format("cannot read {}: {}", path_, std::strerror(errno)));
    bytes_read_ += count;
    return count;
  }

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 18);
  std::string_view window_;
  std::uint64_t bytes_read_ = 0;
};

// The codec whose signature starts `head`, or nothing.
std::string_view codec_of(std::string_view head) {
  if (head.starts_with(kGzipMagic)) return "gzip";
  if (head.starts_with("\xfd\x37zXZ\0"sv)) return "xz";
  if (head.starts_with("\x28\xb5\x2f\xfd") || head.starts_with("\x50\x2a\x4d\x18")) return "zstd";
  // "BZh" alone could start a label, so the signature of the first block, or of the end, must follow.
  if (head.starts_with("BZh") && head.size() >= kLongestMagic) {
    if (head.substr(4, 6) == "1AY&SY" || head.substr(4, 6) == "\x17\x72\x45\x38\x50\x90") return "bzip2";
  }
  return {};
}

}  // namespace

// Passes the bytes through. The codecs derive from it.
class ByteStream::Decoder {
 public:
  Decoder(Input file, std::string_view codec_name) : input(std::move(file)), codec(codec_name) {}
  virtual ~Decoder() = default;

  // Gives what it has, perhaps nothing, and calls `finish` when there will be no more.
  virtual std::size_t decode(std::span<char> out) {
    const std::size_t count = input.read(out);
    if (count < out.size()) finish(Ending::clean);
    return count;
  }

  void finish(Ending how, std::string_view what = {}) {
    finished = true;
    ending = how;
    if (what.empty()) what = how == Ending::truncated ? "is cut short at" : "is corrupt before";
    if (how != Ending::clean) damage = fmt::format("the {} stream {} byte {}", codec, what, input.offset());
  }

  Input input;
  std::string_view codec;
  bool finished = false;
  Ending ending = Ending::clean;
  std::string damage;
};

namespace {

class GzipDecoder final : public ByteStream::Decoder {
 public:
  explicit GzipDecoder(Input file) : Decoder(std::move(file), "gzip") { start_member(); }

  std::size_t decode(std::span<char> out) override {
    const std::string_view in = input.peek();
    const auto room = static_cast<std::uint32_t>(std::min<std::size_t>(out.size(), std::size_t{1} << 30));
    state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(in.data()));
    state_.avail_in = static_cast<std::uint32_t>(in.size());
    state_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
    state_.avail_out = room;
    const int status = in_header_ ? isal_read_gzip_header(&state_, &header_) : isal_inflate(&state_);
    input.skip(in.size() - state_.avail_in);
    const std::size_t count = room - state_.avail_out;

    if (status < 0) {
      finish(Ending::corrupt);
    } else if (in_header_ && status == ISAL_DECOMP_OK) {
      in_header_ = false;
    } else if (state_.block_state == ISAL_BLOCK_FINISH) {
      end_member();
    } else if (in.empty() && count == 0) {
      finish(Ending::truncated);
    }
    return count;
  }

 private:
  // The header is read apart, since isal_inflate forgets the state of one that spans two windows.
  void start_member() {
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    isal_gzip_header_init(&header_);
    in_header_ = true;
  }

  // Zeros after a member are padding, as they are to gzip itself.
  void end_member() {
    while (input.peek().starts_with('\0')) input.skip(1);
    const std::string_view next = input.peek(kGzipMagic.size());
    if (next.empty()) return finish(Ending::clean);
    if (!next.starts_with(kGzipMagic)) return finish(Ending::truncated, "is followed by other data at");
    start_member();
  }

  inflate_state state_{};
  isal_gzip_header header_{};
  bool in_header_ = true;
};

class ArchiveDecoder final : public ByteStream::Decoder {
 public:
  ArchiveDecoder(Input file, std::string_view codec_name) : Decoder(std::move(file), codec_name) {
    archive_read_support_filter_xz(archive_.get());
    archive_read_support_filter_zstd(archive_.get());
    archive_read_support_filter_bzip2(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
    archive_entry* entry = nullptr;
    int status = archive_read_open(archive_.get(), this, nullptr, &supply, nullptr);
    if (status == ARCHIVE_OK) status = archive_read_next_header(archive_.get(), &entry);
    // With no filter, the file was too short for libarchive to know it, and would be passed through.
    if (status == ARCHIVE_OK && archive_filter_count(archive_.get()) < 2) status = ARCHIVE_FATAL;
    if (status != ARCHIVE_OK) stop(status);
  }

  // Block by block, since archive_read_data drops what it has gathered when it meets damage.
  std::size_t decode(std::span<char> out) override {
    if (block_.empty()) {
      const void* data = nullptr;
      std::size_t size = 0;
      la_int64_t offset = 0;
      const int status = archive_read_data_block(archive_.get(), &data, &size, &offset);
      if (status == ARCHIVE_OK) block_ = {static_cast<const char*>(data), size};
      if (status != ARCHIVE_OK) stop(status);
    }
    const std::size_t count = block_.copy(out.data(), out.size());
    block_.remove_prefix(count);
    return count;
  }

 private:
  // An exception may not cross libarchive's C frames, so it waits for `stop`.
  static la_ssize_t supply(archive*, void* client, const void** data) {
    auto& self = *static_cast<ArchiveDecoder*>(client);
    try {
      const std::string_view bytes = self.input.peek();
      self.input.skip(bytes.size());
      self.starved_ = bytes.empty();
      *data = bytes.data();
      return static_cast<la_ssize_t>(bytes.size());
    } catch (...) {
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  void stop(int status) {
    if (failure_) std::rethrow_exception(failure_);
    if (status == ARCHIVE_EOF) return finish(Ending::clean);
    finish(starved_ ? Ending::truncated : Ending::corrupt);
  }

  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), &archive_read_free};
  std::string_view block_;
  bool starved_ = false;
  std::exception_ptr failure_;
};

}  // namespace

ByteStream::ByteStream(const std::string& path) {
  Input input(path);
  const std::string_view codec = codec_of(input.peek(kLongestMagic));
  if (codec.empty()) {
    decoder_ = std::make_unique<Decoder>(std::move(input), codec);
  } else if (codec == "gzip") {
    decoder_ = std::make_unique<GzipDecoder>(std::move(input));
  } else {
    decoder_ = std::make_unique<ArchiveDecoder>(std::move(input), codec);
  }
}

ByteStream::ByteStream(ByteStream&&) noexcept = default;
ByteStream& ByteStream::operator=(ByteStream&&) noexcept = default;
ByteStream::~ByteStream() = default;

std::size_t ByteStream::read(std::span<char> buffer) {
  std::size_t filled = 0;
  while (filled < buffer.size() && !decoder_->finished) filled += decoder_->decode(buffer.subspan(filled));
  return filled;
}

bool ByteStream::is_compressed() const { return !decoder_->codec.empty(); }
ByteStream::Ending ByteStream::ending() const { return decoder_->ending; }
const std::string& ByteStream::damage() const { return decoder_->damage; }
std::uint64_t ByteStream::file_offset() const { return decoder_->input.offset(); }

}  // namespace alhena::detail
