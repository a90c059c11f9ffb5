// The rows of a Parquet or Arrow table of events. Each row's few useful values are spelled as JSON, so that one reader
// knows the shapes of all eras. Everything here throws Error, which does not name the file.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "alhena/core/io/arrow/parts.hpp"

namespace alhena::events {

class TableRows {
 public:
  // Throws BadFile if it has no actor or no repository.
  TableRows(const std::string& path, detail::ColumnarFormat format);

  // Those of its own columns, and of its folders' that mean something.
  const std::vector<std::string>& names() const { return names_; }

  // Whether no value that is read lies in a struct or a map.
  bool is_flat() const { return is_flat_; }

  std::size_t groups() const { return file_->groups(); }

  // Gives a function that makes its argument the next row of these groups, or else returns false. Any number of
  // threads may each have one.
  std::function<bool(std::string& json)> read(IdRange groups) const;

 private:
  std::unique_ptr<detail::TableFile> file_;
  std::vector<detail::FolderColumn> folders_;
  std::vector<std::string> names_;
  std::vector<detail::ColumnPath> wanted_;
  bool is_flat_ = true;
};

}  // namespace alhena::events
