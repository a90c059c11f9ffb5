// The fields of one JSON record, of any shape that GitHub has used since 2011.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "preprocess/events/event.hpp"

namespace alhena::events {

// Readable bytes that must follow the text given to `JsonRecord::parse`.
inline constexpr std::size_t kJsonPadding = 64;

// The text of the fields lasts until the next call.
class JsonRecord {
 public:
  JsonRecord();
  ~JsonRecord();

  // False unless `text` is one whole object. Flaws that are common in real logs and leave the structure sound, such as
  // invalid UTF-8 in a commit message, are forgiven.
  bool parse(std::string_view text, Fields& fields);

  // Adds what Field::payload holds, where an export has made it a string of JSON.
  void expand_payload(Fields& fields);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace alhena::events
