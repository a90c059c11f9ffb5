#include "preprocess/events/table_log.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

#include "alhena/core/base/parallel.hpp"
#include "preprocess/events/json_record.hpp"
#include "preprocess/events/packing.hpp"
#include "preprocess/events/table_rows.hpp"

namespace alhena::events {
namespace {

// What a thread gathers before it waits for its turn: about two of DuckDB's row groups.
constexpr std::size_t kMostHeldBytes = std::size_t{32} << 20;

// A row that waits for its turn. Its payload has been expanded, and is left out.
struct HeldRow {
  Fields row;

  void pack_into(std::string& out) const {
    pack(out, row.damage);
    pack(out, row.is_nested);
    for (int i = 0; i <= static_cast<int>(Field::author_name); ++i) {
      pack(out, Field{i} == Field::payload ? "" : row[Field{i}]);
    }
  }
  void read_from(Unpacker& from) {
    from.fill(std::tie(row.damage, row.is_nested));
    for (int i = 0; i <= static_cast<int>(Field::author_name); ++i) row[Field{i}] = from.take<std::string_view>();
  }
};

// Threads read runs of rows side by side, and the sink gets the rows in the file's order.
class SharedTable {
 public:
  SharedTable(const TableRows& table, std::size_t runs, RecordSink& sink) : table_(table), runs_(runs), sink_(sink) {}

  // Runs start in order, so the one whose turn it is never waits.
  void read(std::size_t run) try {
    if (turn_ == kFailed) return;
    const auto next = as_bad_file([&] { return table_.read(detail::even_share(table_.groups(), run, runs_)); });
    JsonRecord record;
    std::string json;
    std::string held;
    while (as_bad_file([&] { return next(json); })) {
      const std::size_t size = json.size();
      json.resize(size + kJsonPadding);
      Fields fields;
      if (!record.parse({json.data(), size}, fields)) fields.damage = "the JSON in it is not valid";
      if (held.empty() && turn_ == run) {
        give(fields);
        continue;
      }
      pack(held, HeldRow{fields});
      if ((turn_ == run || held.size() > kMostHeldBytes) && !give_in_turn(run, held)) return;
    }
    if (give_in_turn(run, held)) pass_turn(run + 1);
  } catch (...) {
    if (await_turn(run)) pass_turn(kFailed);  // so that the earliest fault is the one reported
    throw;
  }

 private:
  static constexpr std::size_t kFailed = std::numeric_limits<std::size_t>::max();

  // False if an earlier run has failed.
  bool await_turn(std::size_t run) const {
    for (std::size_t seen = turn_; seen < run; seen = turn_) turn_.wait(seen);
    return turn_ == run;
  }

  void pass_turn(std::size_t run) {
    turn_ = run;
    turn_.notify_all();
  }

  void give(const Fields& fields) { sink_.take(fields, {.line = ++rows_, .is_row = true}); }

  bool give_in_turn(std::size_t run, std::string& held) {
    if (!await_turn(run)) return false;
    for (Unpacker from(held); !from.rest().empty();) give(from.take<HeldRow>().row);
    held.clear();
    return true;
  }

  const TableRows& table_;
  std::size_t runs_;
  RecordSink& sink_;
  std::atomic<std::size_t> turn_ = 0;
  std::uint64_t rows_ = 0;
};

}  // namespace

std::string read_table_log(const std::string& path, RecordSink& sink) {
  detail::arrow_plugin();  // its absence is no fault of the file's
  const detail::ColumnarFormat format = as_bad_file([&] { return detail::columnar_format_of(path); });
  const TableRows table = as_bad_file([&] { return TableRows(path, format); });
  // The archive's own records have parts that no graph needs, which are not worth reporting.
  if (table.is_flat()) sink.take_header(table.names(), ',');
  // Each run of an Arrow file reads its dictionaries again, so those are few.
  const bool is_parquet = format == detail::ColumnarFormat::parquet;
  const std::size_t runs = is_parquet ? table.groups() : std::min(table.groups(), detail::thread_count());
  SharedTable shared(table, runs, sink);
  detail::parallel_tasks(runs, [&](std::size_t run) { shared.read(run); });
  const bool may_be_cut = format == detail::ColumnarFormat::arrow_stream && detail::lacks_end_marker(path);
  return may_be_cut ? "the Arrow stream stops without its end marker" : "";
}

}  // namespace alhena::events
