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
#include "alhena/core/io/alhena_layout.hpp"
#include "alhena/core/io/file.hpp"

namespace alhena::detail {

// Streams sections to an OutputFile. The file's bytes do not depend on how the calls to `append` cut them.
class AlhenaWriter {
 public:
  explicit AlhenaWriter(const std::string& path);

  // Ends the section before, if any. See `section` for the names that have a meaning.
  void begin(std::string_view name);
  void append(std::string_view bytes);

  // With no label sections, vertex i is labelled i + first_label. An undirected graph holds each edge once.
  void commit(VertexId vertices, bool directed, std::uint64_t first_label = 0);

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

  const alhena_layout::Summary& summary() const { return summary_; }
  bool has(std::string_view name) const { return find(name) != nullptr; }
  std::uint64_t size(std::string_view name) const;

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
  const alhena_layout::SectionEntry* find(std::string_view name) const;
  void check_preamble() const;
  std::uint64_t read_summary();
  void check_sections(std::uint64_t end) const;

  InputFile file_;
  alhena_layout::Summary summary_;
  std::vector<alhena_layout::SectionEntry> sections_;
};

// Whether the file starts or ends as Alhena's do. Either is enough, so that a damaged one is not taken for Gemini's.
bool looks_like_alhena(const InputFile& file);

}  // namespace alhena::detail
