#include "alhena/app/checkpoint/settings.hpp"

#include <fmt/format.h>

#include <utility>

#include "alhena/app/console.hpp"
#include "alhena/core/io/alhena_layout.hpp"
#include "alhena/core/io/file.hpp"

namespace alhena::app {

Setting::Setting(std::string option, std::string text) : name(std::move(option)), value(std::move(text)) {}
Setting::Setting(std::string option, double number) : Setting(std::move(option), fmt::to_string(number)) {}
Setting::Setting(std::string option, std::uint64_t count) : Setting(std::move(option), std::to_string(count)) {}

Setting Setting::file(std::string option, std::string path) {
  Setting setting(std::move(option), std::move(path));
  setting.is_path = true;
  return setting;
}

namespace detail {
namespace {

std::string describe_content(const std::string& path) {
  constexpr std::size_t kPieceBytes = 1 << 20;
  const alhena::detail::InputFile file(path);
  std::uint64_t sum = 0;
  for (std::uint64_t offset = 0; offset < file.size(); offset += kPieceBytes) {
    sum = alhena::detail::alhena_layout::checksum(file.read_text(offset, kPieceBytes), sum);
  }
  return fmt::format("(content {:016x})", sum);
}

}  // namespace

void CheckpointOptions::declare(Options& options) {
  options.text("checkpoint", "DIR", folder,
               "save progress there now and then, and on TERM or USR1, and resume from it (pagerank, cdlp and bc)");
  options.real("checkpoint-every", "SECONDS", every, "the time between saves (300); 0 saves after every round");
  options.check([this] {
    if (every && folder.empty()) throw UsageError("--checkpoint-every needs --checkpoint");
    if (every && *every < 0) throw UsageError("--checkpoint-every must be 0 or more");
  });
}

std::vector<std::string> spell_out(const std::vector<Setting>& settings) {
  std::vector<std::string> lines;
  for (const auto& [name, value, is_path] : settings) {
    if (!value.empty()) lines.push_back(printable(name + ' ' + (is_path ? describe_content(value) : value)));
  }
  return lines;
}

}  // namespace detail
}  // namespace alhena::app
