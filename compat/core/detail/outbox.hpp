// Where `emit` writes. A message travels as a vertex id followed by its bytes, with no padding.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <type_traits>

namespace alhena {
namespace detail {
namespace gemini {

// What `emit`, which sees only its argument's type, must know of the step's. Types with one code have the same bytes.
struct MessageType {
  size_t code;
  size_t bytes;
  void (*convert)(long double number, char* to);  // null unless the type is a number
};

template <class Message>
constexpr size_t code_of() {
  return sizeof(Message) * 4 + (std::is_same<Message, bool>::value       ? 3
                                : std::is_floating_point<Message>::value ? 2
                                : std::is_integral<Message>::value       ? 1
                                                                         : 0);
}

template <class Number>
void convert_number(long double number, char* to) {
  const bool wraps = std::is_unsigned<Number>::value && number <= -1;
  const Number value = wraps ? static_cast<Number>(static_cast<int64_t>(number)) : static_cast<Number>(number);
  memcpy(to, &value, sizeof value);
}

template <class Message>
MessageType type_of(std::true_type /*is_number*/) {
  return {code_of<Message>(), sizeof(Message), convert_number<Message>};
}

template <class Message>
MessageType type_of(std::false_type /*is_number*/) {
  return {code_of<Message>(), sizeof(Message), nullptr};
}

template <class Message>
long double as_number(const Message& message, std::true_type /*is_number*/) {
  return static_cast<long double>(message);
}

template <class Message>
long double as_number(const Message& /*message*/, std::false_type /*is_number*/) {
  return 0;
}

// The free part of this thread's buffer. Outside a signal there is none, and the code is 0.
struct Cursor {
  char* next;
  char* end;
  size_t code;
};

inline Cursor& this_cursor() {
  static thread_local Cursor cursor;
  return cursor;
}

// For a buffer that is full, or a message of another type than the step's.
void emit_slowly(uint32_t vertex, const MessageType& type, const void* message, long double number);

template <class Message>
inline void emit(uint32_t vertex, const Message& message) {
  Cursor& cursor = this_cursor();
  char* const place = cursor.next;
  if (__builtin_expect(place == cursor.end || cursor.code != code_of<Message>(), 0)) {
    const Message copy = message;  // so that the usual path keeps it in a register
    const std::is_arithmetic<Message> is_number;
    return emit_slowly(vertex, type_of<Message>(is_number), &copy, as_number(copy, is_number));
  }
  memcpy(place, &vertex, sizeof vertex);
  memcpy(place + sizeof vertex, static_cast<const void*>(&message), sizeof message);
  cursor.next = place + sizeof vertex + sizeof message;
}

inline uint32_t vertex_in(const char* unit) {
  uint32_t vertex;
  memcpy(&vertex, unit, sizeof vertex);
  return vertex;
}

// By way of the type's copy constructor, since it may have no other.
template <class Message>
Message message_in(const char* unit) {
  union Storage {
    Storage() {}
    ~Storage() {}
    Message message;
  } storage;
  memcpy(static_cast<void*>(&storage.message), unit + sizeof(uint32_t), sizeof(Message));
  return storage.message;
}

}  // namespace gemini
}  // namespace detail
}  // namespace alhena
