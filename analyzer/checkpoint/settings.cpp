#include "alhena/analyzer/checkpoint/settings.hpp"

#include <fmt/format.h>

#include <utility>

#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/binary/alhena_layout.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::detail {

Setting::Setting(std::string option, std::string text) : name(std::move(option)), value(std::move(text)) {}
Setting::Setting(std::string option, double number) : Setting(std::move(option), fmt::format("{}", number)) {}
Setting::Setting(std::string option, std::uint64_t count) : Setting(std::move(option), std::to_string(count)) {}

Setting Setting::file(std::string option, std::string path) {
  Setting setting(std::move(option), std::move(path));
  setting.is_path = true;
  return setting;
}

namespace {

std::string describe_content(const std::string& path) {
  constexpr std::size_t kPieceBytes = 1 << 20;
  const InputFile file(path);
  std::uint64_t sum = 0;
  for (std::uint64_t offset = 0; offset < file.size(); offset += kPieceBytes) {
    sum = alhena_layout::checksum(file.read_text(offset, kPieceBytes), sum);
  }
  return fmt::format("(content {:016x})", sum);
}

}  // namespace

std::vector<std::string> spell_out(const std::vector<Setting>& settings) {
  std::vector<std::string> lines;
  for (const auto& [name, value, is_path] : settings) {
    if (!value.empty()) lines.push_back(printable(name + ' ' + (is_path ? describe_content(value) : value)));
  }
  return lines;
}

}  // namespace alhena::detail
