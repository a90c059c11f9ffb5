// A cache file is kMagic, the blocks, a packed Index, and a Trailer. It appears whole or not at all.

#include "preprocess/events/store.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <span>
#include <system_error>
#include <utility>

#include "alhena/core/io/bytes/file.hpp"
#include "preprocess/events/event.hpp"

namespace alhena::events {
namespace {

namespace fs = std::filesystem;

// Raise the version with any change to the layout, or to what a log yields.
constexpr std::string_view kMagic = "Alhena events 1\n";

struct Index {
  std::string stamp;
  Survey survey;
  std::vector<Block> blocks;

  auto fields() { return std::tie(stamp, survey, blocks); }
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
                     fmt::underlying(order));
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
  if (file.size() < kMagic.size() + sizeof(Trailer) || file.read_text(0, kMagic.size()) != kMagic) return {};
  const std::uint64_t index_end = file.size() - sizeof(Trailer);
  Trailer trailer{};
  file.read(index_end, std::as_writable_bytes(std::span(&trailer, 1)));
  const std::string bytes = file.read_text(trailer.index_offset, index_end - trailer.index_offset);
  if (checksum(bytes) != trailer.index_checksum) return {};
  auto index = Unpacker(bytes).take<Index>();
  if (index.stamp != stamp_of(log, order_)) return {};
  for (const Block& block : index.blocks) {
    if (checksum(file.read_text(block.offset, block.size)) != block.checksum) return {};
  }
  return Digest{std::move(index.survey), std::move(index.blocks), file.path()};
} catch (const Error&) {
  return {};
}

Digest Store::add(const std::string& log) {
  // Stamped before it is read, so that a log which grows meanwhile is read again next time.
  const std::string stamp = folder_.empty() ? "" : stamp_of(log, order_);
  if (stamp.empty()) return digest_log(log, order_, [this](std::string_view bytes) { return spill(bytes); });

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
  return digest;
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

std::string Store::read(const Digest& digest, const Block& block) const {
  std::string bytes;
  if (digest.cache_file.empty()) {
    bytes.resize(block.size);
    if (pread(temporary_, bytes.data(), bytes.size(), static_cast<off_t>(block.offset)) < 0) {
      fail_temporary(temporary_folder_, errno);
    }
  } else {
    bytes = detail::InputFile(digest.cache_file).read_text(block.offset, block.size);
  }
  if (checksum(bytes) == block.checksum) return bytes;
  throw Error(fmt::format("{} changed during the run. Run again",
                          digest.cache_file.empty() ? "the temporary file" : digest.cache_file));
}

}  // namespace alhena::events
