#include "preprocess/events/log_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "alhena/core/io/arrow/parts.hpp"
#include "alhena/core/io/bytes/byte_stream.hpp"
#include "alhena/core/io/text/content.hpp"
#include "alhena/core/io/text/recognise.hpp"
#include "preprocess/events/framer.hpp"
#include "preprocess/events/json_record.hpp"
#include "preprocess/events/table_log.hpp"

namespace alhena::events {
namespace {

using detail::ByteStream;

// Small enough that the parser finds the inflated text still in the processor's cache.
constexpr std::size_t kWindowBytes = std::size_t{1} << 18;

std::unique_ptr<Framer> choose_framer(std::string_view head, RecordSink& sink) {
  // An archive may show its members' JSON, but what is packed within it would be lost.
  const std::string_view format = detail::recognise({}, head).what;
  if (format.ends_with("archive")) throw BadFile(fmt::format("it is {}. Unpack it, and give the folder", format));
  if (format.ends_with("workbook")) throw BadFile(fmt::format("it is {}. Save the sheet as CSV", format));
  const std::string_view encoding = detail::wide_encoding(head);
  if (!encoding.empty()) throw BadFile(fmt::format("it is {}. Save it as UTF-8", encoding));
  head = head.substr(0, head.find_last_not_of('\0') + 1);
  const std::size_t start = head.find_first_not_of(std::string(" \t\r\n[") += detail::kByteOrderMark);
  if (start == head.npos || head[start] == '{' || head[start] == ']') return json_framer(sink);
  if (auto framer = csv_framer(head, sink)) return framer;
  if (head.find("{\"") != head.npos || head.find("{\n") != head.npos) return json_framer(sink);
  const std::string_view line =
      head.substr(start, std::min<std::size_t>(head.find_first_of("\r\n", start) - start, 80));
  throw BadFile(fmt::format(
      "it is neither JSON events, nor CSV whose header names an actor column and a repository column, such as "
      "actor_login and repo_name. It starts: {}",
      line.substr(0, line.find('\0'))));
}

}  // namespace

std::string read_log(const std::string& path, RecordSink& sink) {
  ByteStream stream = as_bad_file([&] { return ByteStream(path); });
  std::unique_ptr<Framer> framer;
  std::string window;
  std::size_t kept = 0;
  for (Sequel sequel = Sequel::more; sequel == Sequel::more;) {
    // Reading at least as much as is kept makes a long record cost linear time.
    const std::size_t wanted = std::max(kWindowBytes, kept);
    window.resize(std::max(window.size(), kept + wanted + kJsonPadding));
    const std::size_t count = as_bad_file([&] { return stream.read(std::span(window).subspan(kept, wanted)); });
    if (count < wanted) {
      if (stream.ending() == ByteStream::Ending::corrupt) throw BadFile(stream.damage() + ". Download it again");
      sequel = stream.ending() == ByteStream::Ending::clean ? Sequel::end : Sequel::cut;
    }
    const std::string_view text(window.data(), kept + count);
    if (!framer && detail::looks_columnar(path, text)) return read_table_log(path, sink);
    if (!framer) framer = choose_framer(text, sink);
    const std::string_view rest = text.substr(framer->feed(text, sequel));
    std::copy(rest.begin(), rest.end(), window.begin());
    kept = rest.size();
  }
  return stream.damage();
}

void read_start_of_log(const std::string& path, RecordSink& sink) {
  std::string window(kWindowBytes + kJsonPadding, '\0');
  const std::size_t count = as_bad_file([&] { return ByteStream(path).read(std::span(window).first(kWindowBytes)); });
  const std::string_view text(window.data(), count);
  choose_framer(text, sink)->feed(text, Sequel::cut);
}

}  // namespace alhena::events
