#include "preprocess/events/old_digest.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "preprocess/events/log_file.hpp"

namespace alhena::events {
namespace {

// What the start of a log shows of the whole.
struct Shape final : RecordSink {
  bool is_refused = false;
  bool is_export = false;
  bool has_tabs = false;
  std::set<Field> given;
  std::vector<std::string> unused_columns;

  void take_header(const std::vector<std::string>& names, char separator) override {
    is_export = true;
    has_tabs = separator == '\t';
    for (const std::string& name : names) {
      if (const auto column = find_column(name)) given.insert(column->field);
    }
    unused_columns = unknown_columns(names);
  }

  void take(const Fields& fields, Place) override {
    is_export |= fields.damage.empty() && !fields.is_nested;
    for (const Field field : {Field::count, Field::repository_url}) {
      if (!fields[field].empty()) given.insert(field);
    }
  }
};

Shape shape_of(const std::string& log) {
  Shape shape;
  try {
    read_start_of_log(log, shape);
  } catch (const BadFile&) {
    shape.is_refused = true;
  }
  return shape;
}

// Version 1 took sound rows of exports for damage, and so the headers within an archive. From a cut stream it got all
// that there is only under gzip.
bool may_have_lost_records(const Survey& survey, const Shape& shape) {
  const bool is_cut = !survey.stream_damage.empty() && !survey.stream_damage.starts_with("the gzip ");
  return is_cut || (survey.damaged > 0 && (shape.is_export || shape.is_refused));
}

bool is_quoted(std::string_view text) { return text.starts_with('"'); }

}  // namespace

bool still_holds(Digest& digest, const std::function<std::string(const Block&)>& read) {
  Shape shape = shape_of(digest.log);
  const auto was_misread = [](const KindCount& kind) {
    return is_quoted(kind.type) || is_quoted(kind.action) || kind.action == "none";
  };
  if (shape.has_tabs || shape.given.contains(Field::count) || may_have_lost_records(digest.survey, shape) ||
      std::ranges::any_of(digest.survey.kinds, was_misread)) {
    return false;
  }
  const bool has_addresses = shape.given.contains(Field::repository_url);
  const std::uint64_t merge = kind_code("PullRequestEvent", "merged");
  const auto may_differ = [&](const Event& event) {
    const std::string_view repository = event.repository.name;
    return lacks_owner(repository) || (repository.empty() && has_addresses) || is_quoted(repository) ||
           is_quoted(event.actor.name) || is_quoted(event.author.name) ||
           (shape.is_export && event.deed.kind == merge && event.author.name.empty());
  };
  for (const Block& block : digest.blocks) {
    const std::string bytes = read(block);
    for (Unpacker from(bytes); !from.rest().empty();) {
      if (may_differ(from.take<Event>())) return false;
    }
  }
  digest.survey.unused_columns = std::move(shape.unused_columns);
  return true;
}

}  // namespace alhena::events
