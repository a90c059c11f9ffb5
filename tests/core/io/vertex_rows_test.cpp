// METIS and adjacency matrices.
#include "tests/core/io/expect_text.hpp"

namespace alhena::test {
namespace {

TEST(Metis, GivesEachEdgeOnce) {
  expect_graphs({
      {"% a path\r\n4 2\r\n2 \r\n% between\r\n1\t4\r\n\r\n2", "1,2,3,4: 1-2 2-4"},
      {"3 1\n\n3\n2\n\n\n", "1,2,3: 2-3"},
      {"3 2 1\n2 7\n1 7 3 0.5\n2 0.5\n", "1,2,3: 1-2:7 2-3:0.5"},
      {"3 1 011 2\n8 9 3 4\n8 9\n8 9 1 4\n", "1,2,3: 1-3:4"},
      {"2 1 100\n9 2\n0 1\n", "1,2: 1-2", "--format metis"},
      {"3 5 100\n1 3 3\n\n1 1\n", "1,2,3: 1-1 1-3 1-3", "--format metis"},
      {"2 0\n\n\n", "1,2:", "--format metis"},
  });
  const Scratch scratch;
  EXPECT_EQ(account_of(scratch.write("g.graph", "2 1 10\n5 2\n%\n5 1\n")),
            "; column 'vertex weight' not used; passed over 1 row starting with # or %");
}

TEST(Metis, IsToldFromEdgesByItsNameOrDoubted) {
  constexpr std::string_view kSquare = "4 4\n2 4\n1 3\n2 4\n1 3\n";
  expect_graphs({{kSquare, "1,2,3,4: 1-2 1-4 2-3 3-4"}, {"9 1\n1 2\n2 3\n", "1,2,3,9: 9>1 1>2 2>3"}}, "g.graph");
  expect_warnings({
      {kSquare, "1,2,3,4: 4>4 2>4 1>3 2>4 1>3", "--format metis"},
      {"3 1\n2\n1\n", "1,2,3: 1-2", "Add a blank line"},
  });
}

TEST(Metis, IsHeldToItsHeaderWhateverThatClaims) {
  expect_errors(
      {
          {"4000000000 1\n2\n1\n", "line 1: the header declares 4000000000 vertices, but 2 lines follow"},
          {"4294967296 1\n2\n1\n", "more than the limit"},
          {"2 99999999999999\n2\n1\n", "line 1: the header declares 99999999999999 edges, but the lists hold 1"},
          {"2 1\n2\n1\n1\n", "but 3 lines follow"},
          {"2 1 10 60000000\n1 2\n1 1\n", "line 2: the header calls for 60000000 numbers"},
          {"3 2\n2\n1 4\n2\n", "line 3: the neighbour '4' is not among"},
          {"3 2\n2\n0 1\n2\n", "line 3: the neighbour '0'"},
          {"4 2\n2\n1\n4\n\n", "the list of vertex 3 disagrees"},
          {"2 1 1\n2 5\n1 6\n", "with one weight"},
          {"2 1 1\n2 5\n1\n", "line 3: the weight is empty"},
          {"2 1 2\n", "line 1: expected the numbers"},
      },
      "g.metis");
  expect_errors({{"4 4\n2 4\n1 3\n", "It was read as METIS"}}, "g.graph");
  const Scratch scratch;
  EXPECT_THAT(describe_file(scratch.write("cut.graph", "90 200\n7 8\n")), testing::HasSubstr("--format metis"));
}

// A star whose hub's line is longer than an edge list's may be, with a vertex of no edge after each hundred.
TEST(Metis, IsReadInOrderHoweverItIsCut) {
  constexpr int kVertices = 180000;
  std::string hub;
  std::string leaves;
  std::string labels = "1";
  std::string edges;
  int count = 0;
  for (int vertex = 2; vertex <= kVertices; ++vertex) {
    labels += fmt::format(",{}", vertex);
    leaves += vertex % 100 == 0 ? "\r\n" : "1\r\n";
    if (vertex % 100 == 0) continue;
    hub += fmt::format(" {}", vertex);
    edges += fmt::format(" 1-{}", vertex);
    ++count;
  }
  const Scratch scratch;
  const std::string path = scratch.write("g", fmt::format("{} {}\n{}\n{}", kVertices, count, hub, leaves));
  EXPECT_TRUE(describe_file(path) == labels + ':' + edges);
  EXPECT_TRUE(describe_file(compress(path, "gzip")) == labels + ':' + edges);
}

TEST(Matrix, IsReadWithOrWithoutNames) {
  constexpr std::string_view kNamed = "x,y,z: y>x:2 y>z:0.5 z>y:1";
  expect_graphs({
      {",y,x,z\ny,0,2,0.5\nx,0,0,0\nz,1,0,0\n", kNamed},
      {"\xef\xbb\xbf# flows\r\nfrom/to;x;y;z;\r\ny;2;;0,5;\r\nz;;1;;\r\nx;;;;\r\n", kNamed},
      {"\"y\" \"x\" \"z\"\n\"y\" 0 2 .5\n\"x\" 0 0 0\n\"z\" 1 0 0\n", kNamed},
      {"y,x,z\n0,2,0.5\n0,0,0\n1,0,0\n", kNamed, "--format matrix"},
      {"y 0 2 0.5\nx 0 0 0\nz 1 0 0\n", kNamed, "--format matrix"},
      {",#a,#b\n#a,0,1\n#b,0,0\n", "#a,#b: #a>#b"},
      {"0.0e+00 1.0e+00\n0.0e+00 1.0e+00\n", "1,2: 1>2 2>2", "--format matrix"},
      {"0,1,2\n0,0,1\n0,0,0\n1,0,0\n", "0,1,2: 0>2 2>0", "--format matrix"},
      {",5,7\n5,0,3\n7,0,0\n", "5,7: 5>7:3", "--format matrix"},
      {"0,3,\n3,1,\n", "1,2: 1-2:3 2-2:1", "--format matrix --undirected"},
      {"0,3\n4,0\n", "1,2: 1-2:3 2-1:4", "--format matrix --undirected"},
      {",p,q,r\nx,1,0,0\ny,0,0,1\n", "p,q,r,x,y: x-p y-r", "--format matrix"},
  });
  expect_warnings({
      {"Trade,,\n,x,y\nx,0,1\ny,0,0\n", "x,y: x>y", "line 1: this was taken for a title"},
      {",V1,V2\n1,0,1\n2,0,0\n", "V1,V2: V1>V2", "are read as one vertex", "--format matrix"},
      {",0,1\ny,0,1\nx,0,0\n", "x,y: y>x", "are read as one vertex", "--format matrix"},
      {",p,q\nx,0,1\ny,0,0\n", "p,q,x,y: x-q", "are read as two vertices", "--format matrix"},
  });
}

TEST(Matrix, WithoutNamesIsNeverTakenForEdgesInSilence) {
  expect_warnings({
      {"0 0 1\n1 0 1\n1 0 0\n", "0,1: 0>0:1 1>0:1 1>0:0", "--format matrix"},
      {"0,1,2,3,4\n0,2,0,0,0\n0,0,2,0,0\n0,0,0,2,0\n0,0,0,0,2\n2,0,0,0,0\n", "0,1,2: 0>1 0>2 0>0 0>0 0>0 2>0",
       "--format matrix", "--unweighted"},
      {",p,q,r\nx,5,6,7\ny,8,9,2\n", "5,6,8,9: 5>6 8>9", "--format matrix"},
      {"bird,p,q,r\nx,5,0,0\ny,0,9,0\n", "0,5,x,y: x>5 y>0", "--format matrix"},
  });
  expect_errors({
      {"0,2,0,0\n0,0,3,0\n0,0,0,4\n5,0,0,0\n", "--format matrix"},
      {"NA 2 0 0\n0 NA 3 0\n0 0 NA 4\n5 0 0 NA\n", "--format matrix"},
      {"p,q,r,s\n0,1,0,0\n0,0,1,0\n0,0,0,1\n1,0,0,0\n", "--format matrix"},
  });
  expect_graphs({{"0 0 1\n1 0 1\n1 0 0\n", "0,1: 0>0:1 1>0:1 1>0:0", "--format text"}});
}

TEST(Matrix, MustBeWhole) {
  expect_errors({
      {"0 1 0\n1 0 1\n", "has 2 rows of 3 cells", "--format matrix"},
      {"0 1 0\n1 0\n0 1 0\n", "line 2: the row has 2 cells", "--format matrix"},
      {"# nothing\n", "has 0 rows", "--format matrix"},
      {",x,y,z\nx,0,1,0\ny,1,0,1\n", "the column 'z' has no row"},
      {",x,y\nx,0,1\nw,1,0\n", "the row 'w' has no column", "--format matrix"},
      {",x,y,z\nx,0,1,2\ny,1,0,2\nz,1,1,0\nTotal,2,2,4\n", "the row 'Total' has no column"},
      {"0,?,1,1\n1,0,1,1\n", "line 1: the weight '?' is not a number", "--format matrix"},
      {",x,x\nx,0,1\nx,1,0\n", "two rows are named 'x'", "--format matrix"},
      {",x,y\nx,0,1\ny,1,NA\n", "line 3: the weight 'NA' is not a number. Where there is no edge"},
      {"to,x,y,z\nx,-,1,0\ny,1,-,0\nz,0,0,-\n", "line 2: the weight '-' is not a number"},
      {",x,y\nx,FALSE,TRUE\ny,TRUE,FALSE\n", "It was read as an adjacency matrix"},
  });
}

}  // namespace
}  // namespace alhena::test
