// What ranks and workers say to each other: a list of words, none of which holds a zero byte.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace alhena::app::detail {

using Message = std::vector<std::string>;

std::string pack(const Message& message);
Message unpack(std::string_view bytes);

// As main and exec take words: with a null at the end.
std::vector<char*> pointers_to(Message& message);

// Over a stream socket. If the other end has gone, sending does nothing and receiving gives nothing.
void send_message(int socket, const Message& message);
std::optional<Message> receive_message(int socket);

}  // namespace alhena::app::detail
