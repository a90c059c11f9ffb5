// One Parquet or Arrow file of an edge list, and runs of its rows that threads read together.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "alhena/core/io/arrow/edge_batch.hpp"
#include "alhena/core/io/arrow/parts.hpp"
#include "alhena/core/io/text/sample.hpp"

namespace alhena::detail {

// Everything here throws Error, which names the file.
class EdgeFile {
 public:
  explicit EdgeFile(const TablePart& part);

  const std::string& path() const { return part_.path; }
  std::size_t groups() const { return file_->groups(); }
  bool may_be_cut() const { return may_be_cut_; }

  // Those of its own columns, and then of its folders'.
  const std::vector<std::string>& names() const { return names_; }
  bool has_numbers(std::size_t column) const;

  // Some rows from the start, with that many of the first columns. A value that could be no end is empty.
  std::vector<SampleRow> first_rows(std::size_t width) const;

  // Unless Alhena wrote it from an undirected graph.
  bool is_directed() const { return property_of(schema_, "alhena.directed") != "false"; }

  // The places among `names` of the source, the target and perhaps the weight.
  void choose(std::vector<std::size_t> columns);

 private:
  friend class EdgeRun;

  const TablePart& part_;
  std::unique_ptr<TableFile> file_;
  Owned<ArrowSchema> schema_;
  bool may_be_cut_ = false;
  std::vector<std::string> names_;
  std::vector<std::string> folder_values_;
  std::vector<std::size_t> chosen_;
};

// Some groups of a file whose columns are chosen. One thread at a time decodes a batch, and then makes edges of it
// while the next decodes, so even one group keeps several busy.
class EdgeRun {
 public:
  EdgeRun(const EdgeFile& file, IdRange groups) : file_(file), groups_(groups) {}

  // Returns once no rows are left to take. Any number of threads may call it.
  void read(LabelDictionary& dictionary);

  // Once they all have returned: the edges in the file's order, and the number of rows.
  std::deque<EdgeChunk>& pieces() { return pieces_; }
  std::uint64_t rows() const { return rows_; }

 private:
  struct Slice {
    std::shared_ptr<const ArrowArray> batch;
    ColumnsOfEdges columns;
    IdRange rows;
    EdgeChunk* piece;
    const EdgeChunk* before;  // the piece of the rows above
  };

  std::optional<Slice> take_slice();
  ColumnsOfEdges columns_of(const ArrowArray& batch) const;

  const EdgeFile& file_;
  IdRange groups_;
  std::mutex mutex_;
  bool has_ended_ = false;
  Owned<ArrowArrayStream> stream_;
  Owned<ArrowSchema> schema_;
  std::shared_ptr<const ArrowArray> batch_;
  IdRange untaken_;  // of the batch's rows
  std::deque<EdgeChunk> pieces_;
  std::uint64_t rows_ = 0;
};

}  // namespace alhena::detail
