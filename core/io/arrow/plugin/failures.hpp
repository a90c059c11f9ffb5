// Arrow reports failures as statuses, and Parquet as exceptions too. Both become Errors.
#pragma once

#include <arrow/result.h>

#include <string>
#include <utility>

#include "alhena/core/base/error.hpp"

namespace alhena::detail {

inline void check(const arrow::Status& status) {
  if (!status.ok()) throw Error(status.message(), status.IsOutOfMemory() ? ErrorKind::memory : ErrorKind::other);
}

template <class T>
T checked(arrow::Result<T> result) {
  check(result.status());
  return std::move(result).ValueUnsafe();
}

// Runs `read`, and says what its failure means for the file.
template <class Read>
auto blaming_the_file(const Read& read) {
  try {
    return read();
  } catch (const std::exception& error) {
    const std::string detail = error.what();
    const std::string first_line = detail.substr(0, detail.find('\n'));
    const bool is_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
                           detail.find("alloc") != detail.npos || detail.find("MemoryPool") != detail.npos;
    throw Error(is_memory
                    ? "it is damaged, or needs more memory than is left (" + first_line + ")"
                    : "it is damaged, cut short or of an unknown kind (" + first_line + "). Copy or export it again",
                ErrorKind::input);
  }
}

}  // namespace alhena::detail
