// Numbers, lists and users' text, as messages spell them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace alhena::detail {

// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

// To six digits, or all those of the whole part if it is longer.
std::string rounded(double number);

// "1 edge", "1,187 edges". The plural is the singular and an s, unless given.
std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural = {});

// `text` with its control characters spelled out, so that a label or a damaged line cannot drive the terminal.
std::string printable(std::string_view text);

// The parts of "a,b,c", and the way back. fmt::join would do, but takes a second to compile in each file that uses it.
std::vector<std::string> split_commas(std::string_view text);
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");

}  // namespace alhena::detail
