#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "tests/core/io/expect_text.hpp"
#include "tests/support/files.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using namespace std::literals;
using testing::HasSubstr;

TEST(EdgeList, ReadsEveryDialectOfOneGraphAlike) {
  constexpr std::string_view kGraph = "1,2,10: 1>2:0.5 2>10:3 10>1:-2";
  for (const std::string_view content : {
           "1 2 0.5\n2 10 3\n10 1 -2\n",
           "1\t2\t0.5\n2\t10\t3\n10\t1\t-2",
           "1,2,.5\r\n2,10,3.0\r\n10,1,-2e0\r\n",
           "1;2;0,5\r2;10;+3\r10;1;-2\r",
           "1\t2\t0,5\n2\t10\t3\n10\t1\t-2\n",
           "1 2 0,5\n2 10 3,0\n10 1 -2,0\n",
           "1|2|0.5\n2|10|3\n10|1|-2\n",
           "  1   2\t0.5 \n2\t\t10 3\n\n 10 1  -2\t\n",
           "1, 2, 0.5\n2 , 10 , 3\n10, 1, -2\n",
           "1,2,0.5,,\n,,,,\n2,10,3,,\n10,1,-2,,\n",
           "\xef\xbb\xbf# a, \"comment\n% another\n1 2 0.5\n  # more\n2 10 3\n10 1 -2\n",
           "1 2 0.5 1400000000\n2 10 3 1400000001\n10 1 -2 1400000002\n",
           "1,2,0.5,a;b\n2,10,3,c;d\n10,1,-2,e;f\n",
           "\"1\",\"2\",\"0,5\"\n\"2\",\"10\",\"3\"\n\"10\",\"1\",\"-2\"\n",
           "\xef\xbb\xbfSOURCE;Target;weight\n1;2;0,5\n2;10;3\n10;1;-2\n",
           "Weight (kg),note,dst,src\n0.5,,2,1\n3,\"x,\ny\",10,2\n-2,5\" disk,1,10\n",
           ",source,target,weight\n0,1,2,0.5\n1,2,10,3\n2,10,1,-2\n",
           "Unnamed: 0,a,b,weight\n0,1,2,0.5\n1,2,10,3\n2,10,1,-2\n",
           "\"from\" \"to\" \"weight\"\n\"1\" 1 2 0.5\n\"2\" 2 10 3\n\"3\" 10 1 -2\n",
           "Source,Target,Type,Id,Label,Weight\n1,2,Directed,0,,0.5\n2,10,Directed,1,,3\n10,1,Directed,2,,-2\n",
           "Flights from Oslo to Rome\n\nfrom to weight\n1 2 0.5\n2 10 3\n10 1 -2\n",
           "Trade, by year,\nsep=,\nsource,target,weight\n1,2,0.5\n2,10,3\n10,1,-2\n",
           "source,target,weight\n1,2,0.5\n\xef\xbb\xbfsource,target,weight\n2,10,3\n10,1,-2\n",
       }) {
    expect_graphs({{content, kGraph}});
  }
}

// Plain rows are read two at a time, from windows of a few, so each other kind stands at every place in one.
TEST(EdgeList, ReadsAnyRowAmongPlainPairs) {
  const Scratch scratch;
  const std::pair<std::string_view, std::string_view> kRows[] = {{"0 99999999\n", "0>99999999"},
                                                                 {"123456789 5\n", "123456789>5"},
                                                                 {"5 4294967296\n", "5>4294967296"},
                                                                 {"007 5\n", "007>5"},
                                                                 {"5 00\n", "5>00"},
                                                                 {"5\t6\n", "5>6"},
                                                                 {"5  6 \r\n", "5>6"},
                                                                 {"5 6:\n", "5>6:"},
                                                                 {"5/ 6\n", "5/>6"},
                                                                 {"\n# 1 2\n5 6\n", "5>6"},
                                                                 {"5 6\xc3\xa9\n", "5>6\xc3\xa9"}};
  for (int place = 300; place < 306; ++place) {
    const auto with = [&](std::string_view odd, std::string_view plain) {
      std::string text;
      for (int i = 0; i < 900; ++i)
        text += i == place ? std::string(odd) : fmt::format(fmt::runtime(plain), i * i * 97 + 1, i + 1);
      return text;
    };
    for (const auto& [row, edge] : kRows) {
      EXPECT_THAT(describe_file(scratch.write("g", with(row, "{} {}\n"))),
                  HasSubstr(":" + with(fmt::format(" {}", edge), " {}>{}")))
          << row;
    }
    const std::string header = "%%MatrixMarket matrix coordinate pattern general\n1000 1000 900\n";
    for (const std::string_view row : {"0 5\n", "5 1001\n", "5\n", "5 \n", "5 6 7 8\n", "5\n6\n"}) {
      EXPECT_THAT(describe_file(scratch.write("g", header + with(row, "{1} {1}\n"))),
                  testing::AllOf(testing::StartsWith("error"), HasSubstr(fmt::format("line {}:", place + 3))));
    }
  }
}

TEST(EdgeList, GivesLabelsBackAsWrittenAndInOrder) {
  expect_graphs({
      {"4294967296 1\n0 2\n", "0,1,2,4294967296: 4294967296>1 0>2"},
      {"4294967295 1\n1 4000000000\n", "1,4000000000,4294967295: 4294967295>1 1>4000000000"},
      {"0 5\n5 0\n", "0,5: 0>5 5>0"},
      {"12345678 123456789\n", "12345678,123456789: 12345678>123456789"},
      {"-3 18446744073709551615\n-20 9\n", "-20,-3,9,18446744073709551615: -3>18446744073709551615 -20>9"},
      {"7 007\n10 9\n", "007,10,7,9: 7>007 10>9"},
      {"zoë,東京\nZ,\"Smith, \"\"J\"\"\"\n", "Smith, \"J\",Z,zoë,東京: zoë>東京 Z>Smith, \"J\""},
      {"New York\tLos Angeles\nRome\tNew York\n", "Los Angeles,New York,Rome: New York>Los Angeles Rome>New York"},
      {"Smith, J;Doe, K;0,5\nDoe, K;Roe, L;2\n", "Doe, K,Roe, L,Smith, J: Smith, J>Doe, K:0.5 Doe, K>Roe, L:2"},
      {"c# #1\n\"#1\" 5%\n", "#1,5%,c#: c#>#1 #1>5%"},
      {"a b\nb\tc\nc\td\n", "a,b,c,d: a>b b>c c>d"},
      {"from\tto\n1\t2\n2\t5 Elm Street\n", "1,2,5 Elm Street: 1>2 2>5 Elm Street"},
      {"a b 0,5\nb c 1,5\n", "a,b,c: a>b:0.5 b>c:1.5"},
      {"Node 1,Node 2\n", "Node 1,Node 2: Node 1>Node 2"},
      {"go from\nfrom to\n", "from,go,to: go>from from>to"},
      {"age height\nheight weight\n", "age,height,weight: age>height height>weight"},
      {"u v\nv w\n", "u,v,w: u>v v>w"},
      {"c d\np q\n", "c,d,p,q: c>d p>q"},
      {"a 1\n1 2\n", "1,2,a: a>1 1>2"},
      {"user1,user2\nuser3,user4\n", "user1,user2,user3,user4: user1>user2 user3>user4"},
  });
}

TEST(EdgeList, TakesColumnsAndDirectionFromTheFileOrTheOptions) {
  expect_graphs({
      {"id_1,id_2\n0,1\n", "0,1: 0>1"},
      {"left,right\n0,1\n", "0,1: 0>1"},
      {"source,target,year\na,b,2001\n", "a,b: a>b"},
      {"source,target\nsource,a\na,target\n", "a,source,target: source>a a>target"},
      {",0,1\n0,a,b\n1,b,c\n", "a,b,c: a>b b>c"},
      {"who,whom\na,b\n", "a,b: a>b", "--header yes"},
      {"from,to\na,b\n", "a,b,from,to: from>to a>b", "--header no"},
      {"3 2\n1 2 5\n2 3 6\n", "1,2,3: 1>2:5 2>3:6", "--header yes"},
      {"t,Who,whom,km\n9,a,b,2\n", "a,b: b>a:2", "--columns whom,who,4"},
      {"9,a,b\n8,b,c\n", "a,b,c: a>b b>c", "--columns 2,3"},
      {"1 2 {}\n2 3 {'weight': 3}\n", "1,2,3: 1>2 2>3", "--columns 1,2"},
      {"a,b,friend\nb,c,foe\n", "a,b,c: a>b b>c", "--unweighted"},
      {"# Undirected graph: x.txt\n1 2\n", "1,2: 1-2"},
      {"# Undirected\n1 2\n", "1,2: 1>2", "--directed"},
      {"# Directed (the graph is undirected, each edge is saved twice)\n1 2\n2 1\n", "1,2: 1>2 2>1"},
      {"1 2\n2 1\n1 1\n", "1,2: 1-2 2-1 1-1", "--undirected"},
      {"% sym unweighted\n% 1 2 2\n1 2\n", "1,2: 1-2"},
      {"% bip posweighted\n1 1 2\n2 1 3\n", "L1,L2,R1: L1-R1:2 L2-R1:3"},
      {"Source,Target,Type\na,b,Undirected\n", "a,b: a-b"},
      {"Source,Target,Type\na,b,Undirected\nb,c,Directed\n", "a,b,c: a-b b-c", "--undirected"},
      {"1 2\n2 3\n3 1\n", "1,2,3: 1>2 2>3 3>1", "--vertices 3"},
  });
}

TEST(EdgeList, WarnsWhereItGuesses) {
  expect_warnings({
      {"My graph of friends\n1 2\n2 3\n", "1,2,3: 1>2 2>3", "line 1: this was taken for a title"},
      {"My weighted graph\n1 2 5\n2 3 6\n", "1,2,3: 1>2:5 2>3:6", "line 1: this was taken for a title"},
      {"a b km\n1 2 5\n", "1,2: 1>2", "column 'km' is not used as the weight"},
      {"follower,followee\na,b\n", "a,b: a>b", "--header no"},
      {"\n", ":", "no edges"},
      {"# nothing\nsource,target\n", ":", "no edges"},
      {"Title\n# Undirected\n1 2\n", "1,2: 1-2", "line 1: this was taken for a title"},
      {"Friends\na,b\nb,c\n", "a,b,c: a>b b>c", "line 1: this was taken for a title"},
      {"who,whom,km\na,b,1\nb,c,2\n", "a,b,c: a>b b>c", "--header no"},
      {"source,target,cost\na,b,1\n", "a,b: a>b", "--columns 1,2,3"},
      {"1 2 1400000000\n", "1,2: 1>2:1400000000", "Unix times"},
      {"3 2\n0 1\n1 2\n", "0,1,2,3: 3>2 0>1 1>2", "--header yes"},
      {"# Nodes: 3 Edges: 2\n1 2\n", "1,2: 1>2", "declares 2 entries, but the file has 1"},
  });
}

TEST(EdgeList, NamesTheLineAndTheCauseOfWhatIsWrong) {
  const std::string long_label = "a,b\nb," + std::string(65537, 'x');
  const std::string long_line = "a,b\n\nb," + std::string(3 << 20, 'x');
  const std::string long_quote = "a,b\nb,\"" + std::string(3 << 20, 'x') + "\"\n";
  expect_errors({
      {"1 2\n# c\r\n2 3\r3\n4 5 6\n", "line 4: the row has 1 field"},
      {"a,b\nSmith, J,c\nc,d\n", "line 2: the row has 3 fields parted by commas"},
      {"a,b\nb,c,1\nc,d,2\n", "line 1: the row has 2 fields"},
      {"3 2\n1 2 5\n2 3 6\n", "--header yes"},
      {"source,target\n1,2,5\n2,3,6\n", "line 2: the row has 3 fields"},
      {"a\nb\n", "line 1: expected a source and a target"},
      {"a,b\n,c\n", "line 2: the source is empty"},
      {"1 2 1\n2 3 abc\n", "line 2: in the edge from '2' to '3', the weight 'abc' is not a number"},
      {"1 2 abc\n2 3 1\n", "line 1: in the edge"},
      {"1 2 1\n2 3 8x\n", "'8x' is not a number"},
      {"1\t2\t1\n2\t3\t\n", "line 2: in the edge from '2' to '3', the weight is empty"},
      {"1 2 1\n2 3 nan\n", "line 2: in the edge from '2' to '3', the weight 'nan' is not a finite"},
      {"1 2 1e999\n", "not a finite"},
      {"1\t2\t1,234\n", "line 1: in the edge from '1' to '2', the weight '1,234' could be a decimal or thousands"},
      {"1;2;0,5\n2;3;1.234\n", "line 2"},
      {"a,b\n\"c,d\ne,f\n", "line 2: a quote is never closed"},
      {"a,b\n\"c\"d,e\n", "line 2: text follows a closing quote"},
      {"source,target,note\na,b,\"x\ny\"\nc\n", "line 4"},
      {"10 20\n20 30\n30\0 40\n"sv, "line 3: the line holds a zero byte"},
      {"10 20\n20 30\n\0\0\0\0\0\0\0\0\0\0\0\0"sv, "line 3: the line holds a zero byte"},
      {"\xff\xfe"
       "1\0 \0"
       "2\0\n\0"sv,
       "UTF-16"},
      {"\0"
       "1\0 \0"
       "2\0\n"sv,
       "UTF-16"},
      {"Source,Target,Type\na,b,Undirected\nb,c,Directed\n", "line 3: this edge's type"},
      {"id,a,b\n0,1,2\n1,2,3\n", "line 1: cannot tell which columns"},
      {"source,src,target\n1,2,3\n", "line 1: columns 1"},
      {"a,b\n1,2\n", "no header has those columns", "--columns a,c"},
      {"1,2\n", "asks for column 3", "--columns 1,3"},
      {"1 2\n", "has 2 vertices, not 3", "--vertices 3"},
      {long_label, "line 2: the label"},
      {long_line, "line 3: the line is longer"},
      {long_quote, "is longer than the limit"},
  });
}

TEST(EmptyFile, IsAnErrorUnlessItIsGeminis) {
  expect_errors({{"", "is empty"}, {"", "is empty", "--format text"}});
  expect_graphs({{"", "0,1:", "--vertices 2"}, {"", "0:", "--format gemini --vertices 1"}});
}

TEST(OtherFormats, AreNamedAndNeverReadAsEdges) {
  const std::string tar = std::string("g.txt").append(252, '\0').append("ustar").append(250, '\0');
  expect_errors({
      {"graph [\n  node [\n    id 0\n  ]\n]\n", "GML"},
      {"Creator \"someone\"\ngraph\n[\n", "GML"},
      {"# by hand\ngraph\n[\n  hierarchic 1\n", "GML"},
      {"\xef\xbb\xbf% made\r\n*vertices 2\r\n*arcs\r\n1 2\r\n", "Pajek"},
      {"*Network x\n1 2\n", "Pajek"},
      {"/* a\nb */ digraph deps {\na -> b\n}\n", "DOT"},
      {"graph G\n{\na -- b\n}\n", "DOT"},
      {"DL\nN=2\ndata:\n0 1\n", "UCINET"},
      {"nodedef>name VARCHAR\na\n", "GDF"},
      {"{\n  \"nodes\": [],\n  \"links\": []\n}\n", "JSON"},
      {"[\n [1, 2],\n [2, 3]\n]\n", "JSON"},
      {"<http://a> <http://knows> <http://b> .\n", "RDF"},
      {"(1, 2)\n(2, 3)\n", "tuples"},
      {"#x.py\n# GMT Mon Jan  1 00:00:00 2024\n# \n1 2 3\n2 3 1\n", "adjacency list"},
      {"<?xml version=\"1.0\"?>\n<network a=\"1\">\n", "XML other than"},
      {"\n<!DOCTYPE html>\n<html lang=\"en\">\n", "HTML"},
      {"PK\3\4\0\0\0\0"sv, "zip archive"},
      {"PK\3\4\0\0xl/workbook.xml"sv, "workbook"},
      {"\x80\x04\x95\7\0\0\0\0\0\0\0}"sv, "pickle"},
      {tar, "tar archive"},
  });
  const Scratch scratch;
  EXPECT_THAT(describe_file(scratch.write("g.AdjList", "1 2 3\n")), HasSubstr("adjacency list"));
  EXPECT_THAT(describe_file(scratch.write("g.pkl", std::string(8, '\1'))), HasSubstr("pickle"));
  EXPECT_EQ(describe_file(scratch.write("g.adjlist", "1 2 3\n"), "--format text"), "1,2: 1>2:3");
  EXPECT_EQ(describe_file(scratch.write("g.xls", "1\t2\n")), "1,2: 1>2");
  expect_graphs({
      {"graph tree\ntree graph\n", "graph,tree: graph>tree tree>graph"},
      {"[[1999]]\t[[A]]\n", "[[1999]],[[A]]: [[1999]]>[[A]]"},
      {"(0, 0)\t(0, 1)\n", "(0, 0),(0, 1): (0, 0)>(0, 1)"},
  });
}

TEST(NumberedFormats, KeepEveryVertexAndTheFilesDirection) {
  expect_graphs({
      {"%%MatrixMarket matrix coordinate real general\n% c\n3 3 2\n1 2 0.1\n2 1 -1e3", "1,2,3: 1>2:0.1 2>1:-1000"},
      {"%%matrixmarket MATRIX coordinate pattern Symmetric\r\n\r\n 2  2 2\r\n2 1\r\n2 2\r\n", "1,2: 2-1 2-2"},
      {"%%MatrixMarket matrix coordinate integer skew-symmetric\n2 2 1\n2 1 4\n", "1,2: 2>1:4 1>2:-4"},
      {"%%MatrixMarket matrix coordinate complex hermitian\n2 2 1\n2 1 4 -1\n", "1,2: 2-1", "--unweighted"},
      {"%%MatrixMarket matrix coordinate pattern general\n1 1 0\n", "1:"},
      {"c a \"road\nc\np sp 3 2\nc \"more\na 1 2 7\na 2 1 0\n", "1,2,3: 1>2:7 2>1:0"},
      {"%%MatrixMarket matrix coordinate real general\n3 2 2\n3 1 7\n1 1 8\n", "L1,L2,L3,R1,R2: L3-R1:7 L1-R1:8"},
      {"p tw 3 1\n1 3\n", "1,2,3: 1-3"},
      {"p edge 2 1\nn 1 5\ne 1 2\n", "1,2: 1-2"},
      {"p edge 2 1\ne 1 2 9\n", "1,2: 1-2:9"},
  });
}

TEST(NumberedFormats, HoldTheFileToItsHeader) {
  expect_errors({
      {"%%MatrixMarket matrix coordinate pattern general\n3 3 3\n1 2\n", "line 2: the header declares 3 entries"},
      {"%%MatrixMarket matrix coordinate pattern general\n3 3 1\n1 2\n2 3\n", "but the file has 2"},
      {"%%MatrixMarket matrix coordinate pattern general\n3 3 1\n0 2\n", "line 3: the id '0' is out of range"},
      {"%%MatrixMarket matrix coordinate real general\n3 3 1\n1 2\n", "line 3: the row has 2 fields"},
      {"%%MatrixMarket matrix coordinate pattern symmetric\n3 4 0\n", "not square"},
      {"%%MatrixMarket matrix coordinate pattern general\n2 4 1\n3 1\n", "line 3: the id '3' is out of range"},
      {"%%MatrixMarket matrix coordinate pattern general\n2 18446744073709551615 0\n", "more than the limit"},
      {"%%MatrixMarket matrix coordinate pattern general\n", "expected the numbers"},
      {"%%MatrixMarket matrix array real general\n1 1\n1\n", "dense"},
      {"%%MatrixMarket matrix coordinate complex general\n1 1 0\n", "--unweighted"},
      {"1 2\n", "expected a banner", "--format mtx"},
      {"p sp 2 1\na 1 3 1\n", "line 2: the id '3' is out of range"},
      {"p sp 2 1\ne 1 2 1\n", "line 2: expected an edge"},
      {"p sp 2 -1\n", "not a 64-bit count"},
      {"p max 2 1\n", "expected 'p sp'"},
      {"p sp 4294967296 0\n", "more than the limit"},
      {"p sp 2 99999999999999\na 1 2 1\n", "more than a file of"},
  });
}

// A file of many chunks, with what it means worked out alongside.
struct LargeFile {
  std::string content = "source,target,note\n";
  std::string graph;
  int lines = 1;

  LargeFile(const std::function<std::string(std::uint64_t)>& label, bool numeric, std::string_view note) {
    std::minstd_rand random;
    std::set<std::pair<std::size_t, std::string>> labels;
    for (int row = 0; row < 40000; ++row) {
      const std::string source = label(random() % 5000);
      const std::string target = label(random() % (row + 1));
      content += fmt::format("{},{},{}{}", source, target, note, std::array{"\n", "\r\n", "\r"}[random() % 3]);
      lines += 1 + static_cast<int>(std::ranges::count(note, '\n'));
      graph += fmt::format(" {}>{}", source, target);
      for (const std::string& end : {source, target}) labels.emplace(numeric ? end.size() : 0, end);
    }
    std::string names;
    for (const auto& entry : labels) names += (names.empty() ? "" : ",") + entry.second;
    graph.insert(0, names + ":");
  }
};

TEST(LargeText, IsReadInOrderHoweverItIsCut) {
  const Scratch scratch;
  const auto times = [](std::uint64_t factor) { return [=](std::uint64_t i) { return std::to_string(i * factor); }; };
  const auto late_word = [](std::uint64_t i) { return (i > 35000 ? "word" : "") + std::to_string(i); };
  for (const LargeFile& file :
       {LargeFile(times(1), true, "1234567"), LargeFile(times(50), true, ""), LargeFile(times(90001), true, "x"),
        LargeFile(times(1ULL << 40), true, ""), LargeFile(late_word, false, "a note"),
        LargeFile(times(1), true, "\"a note that goes on\nlike,a,row\"")}) {
    const std::string path = scratch.write("g", file.content);
    EXPECT_TRUE(describe_file(path) == file.graph) << file.content.substr(0, 80);
    EXPECT_TRUE(describe_file(compress(path, "gzip")) == file.graph) << file.content.substr(0, 80);
    scratch.write("g", file.content + "ragged\n1,2\n");
    for (const std::string& bad : {path, compress(path, "gzip")}) {
      EXPECT_THAT(describe_file(bad), HasSubstr(fmt::format("line {}: the row has 1 field", file.lines + 1)));
    }
  }
}

TEST(CompressedText, IsReadWholeOrRefused) {
  const Scratch scratch;
  const std::string path = scratch.write("g", "p tw 2 1\n1 2\n");
  EXPECT_EQ(describe_file(compress(path, "xz")), "1,2: 1-2");
  const std::string whole = read_file(compress(path, "gzip"));
  EXPECT_THAT(describe_file(scratch.write("cut", whole.substr(0, whole.size() - 3))), HasSubstr("cut short"));
  EXPECT_THAT(describe_file(compress(scratch.write("g", "p tw 2 9999999999999999\n"), "gzip")), HasSubstr("needs"));
  EXPECT_THAT(describe_file(compress(scratch.write("g", std::string(8, '\0')), "gzip")), HasSubstr("Unpack"));
}

}  // namespace
}  // namespace alhena::test
