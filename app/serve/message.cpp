#include "alhena/app/serve/message.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <cstdint>
#include <span>

#include "alhena/core/io/bytes/file.hpp"

namespace alhena::app::detail {
namespace {

// Whether `transfer`, which is send or recv, moved all the bytes.
template <class Byte>
bool transfer_all(auto transfer, int socket, std::span<Byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t moved = transfer(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    bytes = bytes.subspan(moved);
  }
  return true;
}

}  // namespace

std::string pack(const Message& message) {
  std::string bytes;
  for (const std::string& word : message) (bytes += word.c_str()) += '\0';  // NOLINT: a word ends at a zero byte
  return bytes;
}

Message unpack(std::string_view bytes) {
  Message message;
  for (std::size_t end = 0; (end = bytes.find('\0')) != std::string_view::npos; bytes.remove_prefix(end + 1)) {
    message.emplace_back(bytes.substr(0, end));
  }
  return message;
}

std::vector<char*> pointers_to(Message& message) {
  std::vector<char*> pointers(message.size() + 1);
  for (std::size_t i = 0; i < message.size(); ++i) pointers[i] = message[i].data();
  return pointers;
}

void send_message(int socket, const Message& message) {
  std::string bytes = pack(message);
  const std::uint64_t size = bytes.size();
  bytes.insert(0, alhena::detail::bytes_of(std::span(&size, 1)));
  transfer_all(send, socket, std::span<const char>(bytes));
}

std::optional<Message> receive_message(int socket) {
  std::uint64_t size = 0;
  if (!transfer_all(recv, socket, std::as_writable_bytes(std::span(&size, 1)))) return std::nullopt;
  std::string bytes(size, '\0');
  if (!transfer_all(recv, socket, std::span<char>(bytes))) return std::nullopt;
  return unpack(bytes);
}

}  // namespace alhena::app::detail
