#include "alhena/app/json.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace alhena::app::detail {
namespace {

std::string line_of(JsonWriter::Members members) {
  JsonWriter json(JsonWriter::kOneLine);
  json.add(members);
  return json.finish();
}

TEST(Json, TextIsValidWhateverItsBytes) {
  EXPECT_EQ(line_of({{"a", "\"\\\n\x01é"}, {"b", "caf\xe9 \xed\xa0\x80\xc3"}, {"c", std::string_view("\0", 1)}}),
            R"({"a":"\"\\\n\u0001é","b":"caf\\xe9 \\xed\\xa0\\x80\\xc3","c":"\u0000"})"
            "\n");
}

TEST(Json, CountsAreExactAndRealsAreRoundedOrNull) {
  EXPECT_EQ(line_of({{"a", ~std::uint64_t{0}}, {"b", 2.0 / 3}, {"c", 1e-6}, {"d", std::nan("")}, {"e", -HUGE_VAL}}),
            R"({"a":18446744073709551615,"b":0.666667,"c":0.000001,"d":null,"e":null})"
            "\n");
}

TEST(Json, NestsAndIndents) {
  JsonWriter json;
  json.array("list", [&] {
    json.add({{.value = true}});
    json.object({}, {{"name", ""}}, [&] { json.array("none", [] {}); });
  });
  EXPECT_EQ(json.finish(), R"({
  "list": [
    true,
    {
      "name": "",
      "none": []
    }
  ]
}
)");
}

}  // namespace
}  // namespace alhena::app::detail
