#include "preprocess/events/json_record.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <new>
#include <string>

namespace alhena::events {
namespace {

static_assert(kJsonPadding >= simdjson::SIMDJSON_PADDING);

using simdjson::dom::element;
using simdjson::dom::element_type;
using simdjson::dom::object;
using Found = simdjson::simdjson_result<element>;

// Blanks what a strict parser refuses in a sound record: bad UTF-8, half a surrogate pair, a raw control character,
// Python's NaN, a number beyond 64 bits. The number becomes a fraction, which can never pass for an id.
std::string mended(std::string_view flawed) {
  constexpr std::size_t kLongestNumber = 18;
  std::string text(flawed);
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto code = static_cast<unsigned char>(text[at]);
    if (code == '"') {
      in_string = !in_string;
    } else if (in_string && code == '\\') {
      if (text[++at] == 'u' && (text[at + 1] == 'd' || text[at + 1] == 'D')) text[at + 1] = 'e';
    } else if (in_string) {
      if (code >= 0x80 || (code < ' ' && code != 0)) text[at] = '?';
    } else if (code == 'N' && text.compare(at, 3, "NaN") == 0) {
      text.replace(at, 3, R"("" )");
      at += 2;
    } else if (code >= '0' && code <= '9') {
      const std::size_t size = std::min(text.find_first_not_of("0123456789.eE+-", at), text.size()) - at;
      if (size > kLongestNumber) text.replace(at, size, fmt::format("{:<{}}", "0.5", size));
      at += size - 1;
    }
  }
  return text;
}

// The whole record is validated, since only that tells a splice of two records from one.
bool parse_object(simdjson::dom::parser& parser, std::string_view text, bool is_padded, object& record) {
  simdjson::error_code error = parser.parse(text.data(), text.size(), !is_padded).get(record);
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error != simdjson::SUCCESS) error = parser.parse(mended(text)).get(record);
  return error == simdjson::SUCCESS;
}

}  // namespace

struct JsonRecord::State {
  simdjson::dom::parser record_parser;
  simdjson::dom::parser payload_parser;
  std::array<std::array<char, 32>, static_cast<std::size_t>(Field::author_name) + 1> digits;
  // Records mostly have the keys of the one before, in the same order, which spares looking them up.
  std::array<std::pair<std::string, std::optional<Column>>, 16> last_keys;

  // A list or an object where text belongs gives "{}", which is neither an id nor a name.
  std::string_view text_of(Found found, Field field) {
    element value;
    if (std::move(found).get(value) != simdjson::SUCCESS) return {};
    const auto spell = [&](auto number) {
      char* start = digits[static_cast<std::size_t>(field)].data();
      return std::string_view(start, std::to_chars(start, start + sizeof digits[0], number).ptr);
    };
    switch (value.type()) {
      case element_type::STRING: return value.get_string().value_unsafe();
      case element_type::INT64: return spell(value.get_int64().value_unsafe());
      case element_type::UINT64: return spell(value.get_uint64().value_unsafe());
      case element_type::DOUBLE: return spell(value.get_double().value_unsafe());
      case element_type::BOOL: return value.get_bool().value_unsafe() ? "true" : "false";
      case element_type::NULL_VALUE: return {};
      default: return "{}";
    }
  }

  void set(Fields& fields, Field field, Found found) { fields.offer({field, false}, text_of(std::move(found), field)); }

  // From 2012 to 2014 the owner stands apart from the name, and is sometimes empty. BigQuery's rows of those years
  // may have it only in the address.
  void read_repository(element repository, Fields& fields) {
    set(fields, Field::repository_id, repository["id"]);
    set(fields, Field::repository_name, repository["name"]);
    element owner;
    if (repository["owner"].get(owner) != simdjson::SUCCESS) {
      if (lacks_owner(fields[Field::repository_name])) set(fields, Field::repository_url, repository["url"]);
      return;
    }
    set(fields, Field::repository_owner, owner.is_object() ? owner["login"] : Found(element(owner)));
    if (fields[Field::repository_owner].empty()) fields[Field::repository_owner] = "/";
  }

  void read_payload(object payload, Fields& fields) {
    set(fields, Field::action, payload["action"]);
    if (fields[Field::type] == "PullRequestEvent") {
      const Found request = payload["pull_request"];
      set(fields, Field::merged, request["merged"]);
      set(fields, Field::author_id, request["user"]["id"]);
      set(fields, Field::author_name, request["user"]["login"]);
    }
    if (fields[Field::repository_name] == "/" && payload["repo"].is_string()) {
      set(fields, Field::repository_name, payload["repo"]);
    }
  }

  void read_record(object record, Fields& fields) {
    std::optional<object> payload;
    std::size_t place = 0;
    for (auto [key, value] : record) {
      auto& [last_key, column] = last_keys[place++ % last_keys.size()];
      if (key != last_key) column = find_column(last_key = key);
      if (!column) continue;
      fields.is_nested |= value.is_object();
      if (!value.is_object()) {
        if (column->is_fallback && !fields[column->field].empty()) continue;
        set(fields, column->field, element(value));
        if (column->field == Field::count && !value.is_null()) {
          fields.vague_count = column->is_fallback ? key : std::string_view();
        }
      } else if (key == "actor") {
        set(fields, Field::actor_id, value["id"]);
        set(fields, Field::actor_name, value["login"]);
      } else if (column->field == Field::repository_name) {
        read_repository(value, fields);
      } else if (column->field == Field::payload) {
        payload = value.get_object().value_unsafe();
      }
    }
    if (payload) read_payload(*payload, fields);
  }
};

JsonRecord::JsonRecord() : state_(std::make_unique<State>()) {}
JsonRecord::~JsonRecord() = default;

bool JsonRecord::parse(std::string_view text, Fields& fields) {
  object record;
  if (!parse_object(state_->record_parser, text, true, record)) return false;
  fields = {};
  state_->read_record(record, fields);
  expand_payload(fields);
  return true;
}

void JsonRecord::expand_payload(Fields& fields) {
  if (!fields[Field::payload].starts_with('{')) return;
  object payload;
  if (parse_object(state_->payload_parser, fields[Field::payload], false, payload)) {
    state_->read_payload(payload, fields);
  } else {
    fields.damage = "the payload is not valid JSON";
  }
}

}  // namespace alhena::events
