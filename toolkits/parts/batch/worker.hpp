// A rank's end of the conversation that serve.hpp describes.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "alhena/app/serve/message.hpp"

namespace alhena::app::detail {

// How one command line ended.
struct Verdict {
  std::string error;  // empty if it succeeded
  std::vector<std::string> warnings;
};

// A toolkit's program, as a child with no MPI. It ends with the thread that started it.
class Worker {
 public:
  explicit Worker(std::string program);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // Starts the program unless it is running. Throws Error.
  void start();

  // Starts it again, with CUDA_VISIBLE_DEVICES set to `card` from now on.
  void confine(const std::string& card);

  // Starts the program if need be. Throws Error if it ends with no reply.
  Message ask(const Message& request);

  // The program must have been started. A failure stops it, since it may have spoiled the process or its card.
  Verdict run(const Message& command_line);

 private:
  std::string stop();
  Verdict read_verdict() const;

  std::string program_;
  std::optional<std::string> card_;
  pid_t process_ = 0;
  int socket_ = -1;
  int errors_;  // a file in memory, which is the program's standard error
};

}  // namespace alhena::app::detail
