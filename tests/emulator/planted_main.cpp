// planted correct|faulty NAME...: runs pieces of CUDA code, in a program that also uses MPI and OpenMP as tests do.
#include <cstdio>
#include <numeric>
#include <vector>

#include "alhena/app/launch.hpp"
#include "alhena/core/base/parallel.hpp"
#include "planted.hpp"

int main(int argc, char** argv) {
  const alhena::app::detail::Launch launch;
  std::vector<char> wrong(argc);
  for (int i = 2; i < argc; ++i) wrong[i] = !gives_right_answer(argv[i], std::string_view(argv[1]) == "faulty");
  std::vector<int> counts(argc);
  alhena::detail::parallel_tasks(argc, [&](std::size_t i) { counts[i] = wrong[i] != 0; });
  const int failures = launch.communicator().sum(std::accumulate(counts.begin(), counts.end(), 0));
  if (failures > 0) std::fputs("wrong answer\n", stderr);
  return failures > 0 ? 1 : 0;
}
