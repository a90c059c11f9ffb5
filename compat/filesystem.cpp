#include "core/filesystem.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "core/detail/failure.hpp"

bool file_exists(const std::string& path) {
  std::error_code unreachable;
  return std::filesystem::exists(path, unreachable);
}

long file_size(const std::string& path) {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path, error);
  if (error) alhena::detail::gemini::fail(fmt::format("cannot get the size of {}: {}", path, error.message()));
  return static_cast<long>(bytes);
}
