#include "alhena/core/io/binary/alhena_file.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>  // picks the processor's widest vectors
#endif

#include <algorithm>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail {

using namespace alhena_layout;

std::uint64_t alhena_layout::checksum(std::string_view bytes, std::uint64_t offset) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), offset);
}

namespace {

// A task's blocks are still in the core's own cache when it hashes them.
constexpr std::uint64_t kTaskBytes = 1 << 18;
constexpr std::uint32_t kMaxBlockBytes = 1 << 26;
constexpr std::uint64_t kMaxSections = 1 << 16;

template <class T>
std::string_view record_bytes(const T& record) {
  return bytes_of(std::span(&record, 1));
}

template <class T>
T read_record(const InputFile& file, std::uint64_t offset) {
  T record;
  file.read(offset, std::as_writable_bytes(std::span(&record, 1)));
  return record;
}

// Version 1 does not record what a section has an item for.
void describe_items(SectionEntry& entry) {
  const std::string_view name = name_of(entry);
  entry.per = name == section::kGitHubIds || name == section::kGitHubPoints ? Per::vertex
              : name == section::kGitHubDiscussion                          ? Per::edge
                                                                            : Per::graph;
  entry.item_bytes = entry.per == Per::vertex ? sizeof(std::uint64_t) : entry.per == Per::edge ? 1 : 0;
}

bool starts_with_magic(const InputFile& file) {
  const std::string start = file.read_text(0, sizeof kMagic);
  return start.size() >= 4 && record_bytes(kMagic).starts_with(start);
}

bool ends_with_magic(const InputFile& file) {
  return file.size() >= sizeof kEndMagic && read_record<Magic>(file, file.size() - sizeof kEndMagic) == kEndMagic;
}

}  // namespace

std::string_view name_of(const SectionEntry& entry) {
  const std::string_view padded(entry.name.data(), entry.name.size());
  return padded.substr(0, padded.find('\0'));
}

bool is_extra(std::string_view name) {
  using namespace section;
  constexpr std::array kOwn{kEdges,      kFloatWeights,  kDoubleWeights, kOut.degrees, kOut.neighbours, kOut.weights,
                            kIn.degrees, kIn.neighbours, kIn.weights,    kReversed,    kOrder,          kLabelText,
                            kLabelEnds,  kKindNames,     kKinds,         kFacts,       kWeightMeaning};
  return std::ranges::find(kOwn, name) == kOwn.end();
}

bool looks_like_alhena(const InputFile& file) { return starts_with_magic(file) || ends_with_magic(file); }

AlhenaWriter::AlhenaWriter(const std::string& path, std::uint32_t version) : file_(path) {
  write(record_bytes(Preamble{.version = version, .inverted_version = ~version}));
}

void AlhenaWriter::write(std::string_view bytes) {
  file_.write(bytes);
  offset_ += bytes.size();
}

void AlhenaWriter::begin(std::string_view name, Per per, std::size_t item_bytes) {
  end_section();
  SectionEntry entry{.offset = offset_, .per = per, .item_bytes = static_cast<std::uint16_t>(item_bytes)};
  const bool repeated = std::ranges::any_of(sections_, [&](const auto& other) { return name_of(other) == name; });
  if (name.empty() || name.size() > entry.name.size() || repeated) {
    throw Error(fmt::format("a section needs a name of its own, of 1 to {} bytes: '{}'", entry.name.size(), name));
  }
  std::ranges::copy(name, entry.name.begin());
  sections_.push_back(entry);
}

void AlhenaWriter::write_blocks(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += summary_.block_bytes) {
    checksums_.push_back(checksum(bytes.substr(at, summary_.block_bytes), offset_ + at));
  }
  write(bytes);
}

void AlhenaWriter::append(std::string_view bytes) {
  if (sections_.empty()) throw Error("a section must begin before bytes are appended");
  sections_.back().bytes += bytes.size();
  const std::size_t block = summary_.block_bytes;
  const std::string_view filling = bytes.substr(0, block - partial_block_.size());
  partial_block_ += filling;
  if (partial_block_.size() < block) return;
  write_blocks(partial_block_);
  bytes.remove_prefix(filling.size());
  const std::size_t whole = bytes.size() / block * block;
  write_blocks(bytes.substr(0, whole));
  partial_block_ = bytes.substr(whole);
}

void AlhenaWriter::end_section() {
  write_blocks(partial_block_);
  write(bytes_of(std::span(checksums_)));
  partial_block_.clear();
  checksums_.clear();
}

void AlhenaWriter::commit(VertexId vertices, EdgeCount edges, bool directed, std::uint64_t first_label) {
  end_section();
  summary_.vertices = vertices;
  summary_.edges = edges;
  summary_.first_label = first_label;
  summary_.directed = directed ? 1 : 0;
  summary_.sections = static_cast<std::uint32_t>(sections_.size());
  std::string tail = std::string(record_bytes(summary_)).append(bytes_of(std::span(sections_)));
  tail += record_bytes(Trailer{offset_, checksum(tail, offset_)});
  write(tail);
  file_.commit();
}

AlhenaReader::AlhenaReader(const std::string& path) : file_(path), version_(read_version()) {
  check_sections(read_summary());
}

void AlhenaReader::require_unchanged() const {
  if (!file_.has_changed()) return;
  throw Error(fmt::format("{} changed while it was being read. Run again, and leave it as it is until the end", path()),
              ErrorKind::damaged);
}

void AlhenaReader::damaged(std::string_view cause) const {
  require_unchanged();
  throw Error(fmt::format("{} is damaged: {}. Copy it or make it again", path(), cause), ErrorKind::damaged);
}

std::uint32_t AlhenaReader::read_version() const {
  if (!starts_with_magic(file_)) {
    if (ends_with_magic(file_)) damaged("the magic number at offset 0 is wrong");
    throw Error(fmt::format("{} is not an Alhena file: it lacks the magic number. Try another --format", path()),
                ErrorKind::input);
  }
  if (file_.size() >= sizeof(Preamble)) {
    const auto preamble = read_record<Preamble>(file_, 0);
    if (preamble.version != ~preamble.inverted_version || preamble.version == 0) {
      damaged("the version at offset 8 fails its check");
    }
    if (preamble.version > kVersion) {
      throw Error(fmt::format("{} has format version {}, and this Alhena reads up to version {}. Use a newer Alhena",
                              path(), preamble.version, kVersion),
                  ErrorKind::input);
    }
  }
  if (file_.size() < sizeof(Preamble) + sizeof(Summary) + sizeof(Trailer) || !ends_with_magic(file_)) {
    throw Error(fmt::format("{} is cut short or damaged: its {} bytes lack the closing mark. Copy it or make it again",
                            path(), file_.size()),
                ErrorKind::damaged);
  }
  return read_record<Preamble>(file_, 0).version;
}

// Returns where the summary starts.
std::uint64_t AlhenaReader::read_summary() {
  const std::uint64_t end = file_.size() - sizeof(Trailer);
  const auto trailer = read_record<Trailer>(file_, end);
  const std::uint64_t start = trailer.summary_offset;
  if (start > end - sizeof(Summary) || end - start > sizeof(Summary) + kMaxSections * sizeof(SectionEntry)) {
    damaged(fmt::format("the trailer at offset {} points to no section table", end));
  }
  const std::string bytes = file_.read_text(start, end - start);
  if (checksum(bytes, start) != trailer.summary_checksum) {
    damaged(fmt::format("the section table at offset {} fails its checksum", start));
  }
  summary_ = load<Summary>(bytes.data());
  if (bytes.size() != sizeof(Summary) + summary_.sections * sizeof(SectionEntry) || summary_.directed > 1 ||
      !std::has_single_bit(summary_.block_bytes) || summary_.block_bytes < 8 || summary_.block_bytes > kMaxBlockBytes) {
    damaged(fmt::format("the summary at offset {} is not valid", start));
  }
  for (std::size_t at = sizeof(Summary); at < bytes.size(); at += sizeof(SectionEntry)) {
    sections_.push_back(load<SectionEntry>(&bytes[at]));
    if (version_ == 1) describe_items(sections_.back());
  }
  return start;
}

void AlhenaReader::check_sections(std::uint64_t end) const {
  for (const SectionEntry& entry : sections_) {
    if (entry.offset > end || entry.bytes > end ||
        entry.bytes + divide_up(entry.bytes, summary_.block_bytes) * sizeof(std::uint64_t) > end - entry.offset) {
      damaged(fmt::format("section '{}' claims more bytes than the file has", name_of(entry)));
    }
    if (name_of(entry).empty() || find(name_of(entry)) != &entry || entry.per > Per::edge ||
        (entry.per != Per::graph && entry.item_bytes == 0)) {
      damaged(fmt::format("the entry of section '{}' is not valid", name_of(entry)));
    }
    const bool is_known =
        !is_extra(name_of(entry)) || name_of(entry) == section::kGitHubIds || name_of(entry) == section::kGitHubPoints;
    if (entry.essential != 0 && !is_known) {
      throw Error(fmt::format("{} cannot be read without its section '{}', which is unknown here. Use a newer Alhena",
                              path(), name_of(entry)),
                  ErrorKind::input);
    }
  }
}

const SectionEntry* AlhenaReader::find(std::string_view name) const {
  const auto found = std::ranges::find(sections_, name, name_of);
  return found == sections_.end() ? nullptr : &*found;
}

std::uint64_t AlhenaReader::size(std::string_view name) const { return has(name) ? find(name)->bytes : 0; }

std::size_t AlhenaReader::weight_bytes() const {
  if (version_ == 1)
    return has(section::kDoubleWeights) ? sizeof(double) : has(section::kFloatWeights) ? sizeof(float) : 0;
  const SectionEntry* const weights = find(section::kOut.weights);
  if (weights == nullptr) return 0;
  if (weights->item_bytes != sizeof(float) && weights->item_bytes != sizeof(double)) {
    damaged(fmt::format("its weights have {} bytes each", weights->item_bytes));
  }
  return weights->item_bytes;
}

void AlhenaReader::require_items(std::string_view name, std::uint64_t count, std::size_t item_bytes) const {
  if (size(name) % item_bytes != 0 || size(name) / item_bytes != count) {
    damaged(fmt::format("section '{}' has {} bytes, for {} items of {}", name, size(name), count, item_bytes));
  }
}

void* AlhenaReader::map_items(std::string_view name) const {
  const SectionEntry* const entry = find(name);
  const bool is_aligned = entry != nullptr && entry->item_bytes > 0 && entry->offset % entry->item_bytes == 0;
  return is_aligned ? file_.map(entry->offset, entry->bytes) : nullptr;
}

AlhenaReader::Run::Run(const AlhenaReader& reader, std::string_view name, IdRange bytes)
    : reader_(reader), entry_(reader.find(name)), first_block_(bytes.begin / reader.summary_.block_bytes) {
  if (bytes.size() == 0) return;
  if (bytes.begin > bytes.end || bytes.end > reader.size(name)) {
    reader.damaged(fmt::format("section '{}' lacks {} bytes at its offset {}", name, bytes.size(), bytes.begin));
  }
  checksums_.resize(divide_up(bytes.end, reader.summary_.block_bytes) - first_block_);
  reader.file_.read(entry_->offset + entry_->bytes + first_block_ * sizeof(std::uint64_t),
                    std::as_writable_bytes(std::span(checksums_)));
}

void AlhenaReader::Run::verify_blocks(std::uint64_t first, std::span<const std::byte> blocks) const {
  const std::uint64_t block = reader_.summary_.block_bytes;
  for (std::uint64_t at = 0; at < blocks.size(); at += block) {
    const std::uint64_t offset = entry_->offset + first + at;
    if (checksum(bytes_of(blocks).substr(at, block), offset) != checksums_[(first + at) / block - first_block_]) {
      reader_.damaged(
          fmt::format("the block at offset {}, in section '{}', fails its checksum", offset, name_of(*entry_)));
    }
  }
}

void AlhenaReader::Run::verify(const void* section, IdRange bytes) const {
  const std::uint64_t block = reader_.summary_.block_bytes;
  const IdRange whole{bytes.begin / block * block, std::min(divide_up(bytes.end, block) * block, entry_->bytes)};
  verify_blocks(whole.begin, {static_cast<const std::byte*>(section) + whole.begin, whole.size()});
}

void AlhenaReader::Run::read_blocks(std::uint64_t first, std::span<std::byte> into) const {
  reader_.file_.read(entry_->offset + first, into);
  verify_blocks(first, into);
}

// Whole blocks go straight to their place.
void AlhenaReader::Run::read(std::uint64_t first, std::span<std::byte> into) const {
  const std::uint64_t block = reader_.summary_.block_bytes;
  while (!into.empty()) {
    const std::uint64_t lead = first % block;
    std::size_t taken = into.size() / block * block;
    if (lead == 0 && taken > 0) {
      read_blocks(first, into.first(taken));
    } else {
      HostArray<std::byte> whole(std::min(block, entry_->bytes - (first - lead)));
      read_blocks(first - lead, whole);
      taken = std::min<std::size_t>(whole.size() - lead, into.size());
      std::copy_n(whole.begin() + lead, taken, into.begin());
    }
    first += taken;
    into = into.subspan(taken);
  }
}

std::span<const std::byte> AlhenaReader::read(std::string_view name, std::uint64_t first, std::uint64_t bytes,
                                              HostArray<std::byte>& buffer) const {
  const Run run(*this, name, {first, first + bytes});
  if (buffer.size() < bytes) buffer = HostArray<std::byte>(bytes);
  const std::uint64_t step = std::max<std::uint64_t>(summary_.block_bytes, kTaskBytes);
  const std::uint64_t start = first / step * step;
  parallel_tasks(divide_up(first + bytes - start, step), [&](std::size_t task) {
    const IdRange part{std::max(first, start + task * step), std::min(first + bytes, start + (task + 1) * step)};
    run.read(part.begin, std::span(buffer).subspan(part.begin - first, part.size()));
  });
  require_unchanged();
  return std::span(buffer).first(bytes);
}

}  // namespace alhena::detail
