// Fuzzes the framing of event logs. The first byte chooses the size of the pieces that the text is fed in.

#include <cstdint>
#include <cstdlib>

#include "tests/preprocess/events/framing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using alhena::test::frame;
  if (size < 2) return 0;
  const std::string text(data + 1, data + size);
  try {
    // Where the pieces end changes nothing.
    const auto whole = frame(text, text.size());
    const auto pieces = frame(text, 1 + data[0] % 64);
    if (whole.records != pieces.records || whole.places != pieces.places) std::abort();
  } catch (const alhena::events::BadFile&) {
    return 0;  // a CSV header that lacks a column
  }

  // No damage before them can take events with it.
  const std::string event = R"({"type":"PushEvent","actor":"ann","repo":"a/x"})";
  const std::string log = '{' + text + '\n' + event + '\n' + event;
  const auto records = frame(log, log.size()).records;
  if (std::count(records.begin(), records.end(), "PushEvent. ann a/x 0") < 2) std::abort();
  return 0;
}
