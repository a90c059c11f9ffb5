// The plug-in's two halves.
#pragma once

#include "alhena/core/io/arrow/plugin.hpp"

namespace alhena::detail {

class ArrowLibrary final : public ArrowPlugin {
 public:
  std::unique_ptr<TableFile> open(const std::string& path, ColumnarFormat format) const override;
  std::unique_ptr<TableSink> create(ColumnarFormat format, Owned<ArrowSchema> schema,
                                    std::function<void(std::string_view)> put) const override;
};

}  // namespace alhena::detail
