// Every row and every column of an edge list is either used or reported.
#include "tests/core/io/expect_text.hpp"

namespace alhena::test {
namespace {

TEST(Account, NamesEveryColumnAndCountsTheRowsBelowTheFirstEdge) {
  const Scratch scratch;
  const std::string plain = ", sources from column 1, targets from column 2";
  for (const auto& [content, expected, flags] : std::initializer_list<Case>{
           {"# above\n7 8\n#8 9\n\n9 7\n% below\n", "; passed over 2 rows starting with # or %"},
           {"7 8 1 100 x\n", "; columns 4, 5 not used"},
           {"7 8 1\n", "; column 3 not used", "--unweighted"},
           {"7 8 x y\n", "; columns 3, 4 not used", "--columns 1,2"},
           {"a b {'weight': 2, 'kind': 'x'}\n", "; column 'kind' not used"},
       }) {
    EXPECT_EQ(account_of(scratch.write("g", content), flags), plain + std::string(expected));
  }
  EXPECT_EQ(account_of(scratch.write("g", ",to,from,year\n0,a,b,1\n,,,\n,to,from,year\n1,b,c,2\n,,,\n")),
            ", sources from column 'from', targets from column 'to'; columns 1, 'year' not used; passed over 2 rows "
            "with only empty fields, 1 row repeating the header");
  EXPECT_EQ(account_of(scratch.write("g", "p edge 2 1\ne 1 2\nn 1 5\n")), "; passed over 1 row starting with c or n");
  EXPECT_EQ(account_of(scratch.write("g", "1 2\n"), "--labels " + scratch.write("f", "1,a\n2,b\n3,c\n")),
            plain + "; passed over 1 row of " + scratch.path("f") + " naming no vertex");
  EXPECT_EQ(account_of(scratch.write("g", "a b\n"), "--vertex-file " + scratch.write("f", "c\n#d\n%e\n")),
            plain + "; passed over 2 rows of " + scratch.path("f") + " starting with # or %");
}

TEST(Account, IsTheSameHoweverTheFileIsCut) {
  std::string content = "source,target\n";
  for (int row = 0; row < 60000; ++row)
    content += fmt::format("{}v{},w{}\n", row > 50000 && row % 4 == 0 ? "#" : "", row, row % 7);
  const Scratch scratch;
  const std::string path = scratch.write("g", content);
  for (const std::string& file : {path, compress(path, "gzip")}) {
    EXPECT_THAT(account_of(file), testing::EndsWith("passed over 2,499 rows starting with # or %"));
    EXPECT_THAT(
        describe_file(file),
        testing::HasSubstr("line 50006: # or % was taken for the start of a comment in this row and 2,498 more"));
  }
}

TEST(MarkedRows, AreEdgesWhereTargetsHaveMarksToo) {
  expect_warnings({
      {"from,to,weight\n#x,#y,3\n# a note\n#todo\n%z,w,4\n", "#x,#y,%z,w: #x>#y:3 %z>w:4",
       "line 2: # or % was taken for part of a label in this row and 1 more"},
      {"# tags\n#x #y\n#y #x\n", "#x,#y: #x>#y #y>#x", "--comments no to confirm"},
      {"#x\tann\nbob\tann\n", "ann,bob: bob>ann", "line 1: # or % was taken for the start of a comment"},
      {"#x,7\n7,#x\n", "#x,7: #x>7 7>#x", "line 1: # or % was taken for part of a label"},
      {"a,b\nb,c\n#c,d\n", "a,b,c: a>b b>c", "line 3"},
  });
  expect_graphs({
      {"#x\tann\nbob\tann\n", "#x,ann,bob: #x>ann bob>ann", "--comments no"},
      {"#1 2\n2 3\n", "#1,2,3: #1>2 2>3", "--comments no"},
      {"a,#b\n#b,a\n", "#b,a: a>#b", "--comments yes"},
      {"# a \"note\na b\n#b \"c\n# b c\n#####\nb a\n", "a,b: a>b b>a"},
      {"a,b,1,#f00\n#a note\nb,a,2,#0f0\n", "a,b: a>b:1 b>a:2"},
  });
  expect_errors({
      {"source,target\n#x,ann\n", "line 2: every row that could be an edge starts with # or %"},
      {"from,to,weight\n#x,y,NA\ny,#x,1\ny,y,2\n", "line 2: in the edge from '#x' to 'y'"},
      {"#x #y 1\n#a little note\n#y #x NA\n#x #x 2\n", "line 3: in the edge from '#y' to '#x'"},
  });
}

TEST(MarkedRows, MayNameTheColumns) {
  for (const std::string_view content : {
           "#node1\tnode2\tyear\tweight\na\tb\t1999\t0.5\nb\tc\t2000\t2\n",
           "#,From,To,Weight\n1,a,b,0.5\n2,b,c,2\n",
           "# By year\n# target, source, weight\nb,a,0.5\nc,b,2\n",
           "% src dst time weight\na\tb\t9\t0.5\nb\tc\t9\t2\n",
           "#gene,partner,taxon,weight\na,b,9,0.5\nb,c,9,2\n",
           "# u v cost\na b 0.5\nb c 2\n",
           "# edges from to\na b 0.5\nb c 2\n",
           "#one other time weight\na b 9 0.5\nb c 9 2\n",
       }) {
    expect_graphs({{content, "a,b,c: a>b:0.5 b>c:2"}});
  }
  expect_graphs({
      {"# from to\n3 2\n1 2\n2 3\n", "1,2,3: 1>2 2>3", "--header yes"},
      {"#from,to\nboss,clerk\nx,y\n", "x,y: x>y", "--header yes --comments yes"},
      {"# to from\nsource target\n1 2\n", "1,2: 1>2"},
      {"#when,p,q\n9,a,b\n", "a,b: a>b", "--columns p,q"},
      {"#to,from\n1,2\n", "1,2: 1>2", "--comments yes"},
      {"#random weight graph\n1 2 5\n2 3 6\n", "1,2,3: 1>2:5 2>3:6"},
      {"%weighted edge list\n1 2 5\n2 3 6\n", "1,2,3: 1>2:5 2>3:6"},
  });
  expect_warnings({
      {"#source,target,year\na,b,1999\n", "a,b: a>b:1999", "column 'year' is used as the weight"},
      {"#source,target\n1,2\n", "1,2: 1>2", "line 1: this comment was taken for the header", "--header yes"},
      {"# v u\n1 2\n", "1,2: 2>1", "--columns 2,1 or --columns 1,2"},
  });
}

TEST(Ends, AreTheColumnsThatPairUp) {
  expect_graphs({
      {"mode,source_node,dest_node,weight\nx,a,b,2\n", "a,b: a>b:2"},
      {"to_account,from_account\n2,1\n", "1,2: 1>2"},
      {"hub,leaf,weight\n0,1,2\n0,2,3\n0,3,4\n0,4,1\n", "0,1,2,3,4: 0>1:2 0>2:3 0>3:4 0>4:1"},
      {"user,item,weight,kind,other_kind\n1,2,3,x,y\n4,5,6,y,x\n", "1,2,4,5: 1>2:3 4>5:6"},
  });
  expect_warnings({
      {"payer_to,payer_from\nann,bob\n", "ann,bob: bob>ann", "this was taken for a header"},
      {"tx,from_address,to_address\n1,2,3\n", "1,2: 1>2", "--columns 2,3"},
      {"mode,source,sink,weight\nx,a,b,1\n", "a,x: a>x:1", "--columns 2,3"},
      {"day,caller,callee,weight\nmon,a,b,1\ntue,b,c,1\n", "a,b,mon,tue: mon>a:1 tue>b:1",
       "--columns 1,2,4 or --columns 2,3,4"},
      {"90 1 2\n90 2 3\n91 3 4\n91 4 1\n", "1,2,3,4,90,91: 90>1:2 90>2:3 91>3:4 91>4:1", "--columns 2,3"},
  });
  expect_errors({{"bus,a,b\nbus,b,c\n", "--columns 2,3"}, {"1 -> 2\n2 -> 3\n", "--columns 1,3"}});
  expect_errors({{"a binds b\n", "--columns 1,3", "--unweighted"}}, "g.sif");
}

TEST(FirstRow, IsDoubtedIfTheRestDoNotBearItOut) {
  expect_warnings({
      {"boss,clerk\nx,y\ny,x\n", "boss,clerk,x,y: boss>clerk x>y y>x",
       "line 1: this was read as an edge, but no other row"},
      {"9 9 3\n1 2 5\n2 3 5\n3 4 5\n", "1,2,3,4,9: 9>9:3 1>2:5 2>3:5 3>4:5", "--header yes"},
      {"% asym unweighted\n% 1 4 4\n1 2\n", "1,2: 1>2", "line 2: the header declares 4 vertices, but only 2"},
      {"# Nodes: 3 Edges: 1\n1 2\n", "1,2: 1>2", "--vertex-file"},
  });
  expect_graphs({{"boss,clerk\nx,y\ny,x\n", "boss,clerk,x,y: boss>clerk x>y y>x", "--header no"}});
  expect_errors({{"5 5 2\n1 2\n2 3\n", "--header yes"}, {"5\n1 2\n2 3\n", "--header yes"}});
}

TEST(FloatIds, AreOneVertexWithTheirIntegers) {
  expect_warnings({
      {"4,5.0\n5,4.0\n007,7\n", "007,4,5,7: 4>5 5>4 007>7", "like '4.0' and '4', and are read as one vertex"},
      {"9,2e+05\n200000,10\n", "9,10,200000: 9>200000 200000>10", "--format text"},
      {"9,3E+05\n300000,9\n", "9,300000: 9>300000 300000>9", "one vertex"},
      {"4,4.0\n4,4.1\n", "4,4.0,4.1: 4>4.0 4>4.1", "two vertices"},
  });
  expect_graphs({{"4.0,5.0\n", "4.0,5.0: 4.0>5.0"}, {"4,4.0\n", "4,4.0: 4>4.0", "--format text"}});
}

TEST(Dialects, OfNetworkxRAndKonectGiveTheirOwnGraphs) {
  expect_graphs({
      {"1 2 {}\n2 3 {'note': \"it's {a, b\", 'at': (1, 2), 'weight': np.float64(0.25)}\n", "1,2,3: 1>2:1 2>3:0.25"},
      {"x,y,{'weight': 4, 'n': 1}\n", "x,y: x>y:4"},
      {"x y {}\ny z {'kind': 1}\n", "x,y,z: x>y y>z"},
      {"x y {'km': 7, 'weight': 4}\n", "x,y: x>y:7", "--columns 1,2,km"},
      {"x y {'weight': None}\n", "x,y: x>y", "--unweighted"},
      {"\"\",\"Var1\",\"Var2\",\"Freq\"\n\"1\",\"p\",\"q\",0\n\"2\",\"q\",\"r\",3\n", "q,r: q>r:3"},
      {"from,to,Freq\np,q,0\nq,r,3\n", "q,r: q>r", "--unweighted"},
      {"% asym dynamic\n1 2 +1 10\n", "1,2: 1>2:1"},
      {"% asym dynamic\n1 2 +1 10\n1 2 -1 20\n", "1,2: 1>2 1>2", "--columns 1,2"},
  });
  expect_warnings({
      {"from,to,Freq\np,q,2\n", "p,q: p>q", "column 'Freq' is not used"},
      {"x y {'cost': 7}\n", "x,y: x>y", "--columns 1,2,cost"},
  });
  expect_errors({
      {"x y {}\ny z 3\n", "line 2: in the edge from 'y' to 'z', '3' is not a dictionary"},
      {"% sym dynamic\n1 2 +1 10\n1 2 -1 20\n", "line 3: in KONECT's dynamic networks", "--unweighted"},
  });
}

TEST(AdjacencyLists, AreNamed) {
  expect_errors({
      {"1 2 3\n2 3\n3\n4 1 2 3\n", "adjacency list"},
      {"a b c\nb a c\nc a b\n", "adjacency list"},
      {"1: 2\n2: 1\n", "adjacency list"},
      {"1\t2,3\n2\t3\n3\t1\n", "adjacency list"},
  });
  expect_warnings({
      {"a b c\nb a c\nc a b\n", "a,b,c: a>b b>a c>a", "adjacency list", "--unweighted"},
      {"5 6 8\n6 5 7\n7 6 8\n8 7 5\n", "5,6,7,8: 5>6:8 6>5:7 7>6:8 8>7:5", "adjacency list"},
  });
  expect_graphs({{"5 6 5\n6 7 5\n7 8 6\n8 5 5\n", "5,6,7,8: 5>6:5 6>7:5 7>8:6 8>5:5"}});
  std::string nearest;
  for (int row = 0; row < 20; ++row) nearest += fmt::format("{} {} {} {}\n", row, row + 1, row + 30, row + 50);
  const Scratch scratch;
  EXPECT_THAT(describe_file(scratch.write("g", nearest)), testing::HasSubstr("adjacency list"));
}

}  // namespace
}  // namespace alhena::test
