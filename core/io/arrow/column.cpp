#include "alhena/core/io/arrow/column.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <limits>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail {
namespace {

using Digits = ArrowColumn::Digits;
__extension__ using Int128 = __int128;

constexpr std::string_view kUuid = "w:16";
constexpr int kMostDecimals = 38;  // the digits of 128 bits

template <class T>
T item_of(const ArrowArray& array, std::size_t place) {
  return load<T>(static_cast<const char*>(array.buffers[1]) + place * sizeof(T));
}

bool bit_of(const void* bits, std::size_t place) {
  return (static_cast<const std::uint8_t*>(bits)[place / 8] >> place % 8 & 1) != 0;
}

bool has_nulls(const ArrowArray& array) { return array.null_count != 0 && array.buffers[0] != nullptr; }

// Calls `use` with a zero of the integer type that the letter stands for.
template <class Use>
auto with_integer(char letter, const Use& use) {
  switch (letter) {
    case 'c': return use(std::int8_t{});
    case 'C': return use(std::uint8_t{});
    case 's': return use(std::int16_t{});
    case 'S': return use(std::uint16_t{});
    case 'i': return use(std::int32_t{});
    case 'I': return use(std::uint32_t{});
    case 'l': return use(std::int64_t{});
    default: return use(std::uint64_t{});
  }
}

// Its format is "d:PRECISION,SCALE", and perhaps ",BITS".
struct DecimalType {
  int scale = 0;
  int bits = 128;

  explicit DecimalType(std::string_view format) {
    const char* const end = format.data() + format.size();
    const char* const next = std::from_chars(format.data() + format.find(',') + 1, end, scale).ptr;
    if (next != end) std::from_chars(next + 1, end, bits);
  }

  bool is_readable() const { return bits <= 128 && scale >= 0 && scale <= kMostDecimals; }
};

template <class Integer>
std::string_view spell_integer(Integer value, Digits& digits) {
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

// Beyond its type's run of exact integers, a value may have been rounded from another.
template <class Real>
std::string_view spell_real(Real value, Digits& digits) {
  constexpr auto kExactBelow = static_cast<Real>(std::uint64_t{1} << std::numeric_limits<Real>::digits);
  if (std::isnan(value)) return {};
  const bool is_whole = std::abs(value) < kExactBelow && value == std::trunc(value);
  if (is_whole) return spell_integer(static_cast<std::int64_t>(value), digits);
  return {digits.data(), fmt::format_to(digits.data(), "{:#}", value)};
}

std::string_view spell_decimal(const ArrowArray& values, std::size_t place, DecimalType type, Digits& digits) {
  Int128 value = type.bits == 32   ? item_of<std::int32_t>(values, place)
                 : type.bits == 64 ? item_of<std::int64_t>(values, place)
                                   : item_of<Int128>(values, place);
  for (; type.scale > 0 && value % 10 == 0; --type.scale) value /= 10;
  char* end = fmt::format_to(digits.data(), "{:0{}}", value, type.scale + (value < 0 ? 2 : 1));
  if (type.scale > 0) {
    *end++ = '.';
    std::rotate(end - 1 - type.scale, end - 1, end);
  }
  return {digits.data(), end};
}

std::string_view spell_uuid(const std::array<std::uint8_t, 16>& bytes, Digits& digits) {
  char* end = digits.data();
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    end = fmt::format_to(end, "{}{:02x}", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "", bytes[i]);
  }
  return {digits.data(), end};
}

// The format's third letter is the unit.
std::int64_t seconds_of(const ArrowArray& values, std::size_t place, char unit) {
  if (unit == 'D') return std::int64_t{item_of<std::int32_t>(values, place)} * 86'400;
  const std::int64_t ticks = unit == 's' ? 1 : unit == 'm' ? 1'000 : unit == 'u' ? 1'000'000 : 1'000'000'000;
  return item_of<std::int64_t>(values, place) / ticks;
}

template <class Offset>
std::string_view packed_text(const ArrowArray& values, std::size_t place) {
  const char* const bytes = static_cast<const char*>(values.buffers[2]);
  return {bytes + item_of<Offset>(values, place), bytes + item_of<Offset>(values, place + 1)};
}

// A view has a size, and then the text itself if it fits, or else its start, its buffer and its offset.
std::string_view viewed_text(const ArrowArray& values, std::size_t place) {
  const char* const view = static_cast<const char*>(values.buffers[1]) + 16 * place;
  const auto size = load<std::uint32_t>(view);
  if (size <= 12) return {view + 4, size};
  const auto* const buffer = static_cast<const char*>(values.buffers[2 + load<std::uint32_t>(view + 8)]);
  return {buffer + load<std::uint32_t>(view + 12), size};
}

void check_stream(ArrowArrayStream& stream, int status) {
  if (status == 0) return;
  const char* const message = stream.get_last_error(&stream);
  throw Error(message == nullptr ? "the stream of batches failed" : message,
              status == ENOMEM ? ErrorKind::memory : ErrorKind::input);
}

}  // namespace

ValueType type_of(const ArrowSchema& column) {
  using enum ValueType;
  if (const ArrowSchema* values = column.dictionary) {
    return values->dictionary == nullptr && values->format[0] != '+' ? type_of(*values) : other;
  }
  const std::string_view format = column.format;
  const auto is_one_of = [&](std::string_view letters) { return letters.find(format[0]) != letters.npos; };
  if (is_one_of("cCsSiIlL")) return integer;
  if (is_one_of("fg") || (is_one_of("d") && DecimalType(format).is_readable())) return fraction;
  if (is_one_of("uUzZv") || format == kUuid) return text;
  if (format.starts_with("ts") || format.starts_with("td")) return time;
  return format == "n" ? nothing : format == "b" ? boolean : format == "+s" ? structure : format == "+m" ? map : other;
}

// The metadata is a count of pairs, and then each key and value after its size.
std::string_view property_of(const ArrowSchema& column, std::string_view key) {
  const char* at = column.metadata;
  const auto take_count = [&] { return load<std::uint32_t>(std::exchange(at, at + sizeof(std::uint32_t))); };
  const auto take_text = [&] {
    const std::size_t size = take_count();
    return std::string_view(std::exchange(at, at + size), size);
  };
  for (std::size_t pairs = at == nullptr ? 0 : take_count(); pairs > 0; --pairs) {
    const bool is_found = take_text() == key;
    if (const std::string_view value = take_text(); is_found) return value;
  }
  return {};
}

Owned<ArrowSchema> schema_of(ArrowArrayStream& stream) {
  Owned<ArrowSchema> schema;
  check_stream(stream, stream.get_schema(&stream, &schema));
  return schema;
}

Owned<ArrowArray> next_batch(ArrowArrayStream& stream) {
  Owned<ArrowArray> batch;
  check_stream(stream, stream.get_next(&stream, &batch));
  return batch;
}

ArrowColumn::ArrowColumn(const ArrowSchema& schema, const ArrowArray& array)
    : schema_(&schema),
      array_(&array),
      values_(schema.dictionary == nullptr ? &array : array.dictionary),
      format_((schema.dictionary == nullptr ? schema : *schema.dictionary).format),
      first_(array.offset),
      type_(type_of(schema)) {}

ArrowColumn ArrowColumn::member(std::size_t place) const {
  ArrowColumn member(*schema_->children[place], *array_->children[place]);
  if (type_ == ValueType::structure) member.first_ += first_;
  return member;
}

IdRange ArrowColumn::entries(std::size_t row) const {
  return {item_of<std::uint32_t>(*array_, first_ + row), item_of<std::uint32_t>(*array_, first_ + row + 1)};
}

inline std::optional<std::size_t> ArrowColumn::place_of(std::size_t row) const {
  std::size_t place = first_ + row;
  if (type_ == ValueType::nothing || (has_nulls(*array_) && !bit_of(array_->buffers[0], place))) return {};
  if (values_ == array_) return place;
  place = with_integer(schema_->format[0],
                       [&]<class T>(T) { return static_cast<std::size_t>(item_of<T>(*array_, place)); });
  if (place >= static_cast<std::size_t>(values_->length)) {
    throw Error("it is damaged: an index is not in its dictionary. Copy or export it again", ErrorKind::input);
  }
  place += values_->offset;
  return has_nulls(*values_) && !bit_of(values_->buffers[0], place) ? std::nullopt : std::optional(place);
}

bool ArrowColumn::is_null(std::size_t row) const { return array_ == nullptr ? constant_.empty() : !place_of(row); }

std::string_view ArrowColumn::text(std::size_t row, Digits& digits) const {
  if (array_ == nullptr) return constant_;
  const std::optional<std::size_t> place = place_of(row);
  if (!place) return {};
  switch (format_[0]) {
    case 'u':
    case 'z': return packed_text<std::int32_t>(*values_, *place);
    case 'U':
    case 'Z': return packed_text<std::int64_t>(*values_, *place);
    case 'v': return viewed_text(*values_, *place);
    case 'w': return spell_uuid(item_of<std::array<std::uint8_t, 16>>(*values_, *place), digits);
    case 'f': return spell_real(item_of<float>(*values_, *place), digits);
    case 'g': return spell_real(item_of<double>(*values_, *place), digits);
    case 'd': return spell_decimal(*values_, *place, DecimalType(format_), digits);
    case 'b': return bit_of(values_->buffers[1], *place) ? "true" : "false";
    case 't': return spell_integer(seconds_of(*values_, *place, format_[2]), digits);
    default:
      return with_integer(format_[0], [&]<class T>(T) { return spell_integer(item_of<T>(*values_, *place), digits); });
  }
}

void ArrowColumn::texts(std::size_t first, std::span<std::string_view> texts, std::span<Digits> digits) const {
  const auto fill = [&](const auto& text_at) {
    for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = text_at(i);
  };
  const bool is_plain = array_ != nullptr && values_ == array_ && type_ == ValueType::text && !has_nulls(*array_);
  if (is_plain && format_ == "u") {
    fill([values = *values_, start = first_ + first](std::size_t i) {
      return packed_text<std::int32_t>(values, start + i);
    });
  } else if (is_plain && format_ == "U") {
    fill([values = *values_, start = first_ + first](std::size_t i) {
      return packed_text<std::int64_t>(values, start + i);
    });
  } else {
    fill([&](std::size_t i) { return text(first + i, digits[i]); });
  }
}

double ArrowColumn::number(std::size_t row) const {
  if (type_ == ValueType::integer || format_ == "f" || format_ == "g") {
    const std::optional<std::size_t> place = place_of(row);
    if (!place) return NAN;
    if (format_ == "f") return item_of<float>(*values_, *place);
    if (format_ == "g") return item_of<double>(*values_, *place);
    return with_integer(format_[0], [&]<class T>(T) { return static_cast<double>(item_of<T>(*values_, *place)); });
  }
  Digits digits;
  const std::string_view spelled = text(row, digits);
  double number = NAN;
  const char* const end = spelled.data() + spelled.size();
  return std::from_chars(spelled.data(), end, number).ptr == end ? number : NAN;
}

std::optional<std::uint32_t> ArrowColumn::copy_ends(std::size_t first, std::span<StoredEdge> edges,
                                                    std::uint32_t StoredEdge::*end) const {
  if (type_ != ValueType::integer || values_ != array_ || has_nulls(*array_)) return {};
  const std::uint64_t largest = with_integer(format_[0], [&]<class T>(T) {
    const char* const items = static_cast<const char*>(array_->buffers[1]) + (first_ + first) * sizeof(T);
    std::uint64_t most = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): a negative number must come out too large
      const auto value = static_cast<std::uint64_t>(load<T>(items + i * sizeof(T)));
      edges[i].*end = static_cast<std::uint32_t>(value);
      most = std::max(most, value);
    }
    return most;
  });
  return largest >> 32 == 0 ? std::optional(static_cast<std::uint32_t>(largest)) : std::nullopt;
}

}  // namespace alhena::detail
