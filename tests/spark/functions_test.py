"""The SQL functions on a real Spark, against the toolkits. `run` starts this, in a scratch folder."""

import logging
import os
import random
import re
import subprocess
import tempfile
import unittest
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

Edge = tuple[int | str, int | str, float]
Answer = list[tuple[str, Any]]  # in label order

EDGES = "collect_list(struct(source, target, weight))"
spark = SparkSession.builder.getOrCreate()


def random_graph(seed: int, labels: Sequence[int | str], edges: int) -> list[Edge]:
    """Has hubs, sinks, loops, parallel edges, weights of 0, and small components."""
    draw = random.Random(seed)

    def vertex() -> int | str:
        return labels[int(len(labels) * draw.random() ** 3)]

    return [(vertex(), vertex(), draw.choice((0, 0.1, 1, 2.5, 1000))) for _ in range(edges)]


NUMBERS = [-(2**63), 2**63 - 1, 0, *random.Random(0).sample(range(-(2**40), 2**40), 90_000)]
NUMBERED = {day: random_graph(day, NUMBERS[: 3 * 5**day], 2 * 5**day) for day in range(6)}
NUMBERED[6] = random_graph(6, NUMBERS, 100_000)  # enough vertices for the engine to use several threads
NAMED: dict[int, list[Edge]] = {
    0: random_graph(0, ["a/b", "A/B", "é", "z", "\uff21", "\U0001f600", "007", "7", "10", "two words"], 14),
    1: random_graph(1, [str(number) for number in (10, 9, -10, -9, 0, 100, -2, 2**70, -(2**70), 33)], 14),
    2: [("\uff21", "\U0001f600", 1), ("10", "9", 1), ("é", "z", 1)],
    3: random_graph(3, [f"owner/repository-{number}" for number in range(3000)], 2000),
}


def write(path: str, rows: Iterable[Iterable[object]]) -> str:
    Path(path).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path


def table(name: str, edges: list[Edge], *options: str) -> list[list[str]]:
    program = Path(os.environ["ALHENA_TOOLKITS"], "analyze")
    words = [str(program), write("graph.tsv", edges), name, "--header", "no", "--device", "cpu", "--quiet", "-o", "-"]
    return [line.split("\t") for line in subprocess.check_output([*words, *options], encoding="utf-8").splitlines()[1:]]


def toolkit(name: str, edges: list[Edge], *options: str) -> Answer:
    return [(label, value) for label, value in table(name, edges, *options)]


def log_lines(pattern: str) -> list[Any]:
    return re.findall(pattern, Path("logs/all.log").read_text(encoding="utf-8"), re.MULTILINE)


def calls() -> list[tuple[str, str]]:
    """The process and the device of each call into the engine so far."""
    return log_lines(r"^(\d+) INFO Engine: .* edges on (.*) took")


def in_a_task(call: str) -> Any:
    """`call` may use `zero`, which keeps the driver from evaluating it as a constant."""
    return spark.sql(f"SELECT alhena.{call} FROM (SELECT int(id) AS zero FROM range(0, 1, 1, 1))").collect()[0][0]


def setUpModule() -> None:
    unittest.addModuleCleanup(spark.stop)
    logging.disable()  # PySpark would log each error that a test expects
    spark.sql("SET spark.sql.catalog.alhena = alhena.spark.Functions")
    for table, days, vertex in ("edges", NUMBERED, "LONG"), ("named", NAMED, "STRING"):
        rows = [(day, *edge) for day, edges in days.items() for edge in edges]
        schema = f"day INT, source {vertex}, target {vertex}, weight DOUBLE"
        frame = spark.read.csv(os.path.abspath(write(f"{table}.tsv", rows)), schema, sep="\t")
        frame.repartition(3).cache().createTempView(table)


def tearDownModule() -> None:
    assert not log_lines("Lost executor"), "an executor crashed"
    complaints = [path for path in Path("work").glob("*/*/stdout") if "in native method" in path.read_text()]
    assert not complaints, complaints[0].read_text()


class Answers(unittest.TestCase):
    def expect(self, rows: Iterable[Sequence[Any]], expected: Answer, within: float = 1e-11) -> None:
        found = [(str(vertex), value) for vertex, value in rows]
        self.assertEqual(len(found), len(expected))
        for (vertex, value), (label, wanted) in zip(found, expected, strict=True):
            self.assertEqual(vertex, label)
            if isinstance(value, float):
                self.assertAlmostEqual(value, float(wanted), delta=within * value, msg=label)
            else:
                self.assertEqual(str(value), wanted, label)

    def expect_days(self, rows: Sequence[Sequence[Any]], name: str, days: dict[int, list[Edge]]) -> None:
        for day, edges in days.items():
            with self.subTest(name, day=day):
                self.expect((row[1:] for row in rows if row[0] == day), toolkit(name, edges))

    def test_sql_runs_each_day_once_on_both_executors_with_the_tasks_cpus(self) -> None:
        before = len(calls())
        for table, days in ("edges", NUMBERED), ("named", NAMED):
            for function, name in ("pagerank", "pagerank"), ("components", "cc"):
                query = f"SELECT day, inline(alhena.{function}({EDGES})) FROM {table} GROUP BY day"
                self.expect_days(spark.sql(query).collect(), name, days)
        processes, devices = zip(*calls()[before:], strict=True)
        self.assertEqual(devices, ("2 CPU threads",) * 2 * (len(NUMBERED) + len(NAMED)))
        self.assertEqual(len(set(processes)), 2)
        self.assertCountEqual(log_lines(r"^(\d+) WARN Engine: Using the CPU: .* GPU 99: "), set(processes))

    def test_pyspark_runs_stored_arrays_once_though_spark_repeats_the_call(self) -> None:
        spark.sql(f"SELECT day, {EDGES} AS edges FROM named GROUP BY day").coalesce(1).write.parquet("arrays")
        before = len(calls())
        ranks = spark.read.parquet("arrays").select("day", F.call_function("alhena.pagerank", "edges").alias("ranks"))
        self.expect_days(ranks.select("day", F.inline("ranks")).collect(), "pagerank", NAMED)
        self.assertEqual(len(calls()) - before, len(NAMED))

    def test_java_runs_in_tasks_that_share_an_executor(self) -> None:
        before = len(calls())
        lines = spark._jvm.JavaCases.rankInSmallTasks(spark._jsparkSession).toArray()
        rows = [(int(day), vertex, float(rank)) for day, vertex, rank in (line.split("\t") for line in lines)]
        self.expect_days(rows, "pagerank", NUMBERED)
        self.assertEqual([device for _, device in calls()[before:]], ["1 CPU thread"] * len(NUMBERED))

    def test_options_mean_what_they_do_in_the_toolkits(self) -> None:
        edges = NUMBERED[3]
        a, b = sorted({source for source, _, _ in edges})[5:7]
        cases = {
            "'damping', 0.5, 'Tolerance', 1e-3": "--damping 0.5 --tolerance 1e-3",
            "'iterations', 0": "--iterations 0",
            "'iterations', 3, 'damping', 1": "--iterations 3 --damping 1",
            "'undirected', true, 'device', 'cpu'": "--undirected",
            "'undirected', false, 'unweighted', true": "--unweighted",
            "'simplify', true, 'undirected', true": "--simplify --undirected",
            "'simplify', true, 'unweighted', true": "--simplify --unweighted",
            "'precision', 'single', 'iterations', 9": "--precision single --iterations 9",
            f"'vertices', array(5, {a})": "--vertex-file " + write("more", [[5]]),
            f"'personalize', map({a}, 1, {b}, 2.5)": "--personalize " + write("weighted", [[a, 1], [b, 2.5]]),
            f"'personalize', array({b}, {a})": "--personalize " + write("even", [[a], [b]]),
        }
        columns = ", ".join(f"alhena.pagerank({EDGES}, named_struct({options}))" for options in cases)
        answers = spark.sql(f"SELECT {columns} FROM edges WHERE day = 3").collect()[0]
        for answer, options in zip(answers, cases.values(), strict=True):
            with self.subTest(options):
                single = "single" in options
                self.expect(answer, toolkit("pagerank", edges, *options.split()), 1e-5 if single else 1e-11)

    def test_every_function_is_its_toolkit_on_collected_columns(self) -> None:
        cases = {
            "pagerank('damping', 0.5)": "pagerank --damping 0.5",
            "eigenvector('undirected', true, 'iterations', 5)": "eigenvector --undirected --iterations 5",
            "katz('alpha', 1e-6, 'beta', 2, 'raw', true)": "katz --alpha 1e-6 --beta 2 --raw",
            "hits('iterations', 4)": "hits --iterations 4",
            "betweenness('source', array({0!r}, {1!r}))": "bc --source {0},{1}",
            "closeness('harmonic', true, 'samples', 5, 'seed', 2)": "closeness --harmonic --samples 5 --seed 2",
            "similar('source', {0!r}, 'measure', 'Cosine')": "similar --source {0} --measure cosine",
            "bfs('source', {0!r})": "bfs --source {0}",
            "sssp('source', {1!r}, 'simplify', true)": "sssp --source {1} --simplify",
            "components('device', 'cpu')": "cc",
            "strong_components('device', 'cpu')": "scc",
            "leiden('resolution', 0.5, 'seed', 3)": "leiden --resolution 0.5 --seed 3",
            "cdlp('iterations', 2)": "cdlp --iterations 2",
            "kcore('device', 'cpu')": "kcore",
            "lcc('undirected', true)": "lcc --undirected",
        }
        for name, edges in ("edges", NUMBERED[3]), ("named", NAMED[3]):
            ends = [source for source, _, _ in edges[:2]]
            calls = (call.format(*ends).replace("(", "(graph, named_struct(", 1) for call in cases)
            graph = f"SELECT alhena.edges(source, target, weight) AS graph FROM {name} WHERE day = 3"
            answers = spark.sql(f"SELECT {', '.join(f'alhena.{call})' for call in calls)} FROM ({graph})").collect()[0]
            for answer, line in zip(answers, cases.values(), strict=True):
                measure, *options = line.format(*ends).split()
                expected = table(measure, edges, *options)
                for field in range(1, len(expected[0])):
                    with self.subTest(line):
                        column = [(row[0], row[field]) for row in expected]
                        self.expect(((row[0], row[field]) for row in answer), column, 1e-8)

    def test_neighbouring_rows_that_differ_in_one_thing_get_their_own_answers(self) -> None:
        rows = [(1, 2, 1, 1, 5), (1, 2, 1, 1, 4), (1, 2, 1, 3, 4), (1, 2, 7, 3, 4), (1, 0, 7, 3, 4), (3, 0, 7, 3, 4)]
        values = ", ".join(map(str, rows))
        answers = spark.sql(f"""
            SELECT alhena.pagerank(array(struct(s, t, w), struct(1 AS s, 3 AS t, 1 AS w)),
                                   named_struct('personalize', array(p), 'iterations', n))
            FROM VALUES {values} AS (s, t, w, p, n)""").collect()
        for (answer,), (s, t, w, p, n) in zip(answers, rows, strict=True):
            options = ("--personalize", write("one", [[p]]), "--iterations", str(n))
            self.expect(answer, toolkit("pagerank", [(s, t, w), (1, 3, 1)], *options))

    def test_every_type_of_number_is_read(self) -> None:
        expected = toolkit("pagerank", [(-1, 2, 3), (-1, 4, 5)])
        for types in ("byte", "short", "float"), ("int", "long", "decimal(30, 2)"), ("short", "int", "byte"):
            cast = "array<struct<a: {}, b: {}, c: {}>>".format(*types)
            self.expect(in_a_task(f"pagerank(cast(array((zero - 1, 2, 3), (-1, 4, 5)) AS {cast}))"), expected)

    def test_no_edges_give_no_rows_and_null_gives_null(self) -> None:
        none = "filter(array(struct(zero, 1)), edge -> false)"
        self.assertEqual(in_a_task(f"pagerank({none})"), [])
        self.assertEqual(in_a_task(f"components({none})"), [])
        self.assertEqual(in_a_task(f"components({none}, named_struct('vertices', array(4)))"), [(4, 4)])
        self.assertIsNone(in_a_task("pagerank(if(zero = 0, null, array(struct(1, 2))))"))

    def test_the_functions_are_listed(self) -> None:
        names = [row[0] for row in spark.sql("SHOW USER FUNCTIONS IN alhena").collect()]
        self.assertEqual(len(names), 16)
        self.assertLess({"alhena.components", "alhena.edges", "alhena.pagerank"}, set(names))


class Failures(unittest.TestCase):
    def test_bad_values_fail_the_task_alone(self) -> None:
        one = "pagerank(array(struct(zero, 1)), named_struct({}))".format
        for call, message in {
            "pagerank(array(struct(zero, 1), null))": "alhena.pagerank: edge 2 of 2 is null",
            "components(array(struct(nullif(zero, 0), 1)))": "edge 1 of 1, (null, 1), has a null source",
            "components(array(struct(string(zero), string(null))))": "(0, null), has a null target",
            "pagerank(array(struct(zero, 1, int(null))))": "has a null weight",
            "pagerank(array(struct(zero, 1, -2)))": "(0, 1, -2), has a weight that is negative",
            "pagerank(array(struct(zero, 1, double('nan'))))": "not finite",
            "pagerank(array(struct(zero, 1, double('inf'))))": "not finite",
            "pagerank(array(struct(zero, 1, 1e300)))": "too large or small",
            one("'damping', 2"): "the damping must be from 0 to 1",
            one("'damping', double(null)"): "the option damping is null",
            one("'iterations', -1"): "0 or more",
            one("'device', 'tpu'"): "must be one of auto, cpu, gpu",
            one("'device', 'gpu'"): "cannot use the task's GPU 99",
            one("'vertices', array(3, null)"): "holds a null vertex",
            one("'personalize', array(1, -5)"): "names -5, which is not in the graph",
            one("'personalize', map(1, -1)"): "gives 1 a weight that is null, negative",
            one("'personalize', map(1, 0)"): "some must be above 0",
        }.items():
            with self.subTest(call), self.assertRaisesRegex(Exception, re.escape(message)):
                in_a_task(call)

    def test_bad_edges_are_shown(self) -> None:
        for call, message in {
            "bfs(alhena.edges(zero, nullif(zero, 0)))": "alhena.edges: the edge (0, null) has a null target",
            "sssp(alhena.edges(zero, 1, -2))": "edge 1 of 1, (0, 1, -2.0), has a weight that is negative",
            "bfs(array(struct(zero, int(null))))": "(0, null), has a null target",
            "bfs(struct(array(zero), array(1, 2)))": "must have one length",
            "bfs(alhena.edges(zero, 1), named_struct('source', 7))": "source names 7, which is not in the graph",
        }.items():
            with self.subTest(call), self.assertRaisesRegex(Exception, re.escape(message)):
                in_a_task(call)

    def test_bad_types_fail_before_any_task(self) -> None:
        for arguments, message in {
            "": "it takes an array of edges",
            "array(1, 2)": "collect_list(struct(source, target))",
            "array(struct(1, 'a'))": "all integers, or all strings",
            "array(struct(1.5, 2.5))": "all integers, or all strings",
            "array(struct('a' COLLATE UTF8_LCASE, 'b'))": "default collation",
            "array(struct(1, 2, current_date()))": "must be a number",
            "array(struct(1, 2)), 0.85": "as a struct",
            "array(struct(1, 2)), named_struct('alpha', 0.85)": "there is no option 'alpha'",
            "array(struct(1, 2)), named_struct('damping', 0.1, 'damping', 0.2)": "given twice",
            "array(struct(1, 2)), named_struct('iterations', 2.5)": "must be an integer",
            "array(struct(1, 2)), named_struct('undirected', 'yes')": "true or false",
            "array(struct(1, 2)), named_struct('vertices', array('1'))": "all integers, or all strings",
            "array(struct(1, 2)), named_struct('iterations', 2, 'tolerance', 1)": "not both",
        }.items():
            if "COLLATE" in arguments and spark.version < "4":
                continue
            with self.subTest(arguments), self.assertRaisesRegex(AnalysisException, re.escape(message)):
                spark.sql(f"SELECT alhena.pagerank({arguments})")

    def test_a_killed_task_stops_between_rounds(self) -> None:
        # One task would run for ever, and the other fails the job. Both executors must then take work again.
        ids = spark.range(0, 2, 1, 2)
        endless = "alhena.pagerank(array(struct(id, 5)), named_struct('iterations', if(id = 0, 1000000000000000, -1)))"
        late = "if(id = 1, java_method('java.lang.Thread', 'sleep', 2000L), '')"
        with self.assertRaisesRegex(Exception, "0 or more"):
            ids.selectExpr(late, endless).collect()
        self.assertEqual(ids.rdd.barrier().mapPartitions(lambda rows: rows).count(), 2)  # needs both at once


class Library(unittest.TestCase):
    def test_it_needs_only_the_jar_and_the_c_library(self) -> None:
        with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(os.environ["ALHENA_JAR"]) as jar:
            jar.extractall(folder)
            (library,) = Path(folder).rglob("libalhena_spark.so")
            needs = subprocess.check_output(["ldd", library], text=True, env={})
            exports = subprocess.check_output(["nm", "-D", "--defined-only", library], text=True)
        bundled = {"libgomp", "libnuma", "libxxhash"}
        places = dict(re.findall(r"(\w+)\.so\S* => (.*)", needs))
        self.assertEqual({name for name in places if folder in places[name]}, bundled)
        self.assertLessEqual(set(places), bundled | {"libc", "libm", "libdl", "librt", "libpthread"})
        self.assertEqual(exports.split()[2::3], ["Java_alhena_spark_Engine_compute"])

    def test_it_loads_in_many_class_loaders(self) -> None:
        answers = spark._jvm.JavaCases.runInClassLoaders(os.environ["ALHENA_JAR"], 12).toArray()
        self.assertEqual(list(answers), [f"{vertex + 1} in {vertex}" for vertex in range(48)])


if __name__ == "__main__":
    unittest.main(verbosity=2, warnings="ignore")
