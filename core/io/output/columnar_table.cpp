#include "alhena/core/io/output/columnar_table.hpp"

#include <algorithm>
#include <optional>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/output/batch_encoder.hpp"
#include "alhena/core/io/output/speller.hpp"

namespace alhena::detail {
namespace {

constexpr std::uint64_t kBatchRows = 1 << 18;  // some megabytes
constexpr std::size_t kWordBytes = sizeof(std::uint64_t);

// A packed batch is a run of parts: its row count, and then each column's values, offsets and validity. A part is its
// size and its bytes, padded to whole words.
void put_part(std::string_view bytes, std::string& packed) {
  const std::uint64_t size = bytes.size();
  (packed += bytes_of(std::span(&size, 1))) += bytes;
  packed.resize(divide_up(packed.size(), kWordBytes) * kWordBytes);
}

template <class T>
std::span<const T> take_part(const char*& next) {
  const auto size = load<std::uint64_t>(next);
  const char* const start = next + kWordBytes;
  next = start + divide_up(size, kWordBytes) * kWordBytes;
  return {reinterpret_cast<const T*>(start), size / sizeof(T)};
}

// False for nothing, and for the infinity of a whole number.
template <class Number>
bool put_number(const Cell& cell, std::string& values) {
  Number number = 0;
  const auto take = [&]<class T>(T value) {
    constexpr bool kFits = std::is_floating_point_v<Number> ? std::is_arithmetic_v<T> : std::is_integral_v<T>;
    if constexpr (kFits) number = static_cast<Number>(value);
    return kFits;
  };
  const bool is_valid = std::visit(take, cell);
  values += bytes_of(std::span(&number, 1));
  return is_valid;
}

class ColumnarTable final : public TableFormat {
 public:
  ColumnarTable(const Communicator& communicator, const Destination& destination, std::vector<OutputColumn> columns,
                const Properties& properties)
      : communicator_(communicator), path_(destination.path), columns_(std::move(columns)) {
    communicator_.agree([&] {
      if (!communicator_.is_root()) return;
      file_.emplace(path_);
      encoder_ = open_batch_encoder(destination.format, columns_, properties,
                                    [this](std::string_view bytes) { file_->write(bytes); });
    });
  }

  void append(IdRange rows) override {
    const auto next_batch = [&] {
      const std::uint64_t end = rows.begin + std::min(kBatchRows, rows.size());
      return rows.size() == 0 ? std::string() : pack({std::exchange(rows.begin, end), end});
    };
    communicator_.funnel(next_batch, [this](std::string_view packed) { encode(packed); });
  }

  Warnings commit() override {
    communicator_.agree([this] {
      if (!encoder_) return;
      encoder_->finish();
      file_->commit();
    });
    return speller_.warnings(communicator_, path_);
  }

 private:
  std::string pack(IdRange rows) {
    std::vector<std::string> parts(columns_.size());
    parallel_tasks(columns_.size(), [&](std::size_t i) { parts[i] = pack_column(columns_[i], rows); });
    const std::uint64_t count = rows.size();
    std::string packed;
    put_part(bytes_of(std::span(&count, 1)), packed);
    for (const std::string& part : parts) packed += part;
    return packed;
  }

  std::string pack_column(const OutputColumn& column, IdRange rows) {
    const bool is_text = column.type == CellType::text;
    std::string values;
    std::vector<std::int64_t> offsets(is_text ? 1 : 0);
    std::vector<std::uint8_t> validity;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const bool is_valid = put_value(column.type, column.cell(rows.begin + i), values);
      if (is_text) offsets.push_back(std::ssize(values));
      if (is_valid) continue;
      validity.resize(divide_up(rows.size(), 8), 0xff);
      validity[i / 8] &= static_cast<std::uint8_t>(~(1U << i % 8));
    }
    std::string packed;
    for (const std::string_view part :
         {bytes_of(std::span(values)), bytes_of(std::span(offsets)), bytes_of(std::span(validity))}) {
      put_part(part, packed);
    }
    return packed;
  }

  bool put_value(CellType type, const Cell& cell, std::string& values) {
    switch (type) {
      case CellType::text: speller_.append(cell, values); return !std::holds_alternative<std::monostate>(cell);
      case CellType::single: return put_number<float>(cell, values);
      case CellType::real: return put_number<double>(cell, values);
      default: return put_number<std::uint64_t>(cell, values);  // a signed number keeps its bits
    }
  }

  // What ranks send each other is a HostArray, and so is aligned.
  void encode(std::string_view packed) {
    const char* next = packed.data();
    const std::uint64_t rows = take_part<std::uint64_t>(next)[0];
    std::vector<ColumnBatch> batches(columns_.size());
    for (ColumnBatch& batch : batches) {
      batch = {take_part<std::byte>(next), take_part<std::int64_t>(next), take_part<std::uint8_t>(next)};
    }
    encoder_->write(rows, batches);
  }

  Communicator communicator_;
  std::string path_;
  std::vector<OutputColumn> columns_;
  Speller speller_{Spelling::utf8};
  std::optional<OutputFile> file_;  // these two on the root
  std::unique_ptr<BatchEncoder> encoder_;
};

}  // namespace

std::unique_ptr<TableFormat> open_columnar_table(const Communicator& communicator, const Destination& destination,
                                                 std::vector<OutputColumn> columns, const Properties& properties) {
  return std::make_unique<ColumnarTable>(communicator, destination, std::move(columns), properties);
}

}  // namespace alhena::detail
