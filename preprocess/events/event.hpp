// One event, cut down to what a graph needs, and the fields that every era and format is first brought to.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "preprocess/events/packing.hpp"
#include "preprocess/events/times.hpp"

namespace alhena::events {

// A file that gives no events that can be trusted. --skip-bad-files passes over it.
class BadFile : public Error {
 public:
  using Error::Error;
};

// Only the failures of reading make a bad file. Those of the sink, such as a full disk, must end the run.
template <class Read>
auto as_bad_file(const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    throw BadFile(error.what());
  }
}

enum class Field {
  id,
  time,
  type,
  action,
  merged,
  payload,
  count,
  actor_id,
  actor_name,
  repository_id,
  repository_name,
  repository_owner,
  repository_url,
  author_id,
  author_name,
};

// What a JSON key or a CSV column holds, whatever its case and punctuation.
struct Column {
  Field field;
  bool is_fallback;  // a vague name, such as `user`, which yields to a precise one
};
std::optional<Column> find_column(std::string_view name);

// The names that find_column does not know.
std::vector<std::string> unknown_columns(std::vector<std::string> names);

// Throws BadFile unless some of a table's columns give the actor and the repository.
void require_parties(const std::vector<std::string>& names);

// The name of the column that counts are taken from, if it could as well mean something else, as `n` could.
std::string vague_count_column(const std::vector<std::string>& names);

// A record's fields as text, empty where it has none.
class Fields {
 public:
  std::string_view& operator[](Field field) { return text_[static_cast<std::size_t>(field)]; }
  std::string_view operator[](Field field) const { return text_[static_cast<std::size_t>(field)]; }

  // SQL's JSON_EXTRACT leaves the quotes round a string.
  void offer(Column column, std::string_view text) {
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
    if (!text.empty() && (!column.is_fallback || (*this)[column.field].empty())) (*this)[column.field] = text;
  }

  std::string_view damage;       // why the record cannot be used, if it cannot
  std::string_view vague_count;  // the key in JSON that gave the count, if it could mean something else
  bool is_nested = false;        // it has objects within it, as GitHub's own records do

 private:
  std::array<std::string_view, static_cast<std::size_t>(Field::author_name) + 1> text_;
};

// Where a record starts in the decompressed text, or its row in Parquet or Arrow.
struct Place {
  std::uint64_t line = 1;
  std::uint64_t offset = 0;
  bool is_row = false;
};

// Gets every record of a file in order, the damaged ones too. The text lasts only for the call.
class RecordSink {
 public:
  virtual ~RecordSink() = default;
  virtual void take(const Fields& fields, Place place) = 0;

  // A table's column names, before its rows.
  virtual void take_header(const std::vector<std::string>& /*names*/, char /*separator*/) {}

  void take_damaged(std::string_view why, Place place) {
    Fields fields;
    fields.damage = why;
    take(fields, place);
  }
};

// A developer or a repository, as one record knows it. Ids are below 2^62.
struct Party {
  OptionalId id;
  std::string_view name;

  bool is_known() const { return id || !name.empty(); }
  auto fields() { return std::tie(id, name); }
};

inline bool lacks_owner(std::string_view name) { return !name.empty() && name.find('/') == name.npos; }

// What was done, and how often: a row of an export may stand for many events. A count of one takes no room.
struct Deed {
  static constexpr std::uint64_t kHasCount = std::uint64_t{1} << 42;

  std::uint64_t kind = 0;  // see kind_code
  std::uint64_t count = 1;

  void pack_into(std::string& out) const {
    pack(out, count == 1 ? kind : kind | kHasCount);
    if (count != 1) pack(out, count);
  }
  void read_from(Unpacker& from) {
    kind = from.take<std::uint64_t>();
    if ((kind & kHasCount) != 0) *this = {kind ^ kHasCount, from.take<std::uint64_t>()};
  }
};

struct Event {
  OptionalId id;
  Time time = kNoTime;
  Deed deed;
  Party actor;
  Party repository;
  Party author;  // of the pull request, in a merge

  auto fields() { return std::tie(id, time, deed, actor, repository, author); }
};

// A 42-bit hash, which lets files and ranks agree on a short code without sharing a table. GitHub has under a hundred
// kinds, so the chance that two collide is about one in a billion.
std::uint64_t kind_code(std::string_view type, std::string_view action);

// Makes events of fields. Their text lasts until the next call, and no longer than that of the fields.
class Interpreter {
 public:
  explicit Interpreter(DateOrder order) : order_(order) {}

  // Returns why the record is damaged, or nothing. Throws BadFile for an ambiguous date.
  std::string read(const Fields& fields, Event& event);

  // The record's action, which is "merged" for a merge however the era wrote it.
  static std::string_view action(const Fields& fields);

  // A record without one is one event.
  static bool has_count(const Fields& fields);

 private:
  std::string_view repository_name(const Fields& fields);

  DateOrder order_;
  std::string full_name_;
  std::string last_time_text_;  // dozens of events in a row share each second
  Time last_time_ = kNoTime;
};

}  // namespace alhena::events
