#include "toolkits/parts/batch/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "alhena/app/launch.hpp"
#include "alhena/app/report/page.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "toolkits/parts/batch/calibration.hpp"
#include "toolkits/parts/batch/execution.hpp"
#include "toolkits/parts/batch/periods.hpp"
#include "toolkits/parts/batch/summary.hpp"
#include "toolkits/parts/series/trends.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;
namespace fs = std::filesystem;

// The options that shape a result, with the content of a file in place of its name.
std::string shaping_options(const BatchSettings& settings) {
  Message words;
  for (const Handed& option : settings.handed) {
    if (option.role == Handed::Role::running) continue;
    words.push_back(option.is_file ? fmt::format("{} {}", option.name, fingerprint_of(option.value).content)
                                   : option.word());
  }
  return pack(words);
}

class Batch {
 public:
  Batch(const Communicator& communicator, Console& console, BatchSettings& settings)
      : communicator_(communicator), console_(console), settings_(settings) {}

  void run() {
    const OwnDevice own = claim_device(communicator_, settings_);
    record_ = {.command = settings_.command,
               .toolkit = fs::path(settings_.program).filename(),
               .policy = "fifo",
               .hosts = communicator_.all_gather_text(host_name()),
               .devices = communicator_.all_gather_text(own.name)};
    open_folder();
    const std::vector<Task*> waiting = admit(communicator_.all_gather(own.device));
    const bool plans =
        communicator_.size() > 1 && communicator_.any(settings_.policy == Policy::plan && !waiting.empty());
    const HostArray<Device> devices = communicator_.all_gather(plans ? calibrated(own.device, waiting) : own.device);
    if (communicator_.is_root()) {
      lead(waiting, devices, plans);
    } else {
      follow_batch(communicator_, settings_);
    }
    conclude();
  }

 private:
  void on_root(const std::function<void()>& work) const {
    std::string error;
    try {
      if (communicator_.is_root()) work();
    } catch (const Error& failure) {
      error = failure.what();
    }
    error = communicator_.broadcast(error);
    if (!error.empty()) throw JobError(error);
  }

  // Refuses all that can be refused before any work, and lists the tasks.
  void open_folder() {
    std::string options;
    communicator_.agree([&] { options = shaping_options(settings_); });
    if (communicator_.any(communicator_.broadcast(options) != options)) {
      throw UsageError("the ranks differ in options that change the results");
    }
    on_root([&] {
      ledger_.emplace(settings_.folder, hash_text(options + std::to_string(fingerprint_of(settings_.program).content)));
      record_.tasks = list_tasks(settings_, *ledger_);
      std::error_code failure;
      fs::create_directories(settings_.folder, failure);
      if (failure) throw Error(fmt::format("cannot make the folder {}: {}", settings_.folder, failure.message()));
      for (const std::string& path : {settings_.stats, settings_.report}) {
        if (!path.empty()) core::check_writable(path);
      }
      if (!settings_.series.empty()) check_series_file(settings_.series);
      ledger_->open();
    });
    communicator_.agree([&] {
      if (!fs::exists(Ledger::path_in(settings_.folder))) {
        throw Error(fmt::format("{} is not the same folder on every rank. Use a shared file system", settings_.folder));
      }
    });
  }

  // The tasks that are to run. Only the root has any.
  std::vector<Task*> admit(const HostArray<Device>& devices) {
    const Device& roomiest = *std::ranges::max_element(devices, {}, &Device::host_bytes);
    std::vector<Task*> waiting;
    for (Task& task : record_.tasks) {
      if (task.state == Task::State::failed) fail_task(task, task.error, console_);
      if (task.state != Task::State::waiting) continue;
      if (roomiest.host_holds(task.size)) {
        waiting.push_back(&task);
        continue;
      }
      fail_task(
          task,
          fmt::format("it needs about {}, and no rank has more than {}. Use fewer ranks a node, raise --memory, or "
                      "run the toolkit itself across nodes",
                      core::describe_bytes(task.size.host_bytes(roomiest.layouts)),
                      core::describe_bytes(roomiest.host_bytes)),
          console_);
    }
    console_.describe(fmt::format("Running {} on {} of {}, with {}", record_.toolkit, with_commas(waiting.size()),
                                  counted(record_.tasks.size(), "graph"), counted(devices.size(), "rank")));
    return waiting;
  }

  // Ranks measure at the same time, so that those which share cores or a card see it. If one cannot, all count as
  // equal.
  Device calibrated(const Device& unmeasured, const std::vector<Task*>& waiting) const {
    Device device = unmeasured;
    try {
      for (const bool is_text : {false, true}) {
        GraphSize largest{.is_text = is_text};
        for (const Task* task : waiting) {
          if (task->size.is_text == is_text && task->size.work() > largest.work()) largest = task->size;
        }
        largest = communicator_.all_gather(largest)[0];
        if (largest.work() == 0) continue;
        communicator_.agree([&] { device.speeds.at(is_text ? 1 : 0) = calibrate(settings_, device, largest); });
      }
    } catch (const JobError& error) {
      console_.warn(fmt::format("the devices start as equals, since a trial run failed: {}", error.what()));
      return unmeasured;
    }
    return device;
  }

  void lead(const std::vector<Task*>& waiting, std::span<const Device> devices, bool plans) {
    std::vector<GraphSize> sizes(waiting.size());
    std::ranges::transform(waiting, sizes.begin(), &Task::size);
    const Costs costs = predict_costs(sizes, devices);
    const Plan plan = plans ? make_plan(costs) : Plan{};
    if (plans) {
      record_.policy = plan.method;
      console_.describe(fmt::format("The {} plan should take about {}", plan.method, brief_seconds(plan.seconds)));
    }
    record_.prepared = clock_.seconds();
    lead_batch(communicator_, settings_, waiting, plans ? Dispatcher(costs, plan) : Dispatcher(costs), ledger_.value(),
               console_, clock_);
    record_.ended = clock_.seconds();
    for (std::size_t job = 0; plans && job < waiting.size(); ++job) {
      waiting[job]->predicted = costs(job, waiting[job]->rank.value());
    }
  }

  // Writes --series, and gives what a page shows of it. A page can do without.
  std::vector<Section> follow_series() const {
    const bool writes = !settings_.series.empty();
    if (!writes && (settings_.report.empty() || !settings_.obstacle_to_series().empty())) return {};
    try {
      const bool ranks_zeros = std::ranges::count(settings_.handed, "personalize", &Handed::name) == 0;
      const Standings standings = read_standings(record_.tasks, settings_.results == "distances", ranks_zeros, writes);
      if (writes) standings.write(settings_.series, console_);
      return trend_sections(standings, {proper_name(record_.toolkit), "period", true});
    } catch (const Error& error) {
      if (writes) throw;
      return {{"The results are not shown", error.what(), "", Width::whole}};
    }
  }

  void conclude() {
    on_root([&] {
      print_summary(record_, console_);
      if (!settings_.stats.empty()) write_batch_stats(record_, settings_.stats);
      const std::vector<Section> trends = follow_series();
      if (!settings_.report.empty()) {
        record_.facts = provenance_of(record_.tasks.back()).facts;
        write_batch_report(record_, trends, settings_.report);
      }
      const auto first = std::ranges::find(record_.tasks, Task::State::failed, &Task::state);
      if (first == record_.tasks.end()) return;
      const std::size_t failed = record_.count(Task::State::failed);
      throw Error(fmt::format("{} of {} failed: {}{}", with_commas(failed), counted(record_.tasks.size(), "graph"),
                              first->graph, failed > 1 ? " and " + counted(failed - 1, "other") : ""));
    });
  }

  const Communicator& communicator_;
  Console& console_;
  BatchSettings& settings_;
  core::Stopwatch clock_;
  BatchRecord record_;
  std::optional<Ledger> ledger_;  // on the root
};

}  // namespace

void run_batch(const Communicator& communicator, Console& console, BatchSettings& settings) {
  for (const std::string& path : {settings.stats, settings.report, settings.series}) {
    if (path == "-" || path == "/dev/stdout") console.reserve_output();
  }
  Batch(communicator, console, settings).run();
}

}  // namespace alhena::app::detail
