#include "tests/support/command.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <regex>
#include <stdexcept>

#include "tests/support/files.hpp"

namespace alhena::test {

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "status " << outcome.status << "\nstdout:\n" << outcome.out << "stderr:\n" << outcome.err;
}

std::string program(std::string_view name) { return std::filesystem::path(ALHENA_BINARY_DIR) / "bin" / name; }

Outcome run(const Command& command, int ranks) {
  Command words{"timeout", "--kill-after=5", "240"};
  if (ranks > 1) words.insert(words.end(), {ALHENA_MPIEXEC, "-n", std::to_string(ranks)});
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  const Scratch scratch;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, scratch.path("out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, scratch.path("err").c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  int status = 0;
  if (failure != 0 || waitpid(child, &status, 0) != child) throw std::runtime_error("cannot run " + command.front());
  static const std::regex banner(
      R"(-{74}\n([^-\n].*\n|\n)*-{74}\n\0?)");  // which Open MPI 5 cannot be told to leave out
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(scratch.path("out")),
          std::regex_replace(read_file(scratch.path("err")), banner, "")};
}

}  // namespace alhena::test
