#include "alhena/core/io/output/table_writer.hpp"

#include <algorithm>

#include "alhena/core/io/bytes/shared_output.hpp"
#include "alhena/core/io/output/columnar_table.hpp"
#include "alhena/core/io/output/packed_file.hpp"
#include "alhena/core/io/output/speller.hpp"

namespace alhena::detail {
namespace {

class DelimitedTable final : public TableFormat {
 public:
  DelimitedTable(const Communicator& communicator, const Destination& destination, std::vector<OutputColumn> columns,
                 const TableStyle& style)
      : communicator_(communicator),
        path_(destination.path),
        columns_(std::move(columns)),
        speller_(spelling_of(destination.format, style)),
        file_(communicator, path_) {
    const bool is_csv = destination.format == OutputFormat::csv;
    std::string head = is_csv ? "" : style.preamble;
    std::vector<OutputColumn> names = columns_;
    for (OutputColumn& column : names) column.cell = [&column](std::uint64_t) { return std::string_view(column.name); };
    if (is_csv || style.has_tsv_header) speller_.append_row(names, 0, head);
    file_.write(head);
  }

  void append(IdRange rows) override {
    file_.gather(
        item_producer(rows, [this](std::uint64_t row, std::string& out) { speller_.append_row(columns_, row, out); }));
  }

  Warnings commit() override {
    file_.commit();
    return speller_.warnings(communicator_, path_);
  }

 private:
  static Spelling spelling_of(OutputFormat format, const TableStyle& style) {
    if (format == OutputFormat::csv) return style.is_edge_list ? Spelling::edge_csv : Spelling::csv;
    return style.is_edge_list ? Spelling::edge_tsv : Spelling::tsv;
  }

  Communicator communicator_;
  std::string path_;
  std::vector<OutputColumn> columns_;
  Speller speller_;
  SharedFile file_;
};

// An object on each line: alone, or in an array.
class JsonTable final : public TableFormat {
 public:
  JsonTable(const Communicator& communicator, const Destination& destination, std::vector<OutputColumn> columns)
      : communicator_(communicator),
        path_(destination.path),
        is_array_(destination.format == OutputFormat::json),
        columns_(std::move(columns)),
        file_(communicator, path_) {
    for (const OutputColumn& column : columns_) {
      std::string key = keys_.empty() ? "{" : ",";
      speller_.append(std::string_view(column.name), key);
      keys_.push_back(key + ':');
    }
    file_.write(is_array_ ? "[" : "");
  }

  void append(IdRange rows) override {
    const HostArray<bool> have_rows = communicator_.all_gather(rows.size() > 0);
    const auto first_rank = std::ranges::find(have_rows, true) - have_rows.begin();
    const bool leads = is_empty_ && first_rank == communicator_.rank();
    is_empty_ &= first_rank == communicator_.size();
    file_.gather(item_producer(rows, [&](std::uint64_t row, std::string& out) {
      if (is_array_) out += leads && row == rows.begin ? "\n" : ",\n";
      append_object(row, out);
      if (!is_array_) out += '\n';
    }));
  }

  Warnings commit() override {
    file_.write(is_array_ ? "\n]\n" : "");
    file_.commit();
    return speller_.warnings(communicator_, path_);
  }

 private:
  void append_object(std::uint64_t row, std::string& out) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      out += keys_[i];
      const Cell cell = columns_[i].cell(row);
      if (!is_definite(cell)) {
        out += "null";
        continue;
      }
      const std::string_view quote = columns_[i].type == CellType::integer_label ? "\"" : "";
      speller_.append(cell, out += quote);
      out += quote;
    }
    out += '}';
  }

  Communicator communicator_;
  std::string path_;
  bool is_array_;
  bool is_empty_ = true;
  std::vector<OutputColumn> columns_;
  std::vector<std::string> keys_;  // each with the punctuation round it
  Speller speller_{Spelling::json};
  SharedFile file_;
};

}  // namespace

TableWriter::TableWriter(const Communicator& communicator, const Destination& destination,
                         std::vector<OutputColumn> columns, const TableStyle& style) {
  const OutputFormat format = destination_of(destination.path, Contents::table, destination.format).format;
  if (is_columnar(format)) {
    format_ = open_columnar_table(communicator, destination, std::move(columns), style.properties);
  } else if (format == OutputFormat::json || format == OutputFormat::jsonl) {
    format_ = std::make_unique<JsonTable>(communicator, destination, std::move(columns));
  } else {
    format_ = std::make_unique<DelimitedTable>(communicator, destination, std::move(columns), style);
  }
}

Warnings write_table(const Communicator& communicator, const Destination& destination,
                     std::vector<OutputColumn> columns, IdRange rows, const TableStyle& style) {
  TableWriter writer(communicator, destination, std::move(columns), style);
  writer.append(rows);
  return writer.commit();
}

}  // namespace alhena::detail
