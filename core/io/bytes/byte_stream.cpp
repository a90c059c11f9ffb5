#include "alhena/core/io/bytes/byte_stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/bytes/decompressors.hpp"

namespace alhena::detail {
namespace {

using namespace std::string_view_literals;
using Ending = ByteStream::Ending;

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
  if (head.starts_with("\x1f\x8b")) return "gzip";
  if (head.starts_with("\xfd\x37zXZ\0"sv)) return "xz";
  const bool is_skippable_frame = head.size() >= 4 && head[0] >> 4 == 5 && head.substr(1, 3) == "\x2a\x4d\x18";
  if (head.starts_with("\x28\xb5\x2f\xfd") || is_skippable_frame) return "zstd";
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

// Members, frames or streams of one codec, one after another.
class MemberDecoder final : public ByteStream::Decoder {
 public:
  MemberDecoder(Input file, std::string_view codec_name)
      : Decoder(std::move(file), codec_name), member_(start_decompressing(codec)) {}

  std::size_t decode(std::span<char> out) override {
    const std::string_view given = input.peek();
    const std::size_t room = std::min<std::size_t>(out.size(), std::size_t{1} << 30);
    const Decompressor::Step step = member_->step(given, out.first(room));
    input.skip(given.size() - step.input_left);
    const std::size_t count = room - step.room_left;
    if (step.is_corrupt) {
      finish(Ending::corrupt);
    } else if (step.has_ended) {
      end_member();
    } else if (given.empty() && count == 0) {
      finish(Ending::truncated);
    }
    return count;
  }

 private:
  // Zeros after a member are padding, as they are to gzip itself.
  void end_member() {
    while (input.peek().starts_with('\0')) input.skip(1);
    const std::string_view next = input.peek(kLongestMagic);
    if (next.empty()) return finish(Ending::clean);
    if (codec_of(next) != codec) return finish(Ending::truncated, "is followed by other data at");
    member_ = start_decompressing(codec);
  }

  std::unique_ptr<Decompressor> member_;
};

}  // namespace

ByteStream::ByteStream(const std::string& path) {
  Input input(path);
  const std::string_view codec = codec_of(input.peek(kLongestMagic));
  if (codec.empty()) {
    decoder_ = std::make_unique<Decoder>(std::move(input), codec);
  } else {
    decoder_ = std::make_unique<MemberDecoder>(std::move(input), codec);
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
