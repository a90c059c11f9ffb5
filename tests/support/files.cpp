#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "tests/support/world.hpp"

namespace alhena::test {

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "alhena-test-XXXXXX";
  world().agree([&] {
    if (world().is_root() && mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  });
  folder_ = world().broadcast(name);
}

Scratch::~Scratch() {
  world().barrier();
  if (world().is_root()) std::filesystem::remove_all(folder_);
}

std::string Scratch::write(std::string_view name, std::string_view content) const {
  world().barrier();
  if (world().is_root()) std::ofstream(path(name), std::ios::binary) << content;
  world().barrier();
  return path(name);
}

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

std::string source_path(std::string_view relative) { return std::filesystem::path(ALHENA_SOURCE_DIR) / relative; }

std::string data_path(std::string_view relative) { return std::filesystem::path(ALHENA_TEST_DATA) / relative; }

}  // namespace alhena::test
