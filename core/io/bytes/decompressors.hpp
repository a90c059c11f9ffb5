// The codecs' own libraries, behind one call. Each gives out every byte as soon as it is decoded, so a file that is cut
// loses nothing that could be had.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace alhena::detail {

// ISA-L, xz and bzip2 name these fields as zlib does, whether they pack or unpack.
template <class Stream>
void point_at(Stream& stream, std::string_view input, std::span<char> room) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(const_cast<char*>(input.data()));
  stream.avail_in = static_cast<std::uint32_t>(input.size());
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(room.data());
  stream.avail_out = static_cast<std::uint32_t>(room.size());
}

// Of one member of a gzip file, one frame of zstd, or one stream of xz or bzip2.
class Decompressor {
 public:
  struct Step {
    std::size_t input_left;
    std::size_t room_left;
    bool has_ended;
    bool is_corrupt;
  };

  Decompressor() = default;
  Decompressor(const Decompressor&) = delete;
  Decompressor& operator=(const Decompressor&) = delete;
  virtual ~Decompressor() = default;

  // Goes as far as the input and the room allow. Both are under 4 GiB. Throws std::bad_alloc.
  virtual Step step(std::string_view input, std::span<char> room) = 0;
};

// `codec` is "gzip", "xz", "zstd" or "bzip2".
std::unique_ptr<Decompressor> start_decompressing(std::string_view codec);

}  // namespace alhena::detail
