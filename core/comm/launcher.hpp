// What a launcher such as mpirun or srun says of this process in its environment, which is known before MPI starts.
#pragma once

#include <string>
#include <string_view>

namespace alhena::detail {

// Whatever a Slurm task starts inherits the step's variables, but MPI can join a step only once, and only if every task
// does. So this removes them if the task is an interactive shell, as in `srun --pty bash`, or a batch script that was
// submitted from one, or has no other to meet. Call it before MPI or any thread starts.
void leave_inherited_step();

bool started_by_launcher();

// Whether NAME or NAME=VALUE is among the variables by which a program knows that it is a rank.
bool is_launcher_variable(std::string_view setting);

// The rank that the launcher meant this process to have, or 0.
long launched_rank();

// Why a world of this size cannot be what the launcher meant, or nothing. An MPI that does not speak the launcher's
// protocol makes each process a world of its own, and each would do the whole job.
std::string launch_mismatch(int world_size);

}  // namespace alhena::detail
