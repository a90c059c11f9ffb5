#include "alhena/app/json.hpp"

#define RAPIDJSON_HAS_STDSTRING 1
#include <rapidjson/prettywriter.h>

#include <cmath>

#include "alhena/app/utf8.hpp"
#include "alhena/core/io/output/packed_file.hpp"

namespace alhena::app::detail {

struct JsonWriter::State {
  using Buffer = rapidjson::StringBuffer;

  void write(std::string_view key, const auto& write_value) {
    const auto write_both = [&](auto& out) {
      if (!key.empty()) out.Key(key.data(), static_cast<rapidjson::SizeType>(key.size()));
      write_value(out);
    };
    std::visit(write_both, writer);
  }

  Buffer text;
  std::variant<rapidjson::Writer<Buffer>, rapidjson::PrettyWriter<Buffer>> writer{std::in_place_index<0>, text};
};

JsonWriter::JsonWriter(Layout layout) : state_(std::make_unique<State>()) {
  if (layout == kIndented) state_->writer.emplace<1>(state_->text).SetIndent(' ', 2);
  state_->write({}, [](auto& out) { out.StartObject(); });
}

JsonWriter::~JsonWriter() = default;

void JsonWriter::add(Members members) {
  for (const Member& member : members) {
    state_->write(member.key, [value = &member.value](auto& out) {
      if (const auto* text = std::get_if<std::string_view>(value)) return out.String(as_utf8(*text));
      if (const auto* count = std::get_if<std::uint64_t>(value)) return out.Uint64(*count);
      if (const auto* flag = std::get_if<bool>(value)) return out.Bool(*flag);
      if (const auto* exact = std::get_if<Exact>(value); exact != nullptr && std::isfinite(exact->number)) {
        const bool is_whole = exact->number == std::trunc(exact->number) && std::abs(exact->number) <= 0x1p53;
        return is_whole ? out.Int64(static_cast<std::int64_t>(exact->number)) : out.Double(exact->number);
      }
      const double real =
          std::holds_alternative<double>(*value) ? std::round(std::get<double>(*value) * 1e6) / 1e6 : NAN;
      return std::isfinite(real) ? out.Double(real) : out.Null();
    });
  }
}

void JsonWriter::object(std::string_view key, Members members, const std::function<void()>& fill) {
  state_->write(key, [](auto& out) { out.StartObject(); });
  add(members);
  if (fill) fill();
  state_->write({}, [](auto& out) { out.EndObject(); });
}

void JsonWriter::array(std::string_view key, const std::function<void()>& fill) {
  state_->write(key, [](auto& out) { out.StartArray(); });
  fill();
  state_->write({}, [](auto& out) { out.EndArray(); });
}

std::string JsonWriter::finish() {
  state_->write({}, [](auto& out) { out.EndObject(); });
  state_->text.Put('\n');
  return {state_->text.GetString(), state_->text.GetSize()};
}

void JsonWriter::save(const std::string& path) {
  alhena::detail::PackedFile file(path);
  file.write(finish());
  file.commit();
}

}  // namespace alhena::app::detail
