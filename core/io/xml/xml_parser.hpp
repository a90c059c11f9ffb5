// XML as a stream of elements, through Expat. No other file is ever opened, and no entity is ever expanded.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace alhena::detail {

struct XmlElement {
  std::string_view name;    // without its namespace's prefix
  const char** attributes;  // each name and its value, and then null

  std::optional<std::string_view> operator[](std::string_view attribute) const;
};

// Its members throw RowError about the current place.
class XmlHandler {
 public:
  virtual ~XmlHandler() = default;
  virtual void open(const XmlElement& element) = 0;
  virtual void text(std::string_view piece) = 0;
  virtual void close() = 0;
};

// Holds some megabytes at most, however the input nests or runs on. Throws Error, with the path and the line.
class XmlParser {
 public:
  XmlParser(std::string path, XmlHandler& handler);
  ~XmlParser();

  void feed(std::string_view bytes);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace alhena::detail
