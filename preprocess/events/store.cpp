// A cache file is kMagic, the blocks, a packed Index, and a Trailer. It appears whole or not at all.

#include "preprocess/events/store.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <span>
#include <system_error>
#include <utility>

#include "alhena/core/io/bytes/file.hpp"
#include "preprocess/events/event.hpp"
#include "preprocess/events/old_digest.hpp"

namespace alhena::events {
namespace {

namespace fs = std::filesystem;

// Raise the version with any change to the layout, or to what a log yields.
constexpr std::string_view kMagic = "Alhena events 2\n";
constexpr std::string_view kOldMagic = "Alhena events 1\n";

struct Index {
  std::string stamp;
  Survey survey;
  std::vector<Block> blocks;

  auto fields() { return std::tie(stamp, survey, blocks); }
  auto old_fields() { return std::tuple_cat(std::tie(stamp), survey.first_fields(), std::tie(blocks)); }
};

struct Trailer {
  std::uint64_t index_offset;
  std::uint64_t index_checksum;
};

// What must stay the same for a digest to hold. Nothing for a pipe, which cannot be cached.
std::string stamp_of(const std::string& log, DateOrder order) {
  struct stat status {};
  if (stat(log.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return fmt::format("{} {}.{:09} {}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                     static_cast<int>(order));
}

std::string verified(std::string bytes, const Block& block, std::string_view file) {
  if (checksum(bytes) != block.checksum) throw Error(fmt::format("{} changed during the run. Run again", file));
  return bytes;
}

std::string read_block(const detail::InputFile& file, const Block& block) {
  return verified(file.read_text(block.offset, block.size), block, file.path());
}

[[noreturn]] void fail_temporary(const std::string& folder, int code) {
  throw Error(fmt::format("cannot keep a temporary file in {}: {}. Set TMPDIR to a folder with room, or use --cache",
                          folder, std::generic_category().message(code)));
}

}  // namespace

Store::Store(std::string cache_folder, DateOrder order) : folder_(std::move(cache_folder)), order_(order) {
  if (!folder_.empty()) {
    std::error_code error;
    fs::create_directories(folder_, error);
    if (error) throw Error(fmt::format("cannot make the cache folder {}: {}", folder_, error.message()));
    detail::check_writable(fs::path(folder_) / "trial");
  }
  const char* chosen = std::getenv("TMPDIR");
  temporary_folder_ = !folder_.empty() ? folder_ : chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string name = temporary_folder_ + "/alhena-XXXXXX";
  temporary_ = mkstemp(name.data());
  if (temporary_ < 0) fail_temporary(temporary_folder_, errno);
  unlink(name.c_str());
}

Store::~Store() { close(temporary_); }

std::string Store::cache_file(const std::string& log) const {
  std::error_code unknown;
  const std::string name = fs::path(log).filename().string().substr(0, 100);
  return fs::path(folder_) / fmt::format("{}.{:016x}.digest", name, checksum(fs::canonical(log, unknown).string()));
}

std::optional<Digest> Store::find(const std::string& log) const try {
  if (folder_.empty()) return {};
  const detail::InputFile file(cache_file(log));
  const std::string magic = file.read_text(0, kMagic.size());
  const bool is_old = magic == kOldMagic;
  if (file.size() < kMagic.size() + sizeof(Trailer) || (magic != kMagic && !is_old)) return {};
  const std::uint64_t index_end = file.size() - sizeof(Trailer);
  Trailer trailer{};
  file.read(index_end, std::as_writable_bytes(std::span(&trailer, 1)));
  const std::string bytes = file.read_text(trailer.index_offset, index_end - trailer.index_offset);
  if (checksum(bytes) != trailer.index_checksum) return {};
  Index index;
  is_old ? Unpacker(bytes).fill(index.old_fields()) : Unpacker(bytes).fill(index.fields());
  if (index.stamp != stamp_of(log, order_)) return {};
  Digest digest{std::move(index.survey), std::move(index.blocks), file.path(), log};
  const auto read_cached = [&](const Block& block) { return read_block(file, block); };
  if (is_old) return still_holds(digest, read_cached) ? std::optional(std::move(digest)) : std::nullopt;
  std::ranges::for_each(digest.blocks, read_cached);
  return digest;
} catch (const Error&) {
  return {};
}

Digest Store::add(const std::string& log) {
  // Stamped before it is read, so that a log which grows meanwhile is read again next time.
  const std::string stamp = folder_.empty() ? "" : stamp_of(log, order_);
  if (stamp.empty()) return add_temporary(log);

  const std::string path = cache_file(log);
  detail::OutputFile file(path);
  std::uint64_t size = 0;
  const auto append = [&](std::string_view bytes) {
    file.write(bytes);
    return std::exchange(size, size + bytes.size());
  };
  append(kMagic);
  Digest digest = digest_log(log, order_, append);
  std::string index;
  pack(index, Index{stamp, digest.survey, digest.blocks});
  const Trailer trailer{append(index), checksum(index)};
  append(detail::bytes_of(std::span(&trailer, 1)));
  file.commit();
  digest.cache_file = path;
  digest.log = log;
  return digest;
}

Digest Store::add_temporary(const std::string& log) {
  return digest_log(log, order_, [this](std::string_view bytes) { return spill(bytes); });
}

std::uint64_t Store::spill(std::string_view bytes) {
  const std::uint64_t offset = temporary_size_.fetch_add(bytes.size());
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(temporary_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0) fail_temporary(temporary_folder_, errno);
    done += count;
  }
  return offset;
}

std::string Store::read_temporary(const Block& block) const {
  std::string bytes(block.size, '\0');
  if (pread(temporary_, bytes.data(), bytes.size(), static_cast<off_t>(block.offset)) < 0) {
    fail_temporary(temporary_folder_, errno);
  }
  return verified(std::move(bytes), block, "the temporary file");
}

Block Store::find_again(const Digest& digest, const Block& block) {
  const std::lock_guard lock(rereading_);
  std::vector<Block>& blocks = reread_[digest.log];
  if (blocks.empty()) blocks = add_temporary(digest.log).blocks;
  const auto same = std::ranges::find(blocks, block.checksum, &Block::checksum);
  if (same == blocks.end()) throw Error(fmt::format("{} changed during the run. Run again", digest.log));
  return *same;
}

std::string Store::read(const Digest& digest, const Block& block) {
  if (digest.cache_file.empty()) return read_temporary(block);
  try {
    return read_block(detail::InputFile(digest.cache_file), block);
  } catch (const Error&) {
    return read_temporary(find_again(digest, block));
  }
}

}  // namespace alhena::events
