// A graph as one line of text, so that a test can state what it expects of a file. Everything here is collective.
#pragma once

#include <string>
#include <string_view>

#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/read_options.hpp"

namespace alhena::test {

// "a,b,c: a>b:2 b>c:1", with - for > if undirected: the labels in id order, then the edges in the source's order.
// Each warning follows " ! ".
std::string describe(detail::EdgeSource& source);

// The same for a file, or "error: " and the message. `flags` are a command line's options.
std::string describe_file(const std::string& path, std::string_view flags = "");

// What the line that says what was read tells of the file's columns and rows.
std::string account_of(const std::string& path, std::string_view flags = "");

ReadOptions read_options(std::string_view flags);

}  // namespace alhena::test
