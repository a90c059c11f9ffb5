// What the programs that run an Analyzer share: measures' options on a command line, and the analyzer of a job.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "alhena/analyzer/analyzer.hpp"
#include "alhena/analyzer/catalogue.hpp"
#include "alhena/app/job.hpp"

namespace alhena::app::detail {

using alhena::detail::Call;

// Declares a measure's option under this name. `set` gets the value, with the type that the measure takes.
void declare_option(Options& options, const MeasureOption& option, const std::string& name, const std::string& help,
                    const std::function<void(OptionValue)>& set);

// Declares all that a measure offers on command lines.
void declare_options(Options& options, const Measure& measure, MeasureOptions& given);

// Throws UsageError if the options conflict.
Call checked_call(std::string_view measure, const MeasureOptions& given);

// As plan_reading. A graph that is to be written with the results keeps what the measures have no use for.
Layouts plan_job(std::span<const Call> calls, JobOptions& common);

// On the device that the job chose, and speaking through its console. Collective.
Analyzer analyzer_for(FramedJob& job, const Graph<>& graph, std::function<void(const Progress&)> progress);

// Passes a round on to the job.
void tell_job(FramedJob& job, const Progress& progress);

// Call::bind, on the job's graph. Collective.
void bind_call(Call& call, FramedJob& job);

}  // namespace alhena::app::detail
