#include "alhena/app/failure/last_resort.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>

#include "alhena/core/io/bytes/file.hpp"

namespace alhena::app::detail {
namespace {

std::atomic<const Launch*> running = nullptr;
std::terminate_handler earlier_terminate = nullptr;

// The handler has been reset, so the signal now does what it would have. Process 1 of a container would ignore it.
void on_signal(int number) {
  alhena::detail::remove_unfinished_files();
  if (const Launch* launch = running) launch->announce_signal(number);
  std::raise(number);
  std::_Exit(128 + number);
}

// An exception comes here from a destructor, or from an OpenMP construct, which it may not leave.
[[noreturn]] void on_terminate() {
  const Launch* const launch = running;
  if (launch != nullptr && std::current_exception()) launch->fail(describe_current_exception());
  if (earlier_terminate != nullptr) earlier_terminate();
  std::abort();
}

void on_exit_call(int status, void*) {
  const Launch* const launch = running;
  if (launch == nullptr || Launch::is_failing()) return;
  if (status == EXIT_FAILURE) {
    launch->fail(
        "the process gave up, as OpenMP does when it is out of memory for a thread. Use fewer --threads, or raise the "
        "job's memory limit");
  }
  if (launch->communicator().size() > 1) launch->fail("the program called exit while other ranks were at work");
}

bool install_handlers() {
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;  // as under nohup
    action.sa_handler = on_signal;
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_NODEFER);
    sigaction(number, &action, nullptr);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on file size is a write error
  earlier_terminate = std::set_terminate(on_terminate);
  return on_exit(on_exit_call, nullptr) == 0;
}

}  // namespace

LastResort::LastResort(const Launch& launch) {
  [[maybe_unused]] static const bool installed = install_handlers();
  running = &launch;
}

LastResort::~LastResort() { running = nullptr; }

const char* describe_current_exception() noexcept {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return "out of memory. Use more nodes, or raise the job's memory limit";
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "the program threw something that is not a std::exception";
  }
}

}  // namespace alhena::app::detail
