#include "alhena/core/io/arrow/batch_builder.hpp"

#include <deque>
#include <memory>
#include <string>
#include <utility>

namespace alhena::detail {
namespace {

// What a schema or an array points to. Each member has its own, as a consumer may take one and release the rest.
template <class Struct, class Contents>
struct Exported {
  Contents contents;
  std::deque<Owned<Struct>> members;
  std::vector<Struct*> addresses;
  std::vector<const void*> buffers;

  void add(Owned<Struct> member) { addresses.push_back(&members.emplace_back(std::move(member))); }

  // Completes `fields`, which then own `held`.
  static Owned<Struct> give(std::unique_ptr<Exported> held, Struct fields) {
    fields.n_children = std::ssize(held->addresses);
    fields.children = held->addresses.data();
    fields.private_data = held.release();
    fields.release = [](Struct* released) {
      delete static_cast<Exported*>(released->private_data);
      released->release = nullptr;
    };
    Owned<Struct> owned;
    static_cast<Struct&>(owned) = fields;
    return owned;
  }
};

const char* format_of(CellType type) {
  switch (type) {
    case CellType::text: return "U";
    case CellType::natural: return "L";
    case CellType::single: return "f";
    case CellType::real: return "g";
    default: return "l";
  }
}

std::string metadata_of(const Properties& properties) {
  std::string bytes;
  const auto put_count = [&](std::size_t count) {
    const auto narrow = static_cast<std::int32_t>(count);
    bytes.append(reinterpret_cast<const char*>(&narrow), sizeof narrow);
  };
  put_count(properties.size());
  for (const auto& [key, value] : properties) {
    for (const std::string* text : {&key, &value}) {
      put_count(text->size());
      bytes += *text;
    }
  }
  return bytes;
}

}  // namespace

Owned<ArrowSchema> export_schema(std::span<const OutputColumn> columns, const Properties& properties) {
  using Schema = Exported<ArrowSchema, std::string>;
  auto table = std::make_unique<Schema>();
  for (const OutputColumn& column : columns) {
    auto member = std::make_unique<Schema>();
    member->contents = column.name;
    const ArrowSchema fields{
        .format = format_of(column.type), .name = member->contents.c_str(), .flags = ARROW_FLAG_NULLABLE};
    table->add(Schema::give(std::move(member), fields));
  }
  table->contents = metadata_of(properties);
  const ArrowSchema fields{.format = "+s", .name = "", .metadata = table->contents.data()};
  return Schema::give(std::move(table), fields);
}

BatchBuilder::BatchBuilder(std::span<const OutputColumn> columns) : columns_(columns.size()) {
  for (const OutputColumn& column : columns) types_.push_back(column.type);
}

void BatchBuilder::append(std::span<const ColumnBatch> columns, IdRange rows) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const ColumnBatch& from = columns[i];
    Buffers& to = columns_[i];
    const std::size_t width = types_[i] == CellType::single ? sizeof(float) : sizeof(double);
    const auto start_of = [&](std::size_t row) {
      return types_[i] == CellType::text ? from.offsets[row] : static_cast<std::int64_t>(row * width);
    };
    const std::int64_t shift = std::ssize(to.values) - start_of(rows.begin);
    to.values.insert(to.values.end(), from.values.begin() + start_of(rows.begin),
                     from.values.begin() + start_of(rows.end));
    to.validity.resize(divide_up(rows_ + rows.size(), 8), 0xff);
    for (std::size_t row = rows.begin, place = rows_; row < rows.end; ++row, ++place) {
      if (types_[i] == CellType::text) to.offsets.push_back(from.offsets[row + 1] + shift);
      if (from.validity.empty() || (from.validity[row / 8] >> row % 8 & 1) != 0) continue;
      to.validity[place / 8] ^= static_cast<std::uint8_t>(1 << place % 8);
      ++to.nulls;
    }
  }
  rows_ += rows.size();
}

Owned<ArrowArray> BatchBuilder::take() {
  using Array = Exported<ArrowArray, Buffers>;
  const auto length = static_cast<std::int64_t>(std::exchange(rows_, 0));
  const auto give = [length](std::unique_ptr<Array> array) {
    const ArrowArray fields{.length = length,
                            .null_count = array->contents.nulls,
                            .n_buffers = std::ssize(array->buffers),
                            .buffers = array->buffers.data()};
    return Array::give(std::move(array), fields);
  };
  auto table = std::make_unique<Array>();
  table->buffers = {nullptr};
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    auto member = std::make_unique<Array>();
    const Buffers& own = member->contents = std::exchange(columns_[i], {});
    member->buffers.push_back(own.nulls == 0 ? nullptr : own.validity.data());
    if (types_[i] == CellType::text) member->buffers.push_back(own.offsets.data());
    member->buffers.push_back(own.values.data());
    table->add(give(std::move(member)));
  }
  return give(std::move(table));
}

}  // namespace alhena::detail
