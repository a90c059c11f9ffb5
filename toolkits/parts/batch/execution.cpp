#include "toolkits/parts/batch/execution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <future>
#include <thread>

#include "toolkits/parts/batch/mailbox.hpp"

namespace alhena::app::detail {
namespace {

// The root looks for mail this often, which takes about 2% of a core. A graph waits half as long, on average.
constexpr std::chrono::microseconds kPause(500);

// With no news, idle ranks are offered work this often, since an overdue job can make its queue worth taking.
constexpr double kSecondsBetweenOffers = 0.05;

// The reply is the error or an empty word, the two fingerprints as three numbers each, and the warnings. The graph's is
// taken first, so that a change during the run shows as one later.
constexpr std::size_t kFirstWarning = 7;

Message execute(const BatchSettings& settings, const std::string& graph, const std::string& result) {
  Message reply(kFirstWarning);
  const auto note_fingerprint = [&](std::size_t at, const std::string& path) {
    const Fingerprint print = fingerprint_of(path);
    for (const std::uint64_t number : {print.bytes, print.times, print.content}) reply[at++] = std::to_string(number);
  };
  try {
    note_fingerprint(1, graph);
    const Verdict verdict = settings.worker->run(command_line(graph, result, settings.handed));
    reply.insert(reply.end(), verdict.warnings.begin(), verdict.warnings.end());
    if (!verdict.error.empty()) throw Error(verdict.error);
    note_fingerprint(4, result);
  } catch (const Error& error) {
    reply[0] = error.what();
  }
  return reply;
}

Fingerprint fingerprint_in(const Message& reply, std::size_t at) {
  return {parse_count(reply.at(at)), parse_count(reply.at(at + 1)), parse_count(reply.at(at + 2))};
}

std::string naming(const Task& task, const std::string& message) {
  return message.find(task.graph) == std::string::npos ? task.graph + ": " + message : message;
}

void record(Task& task, const Message& reply, Ledger& ledger, Console& console) {
  for (std::size_t i = kFirstWarning; i < reply.size(); ++i) console.warn(naming(task, reply[i]));
  if (!reply[0].empty()) return fail_task(task, reply[0], console);
  ledger.add(task.result, fingerprint_in(reply, 1), fingerprint_in(reply, 4));
  task.state = Task::State::done;
}

// Gives each rank a task at a time. The root's own runs on another thread, so that it keeps nobody waiting.
class Crew {
 public:
  Crew(const Communicator& communicator, const BatchSettings& settings) : settings_(settings), mailbox_(communicator) {}

  void start(int rank, const Task& task) {
    if (rank != 0) return mailbox_.send(rank, {task.graph, task.result});
    settings_.worker->start();
    own_ = std::async(std::launch::async, execute, std::cref(settings_), task.graph, task.result);
  }

  // A rank that has finished and its reply, or nothing after a pause.
  std::optional<std::pair<int, Message>> poll() {
    if (auto mail = mailbox_.poll()) return mail;
    if (!own_.valid()) {
      std::this_thread::sleep_for(kPause);
    } else if (own_.wait_for(kPause) == std::future_status::ready) {
      return std::pair{0, own_.get()};
    }
    return std::nullopt;
  }

  void dismiss(int rank) const { mailbox_.send(rank, {}); }

 private:
  const BatchSettings& settings_;
  Mailbox mailbox_;
  std::future<Message> own_;
};

}  // namespace

void fail_task(Task& task, const std::string& error, Console& console) {
  task.state = Task::State::failed;
  task.error = naming(task, error);
  std::error_code absent;
  const bool is_stale = std::filesystem::is_regular_file(task.result, absent);
  console.warn(is_stale ? fmt::format("{} ({} is left from an earlier run)", task.error, task.result) : task.error);
}

void lead_batch(const Communicator& communicator, const BatchSettings& settings, std::span<Task* const> tasks,
                Dispatcher dispatcher, Ledger& ledger, Console& console, const alhena::detail::Stopwatch& clock) {
  const auto weight = [](const Task* task) { return task->size.work() + 1; };
  double work = 0;
  for (const Task* task : tasks) work += weight(task);

  Crew crew(communicator, settings);
  std::vector<Task*> running(communicator.size());
  const auto offer_work = [&] {
    for (int rank = 0; rank < communicator.size(); ++rank) {
      const auto job = running[rank] == nullptr ? dispatcher.start(rank, clock.seconds()) : std::nullopt;
      if (!job) continue;
      Task& task = *(running[rank] = tasks[*job]);
      task.rank = rank;
      task.start = clock.seconds();
      crew.start(rank, task);
    }
    return clock.seconds();
  };

  double work_done = 0;
  double last_offer = offer_work();
  for (std::size_t ended = 0; ended < tasks.size();) {
    if (const auto news = crew.poll()) {
      const auto& [rank, reply] = *news;
      Task& task = *std::exchange(running[rank], nullptr);
      task.end = clock.seconds();
      dispatcher.finish(rank, task.end, reply.at(0).empty());
      record(task, reply, ledger, console);
      work_done += weight(&task);
      ++ended;
    } else if (clock.seconds() - last_offer < kSecondsBetweenOffers) {
      continue;
    }
    last_offer = offer_work();
    console.progress(fmt::format("{} of {}", with_commas(ended), counted(tasks.size(), "graph")), work_done / work);
  }
  for (int rank = 1; rank < communicator.size(); ++rank) crew.dismiss(rank);
}

void follow_batch(const Communicator& communicator, const BatchSettings& settings) {
  const Mailbox mailbox(communicator);
  for (Message task; !(task = mailbox.wait()).empty();) {
    settings.worker->start();
    mailbox.send(0, execute(settings, task.at(0), task.at(1)));
  }
}

}  // namespace alhena::app::detail
