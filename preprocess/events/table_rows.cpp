#include "preprocess/events/table_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "alhena/core/io/arrow/column.hpp"
#include "alhena/core/io/text/fields.hpp"
#include "preprocess/events/event.hpp"

namespace alhena::events {
namespace {

using detail::ArrowColumn;
using detail::ColumnPath;
using detail::ValueType;

// A payload that is kept as text may have megabytes.
constexpr std::size_t kBatchRows = 2048;

// At the top, which has no name, any that means something. Below it, the keys that JsonRecord looks up.
bool is_wanted(std::string_view parent, std::string_view name) {
  if (parent.empty()) return find_column(name).has_value();
  return detail::is_among(
      name, parent.starts_with("repo") ? "id name owner url" : "id login action repo pull_request merged user");
}

bool has_values(ValueType type) { return type != ValueType::nothing && type != ValueType::other; }

void find_wanted(const ArrowSchema& parent, ColumnPath& path, std::vector<ColumnPath>& found) {
  path.push_back(0);
  for (const ArrowSchema* member : detail::members_of(parent)) {
    if (const ValueType type = detail::type_of(*member); is_wanted(detail::name_of(parent), detail::name_of(*member))) {
      if (type == ValueType::structure) find_wanted(*member, path, found);
      if (type != ValueType::structure && has_values(type)) found.push_back(path);
    }
    ++path.back();
  }
  path.pop_back();
}

void append_string(std::string_view text, std::string& json) {
  json += '"';
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < ' ' || code == '"' || code == '\\') {
      json += fmt::format("\\u{:04x}", code);
    } else {
      json += letter;
    }
  }
  json += '"';
}

// A column of one batch, with those of its members that are wanted.
class JsonColumn {
 public:
  JsonColumn(const ArrowSchema& schema, const ArrowColumn& column)
      : name_(detail::name_of(schema)),
        column_(column),
        is_json_(detail::property_of(schema, "ARROW:extension:name") == "arrow.json") {
    if (column.type() == ValueType::map) {
      const auto entry = detail::members_of(*schema.children[0]);
      for (std::size_t i = 0; i < entry.size(); ++i) members_.emplace_back(*entry[i], column.member(0).member(i));
    } else if (column.type() == ValueType::structure) {
      const auto all = detail::members_of(schema);
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (is_wanted(name_, detail::name_of(*all[i]))) members_.emplace_back(*all[i], column.member(i));
      }
    }
  }

  explicit JsonColumn(const detail::FolderColumn& folder) : name_(folder.name), column_(folder.value) {}

  void add(JsonColumn member) { members_.push_back(std::move(member)); }

  void append(std::size_t row, std::string& json) const {
    ArrowColumn::Digits digits;
    if (column_.type() != ValueType::structure && column_.type() != ValueType::map) {
      const std::string_view text = column_.text(row, digits);
      if (!is_json_ && !text.starts_with('{')) return append_string(text, json);
      json += text;
      return;
    }
    json += '{';
    if (column_.type() == ValueType::structure) {
      for (const JsonColumn& member : members_) member.append_pair(member.name_, row, json);
    } else if (members_[0].column_.type() == ValueType::text) {
      const IdRange entries = column_.entries(row);
      for (std::size_t entry = entries.begin; entry < entries.end; ++entry) {
        const std::string_view key = members_[0].column_.text(entry, digits);
        if (is_wanted(name_, key)) members_[1].append_pair(key, entry, json);
      }
    }
    json += '}';
  }

 private:
  void append_pair(std::string_view key, std::size_t row, std::string& json) const {
    if (!has_values(column_.type()) || column_.is_null(row)) return;
    if (json.back() != '{') json += ',';
    append_string(key, json);
    json += ':';
    append(row, json);
  }

  std::string_view name_;
  ArrowColumn column_;
  bool is_json_ = false;
  std::vector<JsonColumn> members_;  // of a map, its keys and its values
};

class RowCursor {
 public:
  RowCursor(detail::Owned<ArrowArrayStream> stream, const std::vector<detail::FolderColumn>& folders)
      : stream_(std::move(stream)), schema_(detail::schema_of(stream_)), folders_(folders) {}

  bool next(std::string& json) {
    while (row_ == batch_.length) {
      row_ = 0;
      batch_ = detail::next_batch(stream_);
      if (!batch_) return false;
      record_.emplace(schema_, ArrowColumn(schema_, batch_));
      for (const detail::FolderColumn& folder : folders_) record_->add(JsonColumn(folder));
    }
    json.clear();
    record_.value().append(row_++, json);
    return true;
  }

 private:
  detail::Owned<ArrowArrayStream> stream_;
  detail::Owned<ArrowSchema> schema_;
  const std::vector<detail::FolderColumn>& folders_;
  detail::Owned<ArrowArray> batch_;
  std::optional<JsonColumn> record_;
  std::int64_t row_ = 0;
};

}  // namespace

TableRows::TableRows(const std::string& path, detail::ColumnarFormat format)
    : file_(detail::arrow_plugin().open(path, format)) {
  const auto schema = file_->schema();
  for (const ArrowSchema* column : detail::members_of(schema)) {
    const std::string& name = names_.emplace_back(detail::name_of(*column));
    if (!find_column(name)) continue;
    const ValueType type = detail::type_of(*column);
    if (type == ValueType::other) names_.back() += " (whose type cannot be read)";
    if (type == ValueType::structure || type == ValueType::map) is_flat_ = false;
  }
  // Nobody divides events by their id or count, so a folder such as n=1000 has some other meaning.
  for (detail::FolderColumn& folder : detail::folder_columns(path)) {
    const std::optional<Column> column = find_column(folder.name);
    const bool is_key = column && column->field != Field::id && column->field != Field::count;
    if (!is_key || std::ranges::count(names_, folder.name) > 0) continue;
    names_.push_back(folder.name);
    folders_.push_back(std::move(folder));
  }
  require_parties(names_);
  ColumnPath top;
  find_wanted(schema, top, wanted_);
  if (wanted_.empty()) throw Error("none of its columns holds ids or names");
}

std::function<bool(std::string&)> TableRows::read(IdRange groups) const {
  const auto cursor = std::make_shared<RowCursor>(file_->read(groups, wanted_, kBatchRows), folders_);
  return [cursor](std::string& json) { return cursor->next(json); };
}

}  // namespace alhena::events
