#include "toolkits/parts/analyze/measure_list.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace alhena::app::detail {
namespace {

using alhena::detail::joined;

// The measures that offer an option of this name.
std::vector<std::string> takers_of(const std::string& name) {
  std::vector<std::string> takers;
  for (const Measure* measure : MeasureList::offered()) {
    const MeasureOption* const option = measure->option(name);
    if (option != nullptr && !option->help.empty()) takers.push_back(measure->name);
  }
  return takers;
}

}  // namespace

std::vector<const Measure*> MeasureList::offered() {
  std::vector<const Measure*> all = measures();
  std::erase_if(all, [](const Measure* measure) {
    return measure->columns.empty() ||
           std::ranges::count(measure->options, OptionType::values, &MeasureOption::type) > 0;
  });
  return all;
}

void MeasureList::declare(Options& options) {
  options.argument("NAME,NAME,...", list_);
  std::vector<const MeasureOption*> shared;
  for (const Measure* measure : offered()) {
    options.heading("For " + measure->name);
    for (const MeasureOption& option : measure->options) {
      if (option.help.empty()) continue;
      const std::vector<std::string> takers = takers_of(option.name);
      if (takers.size() > 1 && takers.front() == measure->name) shared.push_back(&option);
      declare_option(options, option, takers.size() > 1 ? measure->name + '-' + option.name : option.name, option.help,
                     [this, measure, &option](OptionValue value) {
                       for_one_[measure->name].insert_or_assign(option.name, std::move(value));
                     });
    }
  }
  options.heading("For several measures");
  for (const MeasureOption* option : shared) {
    declare_option(options, *option, option->name, "for each of " + joined(takers_of(option->name)),
                   [this, option](OptionValue value) { for_all_.insert_or_assign(option->name, std::move(value)); });
  }
  options.check([this] { check(); });
}

void MeasureList::check() {
  std::vector<std::string> known;
  for (const Measure* measure : offered()) known.push_back(measure->name);
  names_ = split_commas(list_);
  const auto is_named = [this](const std::string& name) { return std::ranges::count(names_, name) > 0; };
  for (const std::string& name : names_) {
    if (std::ranges::count(known, name) == 0) {
      throw UsageError(fmt::format("'{}' is not one of the measures: {}", name, joined(known)));
    }
    if (std::ranges::count(names_, name) > 1) throw UsageError(fmt::format("{} is named twice", name));
  }
  const auto require_named = [&](const std::string& option, const std::vector<std::string>& takers) {
    if (std::ranges::any_of(takers, is_named)) return;
    throw UsageError(fmt::format("the option {} is for {}, and the measures are {}", option, joined(takers, " or "),
                                 joined(names_)));
  };
  for (const auto& [name, given] : for_one_) require_named(given.begin()->first, {name});
  for (const auto& [option, value] : for_all_) require_named(option, takers_of(option));

  for (const std::string& name : names_) {
    MeasureOptions given = for_one_[name];
    for (const auto& entry : for_all_) {
      if (measure_named(name).option(entry.first) != nullptr) given.insert(entry);
    }
    try {
      calls_.push_back(checked_call(name, given));
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}", name, error.what()));
    }
  }
}

}  // namespace alhena::app::detail
