// The commands of the bundle's one program, besides the built-in toolkits. Each is a main function.
#pragma once

namespace alhena::bench {

int run_benchmark(int argc, char** argv);
int compare_answers(int argc, char** argv);

// OpenRank on any graph, where its own toolkit takes only months of GitHub's events.
int rank_one_month(int argc, char** argv);

}  // namespace alhena::bench
