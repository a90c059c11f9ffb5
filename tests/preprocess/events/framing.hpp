// Runs a framer over text in memory, for the tests and the fuzzer.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "preprocess/events/framer.hpp"
#include "preprocess/events/json_record.hpp"

namespace alhena::test {

// One line for each record: "damaged", or its kind, actor, repository and time.
class Transcript : public events::RecordSink {
 public:
  void take(const events::Fields& fields, events::Place place) override {
    places.push_back(fmt::format("{}:{}", place.line, place.offset));
    events::Event event;
    if (!interpreter_.read(fields, event).empty()) return void(records.emplace_back("damaged"));
    const auto spell = [](const events::Party& party) {
      return party.id ? fmt::format("{}#{}", party.name, *party.id) : std::string(party.name);
    };
    records.push_back(fmt::format("{}.{} {} {} {}{}", fields[events::Field::type], events::Interpreter::action(fields),
                                  spell(event.actor), spell(event.repository), event.time,
                                  event.author.is_known() ? " by " + spell(event.author) : ""));
  }

  std::vector<std::string> records;
  std::vector<std::string> places;

 private:
  events::Interpreter interpreter_{events::DateOrder::month_first};
};

// Feeds `step` more bytes at a time: to the CSV framer if the text has a header, and else to the JSON one.
inline Transcript frame(std::string_view text, std::size_t step, events::Sequel ending = events::Sequel::end) {
  Transcript transcript;
  auto framer = text.starts_with('{') ? nullptr : events::csv_framer(text, transcript);
  if (!framer) framer = events::json_framer(transcript);
  for (std::size_t used = 0, end = 0; end < text.size();) {
    end += std::min(step, text.size() - end);
    // A copy of the exact size, so that a sanitizer sees any read beyond the padding.
    std::vector<char> window(end - used + events::kJsonPadding, '}');
    text.copy(window.data(), end - used, used);
    used += framer->feed({window.data(), end - used}, end == text.size() ? ending : events::Sequel::more);
  }
  return transcript;
}

}  // namespace alhena::test
