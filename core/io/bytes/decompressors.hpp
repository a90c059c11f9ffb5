// The codecs' own libraries, behind one call. Each gives out every byte as soon as it is decoded, so a file that is cut
// loses nothing that could be had.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

namespace alhena::detail {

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
