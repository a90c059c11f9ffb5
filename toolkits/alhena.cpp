// The one command: `alhena NAME ...` becomes the program NAME, from this program's own folder or one beside it. It
// links none of the library, so it adds about a millisecond.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace {

namespace fs = std::filesystem;

constexpr int kFailed = 1;
constexpr int kWrongCommandLine = 2;

struct Program {
  const char* job;  // starts a new heading, unless it is null
  const char* name;
  const char* folder;
  const char* purpose;
  const char* file = name;
};

constexpr auto kPrograms = std::to_array<Program>({
    {"Get a graph", "download", "datasets", "fetch GitHub's event logs, or a public graph"},
    {nullptr, "generate", "datasets", "make a random graph, or invented events"},
    {nullptr, "github", "preprocess", "turn event logs into a graph"},
    {nullptr, "convert", "preprocess", "change a graph's format, for the quickest loading"},
    {nullptr, "subgraph", "preprocess", "keep a part: a neighbourhood, a component, or the heavy edges"},
    {"Look at a graph", "info", "toolkits", "its size, degrees, weights and components, and how it was made"},
    {"Rank vertices", "pagerank", "toolkits", "by a random walk"},
    {nullptr, "openrank", "toolkits", "by X-lab's OpenRank, from month to month"},
    {nullptr, "eigenvector", "toolkits", "by the scores of those that point to them"},
    {nullptr, "katz", "toolkits", "by the walks that end at them"},
    {nullptr, "hits", "toolkits", "as hubs and as authorities"},
    {nullptr, "similar", "toolkits", "by the neighbours that they share with a source"},
    {nullptr, "bc", "toolkits", "by the shortest paths through them"},
    {nullptr, "closeness", "toolkits", "by how few hops lead to them"},
    {"Find paths", "bfs", "toolkits", "the fewest edges from a source"},
    {nullptr, "sssp", "toolkits", "the least weight from a source"},
    {nullptr, "path", "toolkits", "one shortest path between two vertices"},
    {"Find groups", "cc", "toolkits", "connected components"},
    {nullptr, "scc", "toolkits", "strongly connected components"},
    {nullptr, "leiden", "toolkits", "communities, by the Leiden method"},
    {nullptr, "cdlp", "toolkits", "label propagation, as LDBC's benchmark defines it"},
    {nullptr, "kcore", "toolkits", "core numbers"},
    {nullptr, "lcc", "toolkits", "clustering coefficients and triangles"},
    {"Do many at once", "analyze", "toolkits", "several measures on one graph, as one table"},
    {nullptr, "batch", "toolkits", "one toolkit on many graphs"},
    {"Set up a cluster", "doctor", "toolkits", "check each rank's CPUs, GPU, network and files"},
    {nullptr, "slurm-configure", "slurm", "write Slurm's configuration", "configure"},
});

const Program* known(std::string_view name) {
  const auto* const found = std::ranges::find(kPrograms, name, &Program::name);
  return found != kPrograms.end() ? found : nullptr;
}

bool is_program(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent) && access(path.c_str(), X_OK) == 0;
}

// The toolkits that users have added. The search path is never used: `cc` there is a compiler.
std::set<std::string> own_toolkits(const fs::path& root) {
  std::set<std::string> names;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(root / "toolkits", absent)) {
    const fs::path& path = entry.path();
    const std::string name = path.filename();
    if (is_program(path) && !path.has_extension() && known(name) == nullptr && name != "alhena") names.insert(name);
  }
  return names;
}

int print_help(const fs::path& root) {
  std::printf(
      "Usage: alhena NAME [arguments]\n\nRuns one of Alhena's programs. For its own options, give alhena NAME "
      "--help.\n");
  for (const Program& program : kPrograms) {
    if (program.job != nullptr) std::printf("\n%s:\n", program.job);
    std::printf("  %-17s%s\n", program.name, program.purpose);
  }
  const std::set<std::string> own = own_toolkits(root);
  if (!own.empty()) std::printf("\nYour own toolkits:\n");
  for (const std::string& name : own) std::printf("  %s\n", name.c_str());
  return std::printf("\nExample:\n  alhena pagerank graph.dat -o ranks.tsv\n");
}

int fail(int status, std::string message) {
  std::ranges::replace_if(
      message, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  std::fprintf(stderr, "alhena: error: %s\n", message.c_str());
  return status;
}

int finish(int printed) {
  if (printed >= 0 && std::fflush(stdout) == 0) return 0;
  return fail(kFailed, std::string("cannot write to standard output: ") + std::strerror(errno));
}

// `words` starts with the name, and ends with a null.
int become(const fs::path& root, char** words) {
  const std::string name = words[0];
  const Program* const program = known(name);
  if (program == nullptr && !own_toolkits(root).contains(name)) {
    return fail(kWrongCommandLine, "there is no program '" + name + "'. See alhena --help");
  }
  const fs::path relative =
      program != nullptr ? fs::path(program->folder) / program->file : fs::path("toolkits") / name;
  if (!is_program(root / relative)) {
    return fail(kFailed, (root / relative).string() + " is missing. In a checkout, make builds it");
  }
  std::string called = "alhena " + name;
  words[0] = called.data();
  execv((root / relative).c_str(), words);
  return fail(kFailed, "cannot run " + (root / relative).string() + ": " + std::strerror(errno));
}

}  // namespace

int main(int argc, char** argv) {
  std::error_code error;
  const fs::path root = fs::read_symlink("/proc/self/exe", error).parent_path().parent_path();
  if (error) return fail(kFailed, "cannot find the programs' folder: " + error.message());
  if (argc < 2) return fail(kWrongCommandLine, "NAME is missing. See alhena --help");
  const std::string_view first = argv[1];
  if (first == "--help" || first == "-h") return finish(print_help(root));
  if (first == "--version") return finish(std::printf("alhena (Alhena) %s\n", ALHENA_VERSION));
  return become(root, argv + 1);
}
