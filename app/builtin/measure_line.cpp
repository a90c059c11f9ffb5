#include "alhena/app/builtin/measure_line.hpp"

#include "alhena/app/notices.hpp"

namespace alhena::app::detail {
namespace {

OptionValue parse_value(const MeasureOption& option, const std::string& text) {
  if (option.type == OptionType::real) return parse_real(text);
  if (option.type == OptionType::count) return parse_count(text, option.least);
  if (option.type == OptionType::choice) return option.choices[parse_choice(text, option.choices)];
  if (option.type == OptionType::flag) return true;
  if (text.empty()) throw UsageError("the value is empty");
  return text;
}

}  // namespace

void declare_option(Options& options, const MeasureOption& option, const std::string& name, const std::string& help,
                    const std::function<void(OptionValue)>& set) {
  const bool is_choice = option.type == OptionType::choice;
  options.value(
      name, is_choice ? alhena::detail::joined(option.choices, "|") : option.placeholder,
      [&option, set](const std::string& text) { set(parse_value(option, text)); }, help);
}

void declare_options(Options& options, const Measure& measure, MeasureOptions& given) {
  for (const MeasureOption& option : measure.options) {
    if (option.help.empty()) continue;
    declare_option(options, option, option.name, option.help,
                   [&option, &given](OptionValue value) { given.insert_or_assign(option.name, std::move(value)); });
  }
}

Call checked_call(std::string_view measure, const MeasureOptions& given) try {
  return {measure, given};
} catch (const JobError& error) {
  throw UsageError(error.what(), error.kind());
}

Layouts plan_job(std::span<const Call> calls, JobOptions& common) {
  ReadOptions reading = common.read;
  const Layouts layouts = alhena::detail::plan_reading(demands_of(calls), reading);
  common.read.merge = reading.merge;
  if (!common.writes_edges()) common.read = reading;
  return layouts;
}

Analyzer analyzer_for(FramedJob& job, const Graph<>& graph, std::function<void(const Progress&)> progress) {
  const GpuOptions& gpu = job.gpu_options();
  return Analyzer(graph, {.device = gpu.card ? DeviceWish::gpu : DeviceWish::cpu,
                          .card = gpu.card,
                          .gpu_memory = gpu.memory_limit,
                          .progress = std::move(progress),
                          .notice = notices_to(job.console())});
}

void tell_job(FramedJob& job, const Progress& progress) {
  progress.is_resumed ? job.resume(progress.round) : job.end_round(progress.round);
}

void bind_call(Call& call, FramedJob& job) { call.bind(graph_of(job), notices_to(job.console())); }

}  // namespace alhena::app::detail
