// Writes one JSON object.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

namespace alhena::app::detail {

class JsonWriter {
 public:
  enum Layout { kIndented, kOneLine };

  struct Exact {
    double number;
  };

  // An item of an array has no key. In text, bytes that are not UTF-8 are spelled \xNN. A double is rounded to six
  // decimals unless it is Exact, and is null unless it is finite.
  struct Member {
    std::string_view key;
    std::variant<std::nullptr_t, bool, std::uint64_t, double, Exact, std::string_view> value;
  };
  using Members = std::initializer_list<Member>;

  explicit JsonWriter(Layout layout = kIndented);
  ~JsonWriter();

  void add(Members members);

  // What `fill` adds goes inside, after any `members`.
  void object(std::string_view key, Members members, const std::function<void()>& fill = {});
  void array(std::string_view key, const std::function<void()>& fill);

  // Either ends the object, and its last line. A file is written whole or not at all, and a failure throws Error.
  std::string finish();
  void save(const std::string& path);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace alhena::app::detail
