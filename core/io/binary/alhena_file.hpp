// Alhena's graph file as named sections, for one process. Everything here throws Error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/base/types.hpp"
#include "alhena/core/io/binary/alhena_layout.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::detail {

// Streams sections to an OutputFile. The file's bytes do not depend on how the calls to `append` cut them.
class AlhenaWriter {
 public:
  explicit AlhenaWriter(const std::string& path, std::uint32_t version = alhena_layout::kVersion);

  // Ends the section before, if any. See `section` for the names that have a meaning.
  void begin(std::string_view name, Per per = Per::graph, std::size_t item_bytes = 0);
  void append(std::string_view bytes);

  // With no label sections, vertex i is labelled i + first_label. An undirected edge counts once.
  void commit(VertexId vertices, EdgeCount edges, bool directed, std::uint64_t first_label = 0);

 private:
  void write(std::string_view bytes);
  void write_blocks(std::string_view bytes);
  void end_section();

  OutputFile file_;
  std::uint64_t offset_ = 0;
  alhena_layout::Summary summary_;
  std::vector<alhena_layout::SectionEntry> sections_;
  std::string partial_block_;
  std::vector<std::uint64_t> checksums_;  // of the open section
};

class AlhenaReader {
 public:
  // Checks all but the contents of the sections.
  explicit AlhenaReader(const std::string& path);

  const std::string& path() const { return file_.path(); }
  const InputFile& input() const { return file_; }
  std::uint32_t version() const { return version_; }
  const alhena_layout::Summary& summary() const { return summary_; }
  const std::vector<alhena_layout::SectionEntry>& sections() const { return sections_; }
  const alhena_layout::SectionEntry* find(std::string_view name) const;
  bool has(std::string_view name) const { return find(name) != nullptr; }
  std::uint64_t size(std::string_view name) const;

  // For each edge: 0, or those of a float or a double.
  std::size_t weight_bytes() const;

  // Consecutive bytes of a section, for threads to read in parts. Call `require_unchanged` after the last.
  class Run {
   public:
    Run(const AlhenaReader& reader, std::string_view name, IdRange bytes);

    // Reads and verifies the section's bytes from `first` on, which lie in the run.
    void read(std::uint64_t first, std::span<std::byte> into) const;

    // Verifies the blocks that hold some bytes of a section that is mapped whole.
    void verify(const void* section, IdRange bytes) const;

   private:
    void verify_blocks(std::uint64_t first, std::span<const std::byte> blocks) const;
    void read_blocks(std::uint64_t first, std::span<std::byte> into) const;

    const AlhenaReader& reader_;
    const alhena_layout::SectionEntry* entry_;
    std::uint64_t first_block_;
    std::vector<std::uint64_t> checksums_;
  };

  // A section where the system caches it, not yet verified, or nothing if it cannot be had so. If the file is then cut,
  // using the items raises SIGBUS, and if it is overwritten they change.
  template <class T>
  HostArray<T> map(std::string_view name) const {
    void* const items = map_items(name);
    return items == nullptr ? HostArray<T>() : HostArray<T>(Mapped{}, items, size(name) / sizeof(T));
  }

  // A file that is overwritten brings its own checksums, so those alone would let two graphs mix.
  void require_unchanged() const;

  // Bytes of a section, which lie in `buffer`. All threads read and verify the blocks that hold them.
  std::span<const std::byte> read(std::string_view name, std::uint64_t first, std::uint64_t bytes,
                                  HostArray<std::byte>& buffer) const;

  template <class T>
  std::span<const T> read_items(std::string_view name, IdRange items, HostArray<std::byte>& buffer) const {
    const auto bytes = read(name, items.begin * sizeof(T), items.size() * sizeof(T), buffer);
    return {reinterpret_cast<const T*>(bytes.data()), items.size()};
  }

  // Throws unless the section holds exactly `count` items.
  void require_items(std::string_view name, std::uint64_t count, std::size_t item_bytes) const;

  [[noreturn]] void damaged(std::string_view cause) const;

 private:
  void* map_items(std::string_view name) const;
  std::uint32_t read_version() const;
  std::uint64_t read_summary();
  void check_sections(std::uint64_t end) const;

  InputFile file_;
  std::uint32_t version_;
  alhena_layout::Summary summary_;
  std::vector<alhena_layout::SectionEntry> sections_;
};

std::string_view name_of(const alhena_layout::SectionEntry& entry);

// False for the sections that hold the edges, labels, kinds and provenance.
bool is_extra(std::string_view name);

// Whether the file starts or ends as Alhena's do. Either is enough, so that a damaged one is not taken for Gemini's.
bool looks_like_alhena(const InputFile& file);

}  // namespace alhena::detail
