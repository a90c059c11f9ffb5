// Cuts the text of a log into records.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "preprocess/events/event.hpp"

namespace alhena::events {

// A longer record counts as damaged. Real ones reach 2 MB; the limit bounds what an unclosed one can hold up.
inline constexpr std::size_t kLongestRecord = std::size_t{32} << 20;

// What the framers' scans give in place of a record's end.
inline constexpr std::size_t kBroken = 0;
inline constexpr std::size_t kUnfinished = std::string_view::npos;

// What follows the text given to a framer.
enum class Sequel { more, end, cut };

// The records do not depend on where the text is cut into calls.
class Framer {
 public:
  virtual ~Framer() = default;

  // Gives the sink each whole record, and returns the bytes used. The next call starts with the rest. kJsonPadding
  // readable bytes follow `text`.
  virtual std::size_t feed(std::string_view text, Sequel sequel) = 0;
};

// Objects one a line, run together, or in arrays, with any indentation. Damage loses only the record that it touches.
std::unique_ptr<Framer> json_framer(RecordSink& sink);

// Rows under a header, which is sought in `head`, the start of the text. Returns nothing if there is no header, and
// throws BadFile if it lacks the actor or the repository.
std::unique_ptr<Framer> csv_framer(std::string_view head, RecordSink& sink);

}  // namespace alhena::events
