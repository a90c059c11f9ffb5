// What every version of Alhena's file is as an EdgeSource: its description, labels, kinds and extras.
#pragma once

#include <memory>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"

namespace alhena::detail {

class AlhenaSource : public BasicSource {
 public:
  VertexTable vertex_table(IdRange ids) final;
  std::shared_ptr<const AlhenaReader> file() const final { return file_; }

 protected:
  // The extras for edges are left to each version. Does not communicate, and throws Error.
  AlhenaSource(Communicator communicator, std::shared_ptr<const AlhenaReader> file);

  // Adds an extra that has these of the section's items, or bytes, on this rank.
  void add_extra(const alhena_layout::SectionEntry& entry, IdRange items);

  Communicator communicator_;
  std::shared_ptr<const AlhenaReader> file_;
};

}  // namespace alhena::detail
