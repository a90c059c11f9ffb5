// From text to events: shapes, spellings and damage.

#include "tests/preprocess/events/framing.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "preprocess/events/log_file.hpp"
#include "tests/support/files.hpp"

namespace alhena::test {
namespace {

using namespace std::string_literals;
using events::parse_time;
using Records = std::vector<std::string>;

// The same records must come however the text is cut into pieces.
Records records_of(const std::string& text) {
  const Transcript whole = frame(text, text.size());
  for (const std::size_t step : {7, 64}) {
    const Transcript pieces = frame(text, step);
    EXPECT_EQ(pieces.records, whole.records) << text;
    EXPECT_EQ(pieces.places, whole.places) << text;
  }
  return whole.records;
}

// Its payload has what could fool a reader: braces and quotes in text, and objects with an actor, a repo and a type.
std::string record(const std::string& login, const std::string& message = R"(a }{ \"b\" {\"type\":\"PushEvent\"} \\)") {
  return R"({"id":"1","type":"PushEvent","actor":{"login":")" + login +
         R"("},"repo":{"name":"a/x"},"payload":{"list":[)" +
         R"({"type":"User","actor":"no","repo":"no/no"},[1,true]],"message":")" + message + R"("}})";
}
std::string push(const std::string& login) { return "PushEvent. " + login + " a/x 0"; }

// An array of records with one token a line, as jq prints it.
std::string indented(const std::string& json, std::size_t depth) {
  std::string out;
  bool in_string = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char character = json[i];
    in_string ^= character == '"';
    const auto is = [&](std::string_view set) { return !in_string && set.find(character) != set.npos; };
    if (is("}]")) out += '\n' + std::string(2 * --depth, ' ');
    out += character;
    if (character == '\\') out += json[++i];
    if (is("{[,")) out += '\n' + std::string(2 * (depth += is("{[") ? 1 : 0), ' ');
  }
  return out;
}

TEST(JsonFraming, RecordsMayBeLaidOutAnyWay) {
  const std::string a = record("ann");
  const std::string b = record("bob");
  const Records layouts{a + "\n" + b + "\n",
                        a + b,
                        a + "\r\n\r\n" + b,
                        a + "\0\0\0"s + b + "\0"s,
                        "\xef\xbb\xbf" + a + "\r" + b,
                        "[" + a + "," + b + "]",
                        "[" + a + "]\n[]\n[\n" + b + ",\n]",
                        indented("[" + a + "," + b + "]", 0),
                        indented(a, 0) + "\n" + indented(b, 0)};
  for (const std::string& text : layouts) {
    EXPECT_EQ(records_of(text), Records({push("ann"), push("bob")})) << text;
  }
}

TEST(JsonFraming, ACutAnywhereLosesOnlyItsRecord) {
  struct Layout {
    std::string open, between, after_cut, close;
    bool is_indented = false;
  };
  for (const Layout& layout : std::vector<Layout>{{"", "\n", "\n", "\n"},
                                                  {"", "\n", "", ""},
                                                  {"", "", "", ""},
                                                  {"", "\n", "\0\0"s, ""},
                                                  {"[", ",", ",", "]"},
                                                  {"[\n  ", ",\n  ", "\n  ", "\n]", true}}) {
    const auto laid = [&](const char* login) {
      return layout.is_indented ? indented(record(login), 1) : record(login);
    };
    const std::string victim = laid("bob");
    for (std::size_t size = 1; size < victim.size(); ++size) {
      const std::string start = layout.open + laid("ann") + layout.between + victim.substr(0, size);
      const std::string text = start + layout.after_cut + laid("cy") + layout.between + laid("di") + layout.close;
      ASSERT_EQ(records_of(text), Records({push("ann"), "damaged", push("cy"), push("di")})) << text;
      ASSERT_EQ(frame(start, start.size()).records, Records({push("ann"), "damaged"})) << start;
    }
  }
}

TEST(JsonFraming, AnOverwrittenByteOrALostStartLosesOnlyItsRecord) {
  const std::string victim = record("bob");
  for (std::size_t at = 0; at < victim.size(); ++at) {
    std::vector<std::string> flawed{victim.substr(at)};
    for (const char byte : "\"{}[\\\n\0"s) flawed.emplace_back(victim)[at] = byte;
    for (const std::string& middle : flawed) {
      const std::string text = record("ann") + "\n" + middle + "\n" + record("cy") + "\n" + record("di");
      const Records records = frame(text, text.size()).records;
      ASSERT_GE(records.size(), 4) << middle;
      EXPECT_EQ(records.front(), push("ann"));
      EXPECT_EQ(Records(records.end() - 2, records.end()), Records({push("cy"), push("di")})) << middle;
      EXPECT_THAT(records, testing::Not(testing::Contains(testing::HasSubstr("no/no")))) << middle;
    }
  }
}

TEST(JsonFraming, EachDamagedLineCountsOnceAndIsPlaced) {
  const std::string text = record("ann") + "\n{\"id\":\n<html>\n{\"a\":\"b\n" + record("bob");
  const Transcript transcript = frame(text, 5);
  EXPECT_EQ(transcript.records, Records({push("ann"), "damaged", "damaged", "damaged", push("bob")}));
  EXPECT_EQ(transcript.places[2], fmt::format("3:{}", text.find('<')));
}

TEST(JsonFraming, RecordsCutOneAfterAnotherOnALineCountApart) {
  const std::string victim = record("bob");
  for (std::size_t size = 7; size < victim.size(); ++size) {
    // After these, a record's start cannot be told from that of an object within the last.
    if (victim.substr(0, size).find_last_of(":[,") == victim.find_last_not_of(' ', size - 1)) continue;
    const std::string cut = victim.substr(0, size);
    const std::string text = record("ann").append(cut).append(cut).append(cut).append(record("cy"));
    ASSERT_EQ(records_of(text), Records({push("ann"), "damaged", "damaged", "damaged", push("cy")})) << text;
  }
}

TEST(JsonFraming, AWholeRecordMayHaveAnyType) {
  EXPECT_EQ(records_of(record("ann") + R"({"type":"Novel","actor":"bob","repo":"a/x","created_at":1360940400})"),
            Records({push("ann"), "Novel. bob a/x 1360940400"}));
}

TEST(JsonFraming, FlawsInTextThatIsNeverUsedAreForgiven) {
  for (const std::string message : {"gr\xfcn", R"(half \ud83d a pair)", "raw\ttab", R"(","size":NaN,"":")",
                                    R"(","big":123456789012345678901234567890,"":")"}) {
    EXPECT_EQ(records_of(record("ann", message) + "\n"), Records{push("ann")}) << message;
  }
  EXPECT_EQ(records_of(R"({"type":"PushEvent","actor":{"id":123456789012345678901234567890}})"), Records{"damaged"});
}

TEST(JsonFraming, EveryShapeGivesItsFields) {
  for (
      const auto& [json, expected] : std::vector<std::pair<std::string, std::string>>{
          {R"({"payload":{"repo":"a/x"},"repo":{"name":"/"},"type":"PushEvent","actor":{"id":1}})",
           "PushEvent. #1 a/x 0"},
          {R"({"repository":{"name":"x","owner":"a"},"actor":"ann","type":"PushEvent"})", push("ann")},
          {R"({"repository":{"id":4,"name":"x","owner":""},"actor":null,"type":"ForkEvent"})", "ForkEvent.  #4 0"},
          {R"({"type":"PushEvent","actor_login":"ann","repo_name":"a/x","user":"other"})", push("ann")},
          {R"({"type":"PullRequestEvent","actor":{"id":"2","login":"bob"},"repo":{"id":"3"},"created_at":"1725148805000",)"
           R"("payload":"{\"action\":\"closed\",\"pull_request\":{\"merged\":true,\"user\":{\"id\":1,\"login\":\"ann\"}}}"})",
           "PullRequestEvent.merged bob#2 #3 1725148805 by ann#1"},
          {R"({"type":"PushEvent","payload":"{\"cut"})", "damaged"},
          {R"({"type":"PushEvent","actor":{"id":-1}})", "damaged"},
          {R"({"type":"PushEvent","repo":{"name":["a/x"]}})", "damaged"},
          {R"({"type":"PushEvent","created_at":"2015-02-30"})", "damaged"}}) {
    EXPECT_EQ(records_of(json), Records{expected}) << json;
  }
}

TEST(LogFile, RecordsMaySpanManyWindowsAndAnUnclosedOneEnds) {
  const std::string huge = record("bob", std::string(2'000'000, 'x'));
  const std::string endless = huge.substr(0, 1000) + std::string(events::kLongestRecord, 'x');
  const Scratch scratch;
  Transcript transcript;
  events::read_log(
      scratch.write("log", record("ann") + huge + huge.substr(0, 700'000) + record("cy") + endless + record("di")),
      transcript);
  EXPECT_EQ(transcript.records, Records({push("ann"), push("bob"), "damaged", push("cy"), "damaged", push("di")}));
}

TEST(CsvFraming, ExportsOfEveryDialectAgree) {
  for (const std::string text :
       {"type,actor_login,repo_name\nPushEvent,ann,a/x\nPushEvent,bob,a/x\n",
        "\xef\xbb\xbf\"Event Type\";\"User\";\"Repo\"\r\n\"PushEvent\";\"ann\";\"a/x\"\r\nPushEvent;bob;a/x",
        "sep=|\rMy export\r\r|repo|note|actor|type\r0|a/x|\"two\rlines, "
        "\"\"quoted\"\"\"|ann|PushEvent\r||||\r1|a/x||bob|PushEvent\r",
        "type\tuser\tactor.login\trepository_owner\trepository_"
        "name\nPushEvent\tno\tann\ta\tx\nPushEvent\tbob\t\\N\ta\tx\n",
        "type, actor, repo,,\nPushEvent, ann , a/x,,\ntype, actor, repo\nPushEvent, \"bob\", a/x\n"}) {
    EXPECT_EQ(records_of(text), Records({push("ann"), push("bob")})) << text;
  }
  EXPECT_EQ(records_of("type,actor_id,repo_id,payload\nIssuesEvent,\"1,234\",5.0,\"{\"\"action\"\":\"\"opened\"\"}"
                       "\"\nPushEvent,NaN,,\n"),
            Records({"IssuesEvent.opened #1234 #5 0", "PushEvent.   0"}));
}

TEST(CsvFraming, BetweenTabsAQuoteIsTextUnlessItIsUsedAsInCsv) {
  for (const std::string titles : {R"("Crash|Fix it|A 3" screen)", R"("Crash|Fix it|It is 3")", R"("a" b|a\tb|")",
                                   "\"two\nlines\"|\"a\tb\"|\"say \"\"hi\"\"\""}) {
    std::string text = "type\tactor\trepo\ttitle\n";
    std::istringstream cells(titles);
    for (const char* login : {"ann", "bob", "cy"}) {
      std::string title;
      std::getline(cells, title, '|');
      text += fmt::format("PushEvent\t{}\ta/x\t{}\n", login, title);
    }
    EXPECT_EQ(records_of(text), Records({push("ann"), push("bob"), push("cy")})) << titles;
  }
  EXPECT_EQ(records_of("type\tactor\trepo\nPushEvent\t\"bob\ta/x\nPushEvent\tcy\ta/x"),
            Records({"damaged", push("cy")}));
  EXPECT_EQ(records_of("type\tactor\trepo\tpayload\nIssuesEvent\tann\ta/x\t"
                       R"({"title":"it\'s \\"x\\"","action":"opened"})"),
            Records{"IssuesEvent.opened ann a/x 0"});
}

TEST(CsvFraming, AnOwnerIsTakenFromTheAddressOnlyWhereItIsMissing) {
  EXPECT_EQ(records_of("type,actor,repo,repo_url\n"
                       "PushEvent,ann,x,https://github.com/a/x\n"
                       "PushEvent,ann,x,https://api.github.com/repos/a/x\n"
                       "PushEvent,ann,,http://github.com/a/x.git/\n"
                       "PushEvent,ann,a/x,https://github.com/b/y\n"
                       "PushEvent,ann,x,https://github.com//x\n"
                       "PushEvent,ann,x,https://github.com/x\n"),
            Records({push("ann"), push("ann"), push("ann"), push("ann"), "PushEvent. ann  0", "PushEvent. ann x 0"}));
}

TEST(CsvFraming, HasNoCommentsAndCountsTheLinesOfLongCells) {
  const std::string note = "\"one\r\ntwo \"\"" + std::string(2'000'000, 'x') + "\"";
  const std::string text =
      "note,type,actor,repo\r\n#1,PushEvent,ann,a/x\r\n" + note + ",PushEvent,\" bob \",a/x\r\ncut";
  const Transcript transcript = frame(text, text.size());
  EXPECT_EQ(transcript.records, Records({push("ann"), push("bob"), "damaged"}));
  EXPECT_EQ(transcript.places, Records({"2:22", "3:44", "5:" + std::to_string(text.size() - 3)}));
}

TEST(CsvFraming, ADamagedRowLosesOnlyItself) {
  for (const std::string row : {"PushEvent,bob", "PushEvent,bob,a/x,more", "PushEvent,\"bob,a/x",
                                "PushEvent,\"bob\"by,a/x", "PushEvent,{'id': 1},a/x"}) {
    EXPECT_EQ(records_of("type,actor,repo\n" + row + "\nPushEvent,cy,a/x\n\"PushEvent\",di,a/x\n"),
              Records({"damaged", push("cy"), push("di")}))
        << row;
  }
  EXPECT_EQ(frame("type,actor,repo\nPushEvent,ann,a/x\nPushEvent,bob,a/cu", 9, events::Sequel::cut).records,
            Records({push("ann"), "damaged"}));
}

TEST(Times, EverySpellingGivesTheSameInstant) {
  constexpr events::Time kExpected = 1360940400;  // date -ud '2013-02-15 15:00' +%s
  for (const char* text : {"2013-02-15T15:00:00Z",
                           "2013-02-15T07:00:00-08:00",
                           "2013/02/15 07:00:00 -0800",
                           "2013-02-15 15:00:00",
                           "2013-02-15 15:00:00.123456 UTC",
                           "2013-02-15 15:00:00+00",
                           "2013-02-15T20:30+05:30",
                           "20130215T150000Z",
                           "1360940400",
                           "1360940400.5",
                           "1360940400000",
                           "1360940400000000",
                           "1360940400000000000",
                           "41320.625",
                           "2/15/2013 3:00 PM",
                           "15/02/13 15:00",
                           "15.02.2013 15:00",
                           "15-Feb-2013 15:00",
                           "February 15, 2013, 3:00 pm",
                           "Fri, 15 Feb 2013 15:00:00 GMT"}) {
    EXPECT_EQ(parse_time(text), kExpected) << text;
  }
  for (const char* text : {"", "soon", "2013", "2013-02-29", "2013-02-15 24:00", "2013-02-15 15:0",
                           "2013-02-15 15:00 PST", "1.36E+09", "1969-12-31"}) {
    EXPECT_EQ(parse_time(text), std::nullopt) << text;
  }
}

TEST(Times, AnAmbiguousDateIsNeverGuessed) {
  EXPECT_THROW(parse_time("01/02/2015"), Error);
  EXPECT_EQ(parse_time("01/02/2015", events::DateOrder::day_first), 1422748800);
  EXPECT_EQ(parse_time("01/02/2015", events::DateOrder::month_first), 1420156800);
  EXPECT_EQ(parse_time("01/01/2015"), 1420070400);
}

}  // namespace
}  // namespace alhena::test
