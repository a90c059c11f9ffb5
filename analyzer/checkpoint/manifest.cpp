#include "alhena/analyzer/checkpoint/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/binary/alhena_layout.hpp"

namespace alhena::detail {
namespace {

constexpr std::string_view kHeading = "alhena-checkpoint 1";

std::string last_line(std::string_view body) {
  return fmt::format("checksum {:016x}\n", alhena_layout::checksum(body, 0));
}

template <class Number>
std::vector<Number> numbers(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<Number>(words), {}};
}

void set_field(Manifest& manifest, const std::string& name, const std::string& value) {
  if (name == "program") manifest.program = value;
  if (name == "setting") manifest.settings.push_back(value);
  if (name == "graph") manifest.graph = value;
  if (name == "state") manifest.state = value;
  if (name == "loop") std::istringstream(value) >> manifest.loop;
  if (name == "round") std::istringstream(value) >> manifest.round;
  if (name == "done") std::istringstream(value) >> manifest.done;
  if (name == "key") std::istringstream(value) >> manifest.key;
  if (name == "bounds") manifest.bounds = numbers<VertexId>(value);
  if (name == "values") {
    for (const unsigned byte : numbers<unsigned>(value)) manifest.values += static_cast<char>(byte);
  }
}

}  // namespace

std::string format_manifest(const Manifest& manifest) {
  std::vector<std::string> bounds;
  bounds.reserve(manifest.bounds.size());
  for (const VertexId bound : manifest.bounds) bounds.push_back(std::to_string(bound));
  std::string body = fmt::format("{}\nprogram {}\n", kHeading, manifest.program);
  for (const std::string& setting : manifest.settings) body += fmt::format("setting {}\n", setting);
  body += fmt::format("graph {}\nstate {}\nloop {}\nround {}\ndone {}\nkey {}\nbounds {}\nvalues", manifest.graph,
                      manifest.state, manifest.loop, manifest.round, manifest.done, manifest.key, joined(bounds, " "));
  for (const char byte : manifest.values) body += ' ' + std::to_string(static_cast<unsigned char>(byte));
  body += '\n';
  return body + last_line(body);
}

std::optional<Manifest> parse_manifest(const std::string& text, const std::string& path) {
  const std::string body = text.substr(0, text.rfind("checksum "));
  if (text != body + last_line(body)) return std::nullopt;

  std::istringstream lines(body);
  std::string line;
  if (std::getline(lines, line); line != kHeading) {
    throw JobError(
        fmt::format("{} is an '{}', and this Alhena reads '{}'. Resume with the Alhena that wrote it, or "
                    "give --checkpoint another folder",
                    path, printable(line), kHeading));
  }
  Manifest manifest;
  while (std::getline(lines, line)) {
    const std::size_t blank = line.find(' ');
    if (blank != std::string::npos) set_field(manifest, line.substr(0, blank), line.substr(blank + 1));
  }
  if (manifest.bounds.empty() || manifest.bounds[0] != 0 || !std::ranges::is_sorted(manifest.bounds)) return {};
  return manifest;
}

}  // namespace alhena::detail
