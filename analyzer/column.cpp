#include "alhena/analyzer/column.hpp"

namespace alhena {

Column::Column(ColumnInfo info, Values values, std::shared_ptr<const void> owner)
    : info_(std::move(info)), values_(values), owner_(std::move(owner)) {}

Column Column::described(ColumnInfo info) const { return {std::move(info), values_, owner_}; }

void Column::refuse_type() const {
  throw Error("the column " + info_.name + " holds values of another type", ErrorKind::argument);
}

}  // namespace alhena
