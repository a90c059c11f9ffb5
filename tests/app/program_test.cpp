// The frame that programs share, seen from outside through the probe.
#include <gmock/gmock.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <sstream>

#include "alhena/app/console.hpp"
#include "tests/support/command.hpp"

namespace alhena::test {
namespace {

using testing::AllOf;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

Outcome probe(const Command& arguments, int ranks = 1, const Command& environment = {}) {
  Command command{"env", "-u", "OMP_NUM_THREADS"};
  command.insert(command.end(), environment.begin(), environment.end());
  command.emplace_back(PROBE);
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run(command, ranks);
}

TEST(Program, SetsOptionsInAnyOrderAndKeepsDefaults) {
  EXPECT_THAT(probe({"show"}), FieldsAre(0, "10 0.85 0 []\n", ""));
  EXPECT_THAT(probe({"--top=3", "--damping", "-5e-1", "show", "--mode", "dense", "--output", "a \"b\" {}"}),
              FieldsAre(0, "3 -0.5 2 [a \"b\" {}]\n", ""));
}

TEST(Program, RefusesAWrongCommandLineWithStatusTwo) {
  const std::pair<Command, std::string> cases[] = {
      {{}, "ACTION is missing"},
      {{"show", "more"}, "unexpected argument 'more'"},
      {{"show", "--damp", "0.5"}, "'--damp'"},
      {{"show", "--top"}, "'--top'"},
      {{"show", "--top", "8x"}, "--top: '8x' is not a whole number of 1 or more"},
      {{"show", "--top", "-1"}, "--top: '-1' is not"},
      {{"show", "--top", "0"}, "--top: '0' is not"},
      {{"show", "--top", "18446744073709551616"}, "is not a whole number"},
      {{"show", "--top", "1", "--top", "2"}, "--top is given twice"},
      {{"show", "--damping", "nan"}, "--damping: 'nan' is not a number"},
      {{"show", "--damping", "0,5"}, "--damping: '0,5' is not a number"},
      {{"show", "--damping", "2"}, "--damping is above 1"},
      {{"show", "--mode", "\033[2J"}, "--mode: '\\x1b[2J' is not one of sparse, dense"},
      {{"show", "--output", ""}, "--output: the value is empty"},
      {{"show", "--output", "--quiet"}, "--output needs a value before '--quiet'"},
      {{"show", "--threads", "0"}, "--threads: '0' is not a whole number from 1 to 4096"},
  };
  for (const auto& [arguments, message] : cases) {
    const auto one_line = MatchesRegex("probe: error: [^\n]*See probe --help\n");
    EXPECT_THAT(probe(arguments), FieldsAre(2, "", AllOf(one_line, HasSubstr(message))));
  }
}

TEST(Program, GivesHelpAndVersionWithoutArguments) {
  const auto help = AllOf(StartsWith("Usage: probe ACTION [options]\n"), HasSubstr("--mode sparse|dense"),
                          HasSubstr("Example:\n  probe show --top 3\n"));
  EXPECT_THAT(probe({"--help"}), FieldsAre(0, help, ""));
  EXPECT_THAT(probe({"--version"}, 2), FieldsAre(0, MatchesRegex("probe \\(Alhena\\) [0-9.]+\n"), ""));
}

TEST(Program, SpeaksOnceAndKeepsResultsApartFromRemarks) {
  EXPECT_THAT(probe({"talk"}, 2), FieldsAre(0, "story\nresult\n", "probe: advice\nprobe: warning: doubt\n"));
  EXPECT_THAT(probe({"talk", "--quiet"}), FieldsAre(0, "result\n", "probe: warning: doubt\n"));
  EXPECT_THAT(probe({"talk", "--output", "-"}), FieldsAre(0, "", StartsWith("story\nresult\n")));
}

TEST(Program, FailsWhenResultsCannotBeWritten) {
  for (const char* argument : {"show", "--help", "--version"}) {
    EXPECT_THAT(run({"sh", "-c", "\"$0\" $1 >/dev/full", PROBE, argument}),
                FieldsAre(1, "", "probe: error: cannot write to standard output: No space left on device\n"));
  }
}

TEST(Program, AnyFailureEndsTheWholeJobWithOneMessage) {
  EXPECT_THAT(probe({"fail-alone"}), FieldsAre(1, "", "probe: error: bad block\n"));
  const auto aborts_with = [](const std::string& start) {  // MPICH adds a line of its own
    return FieldsAre(1, "", MatchesRegex("probe: error: " + start + "[^\n]*\n(Abort[^\n]*MPI_Abort[^\n]*\n)?"));
  };
  EXPECT_THAT(probe({"fail-alone"}, 3), aborts_with("bad block .on rank 2, "));
  EXPECT_THAT(probe({"run-out"}, 2), aborts_with("out of memory"));
  EXPECT_THAT(probe({"fail-together"}, 3),
              FieldsAre(1, "", MatchesRegex("probe: error: bad block .on rank 2, [^\n]*\n")));
  EXPECT_THAT(probe({}, 3), FieldsAre(2, "", "probe: error: ACTION is missing. See probe --help\n"));
}

TEST(Program, AFailureThatSkipsUnwindingIsExplainedToo) {
  const auto says = [](const std::string& pattern) {
    return FieldsAre(1, "", testing::ContainsRegex("probe: error: " + pattern));
  };
  EXPECT_THAT(probe({"run-out-in-openmp"}), says("out of memory"));
  EXPECT_THAT(probe({"run-out-in-openmp"}, 2), says("out of memory.*on rank 1, "));
  EXPECT_THAT(probe({"leave"}, 2), says("the program called exit.*on rank 1, "));
  EXPECT_THAT(probe({"leave"}), FieldsAre(0, "", ""));
#ifndef __clang__  // its OpenMP runtime aborts, with a message of its own
  // No system grants a thread a stack of a million gibibytes.
  EXPECT_THAT(probe({"run-out-in-openmp", "--threads", "2"}, 2, {"OMP_STACKSIZE=1000000G"}),
              says(".*out of memory for a thread.*on rank [01], "));
#endif
}

TEST(Program, RefusesALinkTimeoutThatIsNoNumber) {
  EXPECT_THAT(probe({"show"}, 2, {"ALHENA_LINK_TIMEOUT=1m"}),
              FieldsAre(1, "", StartsWith("probe: error: ALHENA_LINK_TIMEOUT: '1m' is not")));
}

TEST(Program, RefusesTasksThatMpiSeesAsSeparateJobs) {
  EXPECT_THAT(probe({"show"}, 1, {"SLURM_STEP_NUM_TASKS=2"}), FieldsAre(1, "", HasSubstr("--mpi=pmix")));
  EXPECT_EQ(probe({"show"}, 1, {"SLURM_STEP_NUM_TASKS=1"}).status, 0);
  const Command other_mpirun{"MPI_LOCALNRANKS=1", "PMI_SIZE=3"};
  EXPECT_THAT(probe({"show"}, 1, other_mpirun), FieldsAre(1, "", HasSubstr("mpirun started several tasks")));
  EXPECT_EQ(probe({"show"}, 1, {"MPI_LOCALNRANKS=1", "PMI_SIZE=1", "SLURM_STEP_NUM_TASKS=2"}).status, 0);
}

TEST(Program, RefusesSeparateTasksOfAnyLauncher) {
  const std::pair<Command, std::string> cases[] = {
      {{"PALS_RANKID=0", "PALS_LOCAL_SIZE=2"}, "PALS"},
      {{"PALS_RANKID=1", "PALS_LOCAL_SIZE=1"}, "PALS"},
      {{"ALPS_APP_PE=1"}, "aprun"},
      {{"FLUX_TASK_RANK=0", "FLUX_JOB_SIZE=2"}, "Flux"},
      {{"PMI_RANK=0", "PMI_SIZE=2"}, "a launcher"},
  };
  for (const auto& [variables, name] : cases) {
    EXPECT_THAT(probe({"show"}, 1, variables), FieldsAre(1, "", HasSubstr(name + " started several tasks")));
  }
  EXPECT_EQ(probe({"show"}, 1, {"PALS_RANKID=0", "PALS_LOCAL_SIZE=1"}).status, 0);
}

TEST(Program, AdvisesARankThatALauncherBoundToOneCore) {
  if (sysconf(_SC_NPROCESSORS_ONLN) < 2) GTEST_SKIP() << "this machine has one CPU";
  const std::string cpu = std::to_string(sched_getcpu());
  const Command bound{"MPI_LOCALNRANKS=1", "taskset", "-c", cpu};
  const auto one_line = MatchesRegex("probe: rank 0 is bound to one core [^\n]*srun -c N[^\n]*\n");
  EXPECT_THAT(probe({"show"}, 1, bound).err, one_line);
  EXPECT_THAT(probe({"show", "--threads", "4"}, 1, bound).err, one_line);
  EXPECT_EQ(probe({"show", "--threads", "1"}, 1, bound).err, "");
  EXPECT_EQ(probe({"show"}, 1, {"taskset", "-c", cpu}).err, "");
}

TEST(Program, TakesNoClosedConnectionForADeathOnceAllHaveFinished) {
  const auto run = probe({"drop-watch"}, 2);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.out, "dropped\n");
}

TEST(Program, TakesThreadsFromTheOptionThenTheEnvironment) {
  EXPECT_EQ(probe({"threads"}, 1, {"OMP_NUM_THREADS=5"}).out, "5\n");
  EXPECT_EQ(probe({"threads", "--threads", "3"}, 1, {"OMP_NUM_THREADS=5"}).out, "3\n");
}

TEST(Program, SharesOneMasksCpusAmongItsRanks) {
  cpu_set_t mask;
  ASSERT_EQ(sched_getaffinity(0, sizeof mask, &mask), 0);
  for (const int ranks : {1, 2, 3}) {
    std::istringstream out(probe({"threads"}, ranks).out);
    const std::vector<int> threads(std::istream_iterator<int>(out), {});
    ASSERT_EQ(threads.size(), ranks);
    EXPECT_EQ(std::accumulate(threads.begin(), threads.end(), 0), std::max(ranks, CPU_COUNT(&mask)));
    EXPECT_LE(*std::max_element(threads.begin(), threads.end()) - *std::min_element(threads.begin(), threads.end()), 1);
  }
}

TEST(Console, CountsInPlainEnglish) {
  EXPECT_EQ(app::counted(1, "vertex", "vertices"), "1 vertex");
  EXPECT_EQ(app::counted(0, "edge"), "0 edges");
  EXPECT_EQ(app::counted(1234567, "vertex", "vertices"), "1,234,567 vertices");
}

}  // namespace
}  // namespace alhena::test
