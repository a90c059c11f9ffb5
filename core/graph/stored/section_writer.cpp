#include "alhena/core/graph/stored/section_writer.hpp"

#include <utility>
#include <vector>

#include "alhena/core/comm/running_sum.hpp"
#include "alhena/core/io/bytes/shared_output.hpp"

namespace alhena::detail {

SectionWriter::SectionWriter(Communicator communicator, const std::string& path)
    : communicator_(std::move(communicator)) {
  on_root([&] { writer_.emplace(path); });
}

void SectionWriter::on_root(const std::function<void()>& work) const {
  communicator_.agree(communicator_.is_root() ? work : [] {});
}

void SectionWriter::end_bits() {
  if (std::exchange(bits_, 0) > 0) writer_->append(std::string(1, static_cast<char>(std::exchange(byte_, 0))));
}

void SectionWriter::begin(std::string_view name, Per per, std::size_t item_bytes) {
  on_root([&] {
    end_bits();
    writer_->begin(name, per, item_bytes);
  });
}

void SectionWriter::append(const Producer& produce) {
  communicator_.funnel(produce, [&](std::string_view piece) { writer_->append(piece); });
}

void SectionWriter::append_bits(const Producer& produce) {
  communicator_.funnel(produce, [&](std::string_view piece) {
    std::string packed;
    for (const char bit : piece) {
      byte_ |= static_cast<unsigned>(bit) << bits_;
      bits_ = (bits_ + 1) % 8;
      if (bits_ == 0) packed += static_cast<char>(std::exchange(byte_, 0));
    }
    writer_->append(packed);
  });
}

void SectionWriter::write(const ExtraSection& section) {
  begin(section.name, section.per, section.item_bytes);
  append(Producer(section.produce));  // a copy starts from the beginning
}

void SectionWriter::write(const VertexTable& table) {
  const IdRange ids = table.labels.ids();
  if (!table.labels.is_numbered()) {
    std::vector<std::uint64_t> ends;
    std::uint64_t bytes = 0;
    for (VertexId id = ids.begin; id < ids.end; ++id) ends.push_back(bytes += table.labels.view(id).size());
    const std::uint64_t before = running_sum(communicator_, bytes).before;
    for (std::uint64_t& end : ends) end += before;
    begin(section::kLabelText);
    append(item_producer(ids, [&](VertexId id, std::string& out) { out += table.labels.view(id); }));
    begin(section::kLabelEnds, Per::vertex, sizeof(std::uint64_t));
    append(bytes_producer(bytes_of(std::span(ends))));
  }
  if (!table.kind_names.empty()) {
    begin(section::kKindNames);
    append(item_producer({0, communicator_.is_root() ? table.kind_names.size() : 0},
                         [&](std::size_t i, std::string& out) { out += table.kind_names[i] + '\n'; }));
    begin(section::kKinds, Per::vertex, 1);
    append(bytes_producer(bytes_of(std::span(table.kinds))));
  }
}

void SectionWriter::commit(VertexId vertices, EdgeCount edges, bool directed, std::uint64_t first_label) {
  on_root([&] {
    end_bits();
    writer_->commit(vertices, edges, directed, first_label);
  });
}

}  // namespace alhena::detail
